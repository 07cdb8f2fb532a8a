"""Which signatures are checked against which, and the outcome of every check."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from joblib import Parallel, delayed

from ..chain import Signer, enroll
from ..check.notes import too_few
from ..check.result import Result, Status
from ..classification.decision import Decision, Verdict
from ..errors import InputError
from ..modules import Modules
from ..preprocessing.document import Document, read_document
from ..reading.limits import check_count
from ..reading.picture import Source
from .corpus import Corpus, SignerFiles, name_in_corpus

OTHERS = 10  # other signers' signatures that each signer is checked against

Alter = Callable[[Path, str], Source]  # a file and its role ("reference" or a Check's kind) to what is checked instead


@dataclass(frozen=True)
class Draw:
    """One choice of references for a signer, and what is checked against them, by kind."""

    references: tuple[Path, ...]
    questioned: dict[str, tuple[Path, ...]]


@dataclass(frozen=True, eq=False)
class Trial:
    """One signer's draws, with the bytes of those of their files that are in memory."""

    signer: SignerFiles
    draws: tuple[Draw, ...]
    contents: Mapping[Path, bytes] = field(repr=False)

    @property
    def size(self) -> int:
        """The number of checks."""
        return sum(len(paths) for draw in self.draws for paths in draw.questioned.values())

    def source(self, path: Path) -> Source:
        return self.contents.get(path, path)


@dataclass(frozen=True)
class Check:
    signer: str
    references: int
    kind: str  # "genuine", "skilled" or "other"
    file: Path
    score: float = 0.0  # the defaults are those of a refused case, which is counted and never dropped
    log10_lr: float = 0.0
    verdict: Verdict = "inconclusive"
    refusal: str = field(default="", compare=False)  # why, if its file or its references were refused
    status: Status | Literal["refused"] = "judged"
    skipped: tuple[str, ...] = field(default=(), compare=False)  # a sentence on each reference that could not be used

    @property
    def rank(self) -> float:
        """The score for error rates. No threshold accepts a refused check, and 0 does not accept a withheld one."""
        return {"judged": self.score, "refused": -math.inf}.get(self.status, -sys.float_info.min)

    def judged(self, outcome: Result | Decision) -> "Check":
        status = outcome.status if isinstance(outcome, Result) else "judged"
        return replace(self, score=outcome.score, log10_lr=outcome.log10_lr, verdict=outcome.verdict, status=status)

    def refused(self, cause: str) -> "Check":
        return replace(self, refusal=cause, status="refused")


def draws_for(signer: SignerFiles, corpus: Sequence[SignerFiles], *, counts: Sequence[int], repeats: int) -> list[Draw]:
    """`repeats` draws for each count of references that the signer has the files for."""
    rng = np.random.default_rng(signer.seed)
    orders = [tuple(signer.genuine[i] for i in rng.permutation(len(signer.genuine))) for _ in range(repeats)]
    strangers = [other.genuine for other in corpus if other is not signer and other.genuine]
    others = [strangers[i] for i in np.resize(rng.permutation(len(strangers)), OTHERS if strangers else 0)]
    other = tuple(dict.fromkeys(files[rng.integers(len(files))] for files in others))
    return [
        Draw(order[:count], {"genuine": order[count:], "skilled": signer.forged, "other": other})
        for count in counts
        if count <= len(signer.genuine)
        for order in orders
    ]


def trials_for(corpus: Sequence[SignerFiles], *, counts: Sequence[int], repeats: int = 1) -> list[Trial]:
    """The work for each signer."""
    contents = {path: data for signer in corpus for path, data in signer.contents.items()}
    trials = []
    for signer in corpus:
        draws = tuple(draws_for(signer, corpus, counts=counts, repeats=repeats))
        others = {path: contents[path] for draw in draws for path in draw.questioned["other"] if path in contents}
        trials.append(Trial(signer, draws, {**signer.contents, **others}))
    return trials


def check_plan(corpus: Sequence[SignerFiles], references: int, modules: Modules) -> None:
    """Raises InputError where so many references would leave nothing to measure."""
    check_count(references)
    if references < (least := modules.classifier.least_references):
        raise InputError(too_few(modules.classifier.name, least, ()))
    if all(len(signer.genuine) <= references for signer in corpus):
        raise InputError(f"No signer of the corpus has more than {references} genuine signatures. Draw fewer.")


def run_checks(
    corpus: Sequence[SignerFiles],
    *,
    counts: Sequence[int],
    repeats: int = 1,
    alter: Alter | None = None,
    jobs: int | None = -1,
    **modules: Any,
) -> Iterator[list[Check]]:
    """The checks of each signer in turn. `modules` are the fields of `Modules`, such as `method`.

    They are computed on all cores, or with `jobs=None` wherever joblib has been configured to.
    """
    chosen = Modules(**modules)  # inside a check, an unknown name would count as one more refusal
    trials = trials_for(corpus, counts=counts, repeats=repeats)
    return Parallel(n_jobs=jobs, return_as="generator")(delayed(_checks)(trial, chosen, alter) for trial in trials)


def _checks(trial: Trial, modules: Modules, alter: Alter | None) -> list[Check]:
    cv2.setNumThreads(1)  # each core has a process of its own
    return [check for check, _ in outcomes(trial, modules, alter=alter)]


def outcomes(trial: Trial, modules: Modules, *, alter: Alter | None = None) -> Iterator[tuple[Check, Result | None]]:
    """One check at a time, in this process and through the whole chain, with its result unless it was refused."""
    read: dict[tuple[Path, str], Document | str] = {}

    def document(path: Path, role: str) -> Document | str:
        """Read once for all draws, or why it cannot be."""
        key = (path, role if alter else "")
        if key not in read:
            try:
                read[key] = read_document(alter(path, role) if alter else trial.source(path), name=path.name)
            except InputError as error:
                read[key] = with_folders(path, str(error))
        return read[key]

    for draw in trial.draws:
        references = [document(path, "reference") for path in draw.references]
        skipped = tuple(each for each in references if isinstance(each, str))
        try:
            signer: Signer | str = enroll([each for each in references if isinstance(each, Document)], **vars(modules))
        except InputError as error:
            signer = f"{trial.signer.name}: {error}"
        for kind, paths in draw.questioned.items():
            for path in paths:
                check = Check(trial.signer.name, len(draw.references), kind, path, skipped=skipped)
                if isinstance(questioned := document(path, kind), str):
                    yield check.refused(questioned), None
                elif isinstance(signer, str):
                    yield check.refused(signer), None
                else:
                    yield _verified(check, signer, questioned)


def _verified(check: Check, signer: Signer, questioned: Document) -> tuple[Check, Result | None]:
    try:
        result = signer.verify(questioned)
    except InputError as error:
        return check.refused(with_folders(check.file, str(error))), None
    return check.judged(result), result


def with_folders(path: Path, refusal: str) -> str:
    """A refusal begins with the file's name, which many signers share."""
    return f"{name_in_corpus(path)}: {refusal.removeprefix(f'{path.name}: ')}"


def omissions(corpus: Corpus, references: int, checks: Iterable[Check] = ()) -> list[str]:
    """A sentence on each folder, signer and file that did not count as the corpus meant it to."""
    short = (
        f"{signer.name}: was left out, with {len(signer.genuine)} genuine signatures for {references} references."
        for signer in corpus
        if len(signer.genuine) < references
    )
    causes = (cause for check in checks for cause in (*check.skipped, check.refusal) if cause)
    return list(dict.fromkeys((*corpus.left_out, *short, *causes)))
