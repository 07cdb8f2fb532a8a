"""A batch from start to end. Its steps are so ordered that the process may be killed between any two."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import InputError
from . import output
from .cases import Case
from .checks import Outcome, check_cases
from .output import PARTIAL, REPORTS, RESULTS
from .progress import Cells, Progress, fingerprints, progress_in


def run_batch(cases: Sequence[Case], folder: Path, modules: Mapping[str, Any], *, reports: bool) -> Counter[str]:
    """Write the results, taking over what a killed run had done. Returns the count of each verdict, and of "error"."""
    names = output.report_names(cases) if reports else [""] * len(cases)
    keys = fingerprints(cases, names, modules)
    counts: Counter[str] = Counter()

    def rows() -> Iterator[Cells]:
        for case, key in zip(cases, keys, strict=True):
            cells = {"error": case.error} if case.error else progress[key]
            counts[cells.get("verdict", "error")] += 1
            yield {"id": case.id, **cells}

    folder.mkdir(parents=True, exist_ok=True)
    with progress_in(folder) as progress:
        done = _take_over(folder, progress, cases, dict(zip(keys, names, strict=True)))
        left = [case for case, key in zip(cases, keys, strict=True) if not case.error and key not in done]
        with tqdm(total=len(cases), initial=len(cases) - len(left), unit="case", smoothing=0) as bar:
            for outcomes in check_cases(left, modules, reports=reports):
                _record(outcomes, folder, progress, keys, names)
                bar.update(len(outcomes))
        output.write_results(folder, rows())
        progress.keep_only(set())
    return counts


def _take_over(folder: Path, progress: Progress, cases: Sequence[Case], names: Mapping[bytes, str]) -> set[bytes]:
    """The keys of the rows that still hold. Moves all else that earlier runs wrote out of the way."""
    own = output.own_reports(folder, chain(output.earlier_results(folder), (cells for _, cells in progress)))
    wanted = {name for name in names.values() if name}
    _spare_inputs(folder, cases, own, reports=bool(wanted or own))
    # An error is not taken over: its cause may have been a disk that was away, or a lack of memory.
    sound = (key for key, cells in progress if key in names and "error" not in cells)
    done = {key for key in sound if not names[key] or names[key] in own}
    for name in sorted(wanted - own):
        if os.path.lexists(folder / name):
            raise output.foreign(folder / name)
    if wanted:
        (folder / REPORTS).mkdir(exist_ok=True)
    # Each report goes before the row that proves it to be ours.
    output.keep_earlier(folder, own - {names[key] for key in done})
    if (partial := folder / REPORTS / PARTIAL).exists():
        partial.unlink()
    progress.keep_only(done)
    return done


def _spare_inputs(folder: Path, cases: Sequence[Case], own: Collection[str], *, reports: bool) -> None:
    files = {os.path.realpath(folder / name) for name in (RESULTS, *own)}
    folders = {os.path.realpath(folder), os.path.realpath(folder / REPORTS if reports else folder)}
    for case in cases:
        inputs = {case.references, os.path.realpath(case.questioned)}
        if case.references in folders or inputs & files:
            raise InputError(f"{folder}: the output would disturb the files of case {case.id}. Choose another folder.")


def _record(
    outcomes: Sequence[Outcome], folder: Path, progress: Progress, keys: Sequence[bytes], names: Sequence[str]
) -> None:
    """Rows before reports: the next run can make up for a missing report, but would not know a report with no row."""
    rows = []
    for each in outcomes:
        report = {"report": names[each.number - 1], "report_sha256": output.sha256(each.report)} if each.report else {}
        rows.append((keys[each.number - 1], each.cells | report))
    progress.add(rows)
    for each in outcomes:
        if each.report:
            output.write_report(folder / names[each.number - 1], each.report)
