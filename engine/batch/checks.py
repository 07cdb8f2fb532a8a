"""The checks of a batch, shared among joblib's workers so that each signer is enrolled once."""

import math
import pickle
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
from joblib import Parallel, delayed, effective_n_jobs

from ..chain import Signer, enroll
from ..errors import cause_of
from ..reading.folders import reference_files
from .cases import Case

# All by judgement.
ROWS = 16  # the most in one task: about a second of work, which outweighs sending the signer and is little to lose
TASKS = 4  # for each worker in a round, so that they finish it at about the same time
SIGNERS = 64  # the most that are enrolled ahead of their rows; each takes some megabytes


@dataclass(frozen=True)
class Outcome:
    number: int  # of its case
    cells: dict[str, str]  # by column of results.csv
    report: bytes = b""


@dataclass(frozen=True)
class Task:
    """Cases of one signer."""

    cases: Sequence[Case]
    signer: bytes = b""  # once enrolled; pickled, so that the process in the middle only passes it on


Done = tuple[list[Outcome], list[Task]]  # what a task gives: outcomes, or further tasks


def check_cases(cases: Sequence[Case], modules: Mapping[str, Any], *, reports: bool) -> Iterator[list[Outcome]]:
    """Outcomes as they arrive, a few at a time and in any order. `modules` are the keyword arguments for `enroll`.

    A signer with few rows is one task. One with many is enrolled in one round, and all workers check its rows in the
    next, beside the enrolments for the round after.
    """
    by_signer: dict[str, list[Case]] = {}
    for case in cases:
        by_signer.setdefault(case.references, []).append(case)
    waiting = deque(map(Task, by_signer.values()))
    enough = TASKS * effective_n_jobs(None)
    rows = min(ROWS, math.ceil(len(cases) / enough))
    enrolled: list[Task] = []
    while enrolled or waiting:
        tasks, enrolled, ahead = enrolled, [], 0
        while waiting and ahead < min(enough, SIGNERS):
            tasks.append(waiting.popleft())
            ahead += len(tasks[-1].cases) > rows
        for outcomes, more in _together(tasks, rows, modules, reports):
            enrolled += more
            if outcomes:
                yield outcomes


def _together(tasks: Sequence[Task], rows: int, modules: Mapping[str, Any], reports: bool) -> Iterator[Done]:
    """On all workers. When one is killed, the tasks that were under way are done alone, and the others go on."""
    left = {task.cases[0].number: task for task in tasks}
    while left:
        try:
            parallel = Parallel(return_as="generator_unordered", batch_size=1)
            for outcomes, more in parallel([delayed(_perform)(task, rows, modules, reports) for task in left.values()]):
                del left[outcomes[0].number if outcomes else more[0].cases[0].number]
                yield outcomes, more
        except BrokenExecutor:
            for number in list(left)[: effective_n_jobs(None)]:
                yield from _alone(left.pop(number), rows, modules, reports)


def _alone(task: Task, rows: int, modules: Mapping[str, Any], reports: bool) -> Iterator[Done]:
    """One enrolment or one row at a time, so that only what kills a worker by itself gets an error."""
    large = len(task.cases) > rows
    try:
        [(outcomes, more)] = Parallel()([delayed(_perform)(task, rows if large else 1, modules, reports)])
    except BrokenExecutor:
        cause = "its worker was killed, perhaps for lack of memory. Try smaller copies of it and of its references."
        outcomes, more = [Outcome(case.number, {"error": f"{case.questioned}: {cause}"}) for case in task.cases], []
    yield outcomes, more if large else []
    for row in [] if large else more:
        yield from _alone(row, rows, modules, reports)


def _perform(task: Task, rows: int, modules: Mapping[str, Any], reports: bool) -> Done:
    """The task's outcomes or, where it has more than `rows` cases, the tasks into which it is split."""
    cv2.setNumThreads(1)  # each core has a worker of its own
    try:
        signer = pickle.loads(task.signer) if task.signer else _enrol(task.cases[0].references, modules)
    except Exception as error:
        return [_failure(case, error, case.references) for case in task.cases], []
    if len(task.cases) <= rows:
        return [_check(signer, case, reports) for case in task.cases], []
    task = replace(task, signer=pickle.dumps(signer, pickle.HIGHEST_PROTOCOL))
    return [], [replace(task, cases=task.cases[i : i + rows]) for i in range(0, len(task.cases), rows)]


def _enrol(references: str, modules: Mapping[str, Any]) -> Signer:
    return enroll(reference_files(Path(references)), **modules)


def _check(signer: Signer, case: Case, reports: bool) -> Outcome:
    try:
        result = signer.verify(Path(case.questioned))
        report = result.to_pdf() if reports else b""
    except Exception as error:
        return _failure(case, error, case.questioned)
    cells = {
        "verdict": result.verdict,
        "log10_lr": str(result.log10_lr),
        "score": str(result.score),
        "page": str(result.questioned.page),
        "box": " ".join(map(str, result.questioned.box)),
        "notes": " ".join(result.notes),
        "status": result.status,
        "places": " | ".join(f"{place}: {place.state}" for place in result.places),
        "note_codes": " ".join(note.code for note in result.notes),
        "model": result.model,
    }
    return Outcome(case.number, cells, report)


def _failure(case: Case, error: Exception, path: str) -> Outcome:
    return Outcome(case.number, {"error": cause_of(error, path)})
