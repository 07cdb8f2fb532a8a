"""The files that a batch leaves in its folder, and how it knows its own from anyone else's."""

import csv
import hashlib
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from ..report.keeping import set_aside
from ..report.spreadsheet import ENCODING, write_table
from .cases import Case

RESULTS = "results.csv"
REPORTS = "reports"
PARTIAL = ".paraph-partial"
FIRST_COLUMNS = ("id", "verdict", "log10_lr", "error", "score", "page", "box", "notes", "report", "report_sha256")
COLUMNS = (*FIRST_COLUMNS, "status", "places", "note_codes", "model")  # version 2; version 1 has only the first
NAME_BYTES = 120  # of an id in a file's name; file systems allow 255, and Windows 260 for the whole path

_FORBIDDEN = '<>:"/\\|?*~'  # by Windows; the tilde is kept for telling equal names apart
_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w) *(\.|$)", re.IGNORECASE)  # no files on Windows


def report_names(cases: Sequence[Case]) -> list[str]:
    """For each case a path of its own in the folder, even on a disk that ignores letter case."""
    names, taken = [], set()
    for case in cases:
        stem = "".join(sign if sign.isprintable() and sign not in _FORBIDDEN else "_" for sign in case.id)
        stem = stem.encode()[:NAME_BYTES].decode(errors="ignore").strip(". ")
        if not stem or _DEVICE.match(stem):
            stem = f"_{stem}"
        folded = unicodedata.normalize("NFKD", stem.upper().casefold())
        names.append(f"{REPORTS}/{stem}~{case.number}.pdf" if folded in taken else f"{REPORTS}/{stem}.pdf")
        taken.add(folded)
    return names


def earlier_results(folder: Path) -> Iterator[dict[str, str]]:
    """The rows of the folder's results.csv, if any. Raises InputError for a file that no batch left like this."""
    path = folder / RESULTS
    if path.exists():
        with path.open(encoding=ENCODING, errors="replace", newline="") as file:
            rows = csv.DictReader(file)
            try:
                if tuple(rows.fieldnames or ()) not in (FIRST_COLUMNS, COLUMNS):
                    raise foreign(path)
                yield from rows
            except csv.Error as error:
                raise foreign(path) from error


def own_reports(folder: Path, rows: Iterable[Mapping[str, str]]) -> set[str]:
    """The reports of those rows that are still in the folder, exactly as they were written."""
    present = {f"{REPORTS}/{path.name}" for path in (folder / REPORTS).glob("*.pdf") if path.is_file()}
    return {
        name
        for row in rows
        if (name := row.get("report", "")) in present and sha256((folder / name).read_bytes()) == row["report_sha256"]
    }


def keep_earlier(folder: Path, reports: Collection[str]) -> None:
    """Move results.csv and those reports into a folder of their own, so that no old verdict stands beside a new one.

    The results go last. A run that is killed on the way leaves the next one the same folder to fill.
    """
    names = [*sorted(reports), *([RESULTS] if (folder / RESULTS).exists() else [])]
    places = (folder / f"earlier-{number}" for number in count(1))
    earlier = next(each for each in places if not any(os.path.lexists(each / name) for name in (*names, RESULTS)))
    for name in names:
        (earlier / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(earlier / name)


def foreign(path: Path) -> InputError:
    return InputError(
        f"{path}: would be overwritten, and is not as a batch left it. Move it, or choose another folder."
    )


def sha256(report: bytes) -> str:
    return hashlib.sha256(report).hexdigest()


def write_report(path: Path, report: bytes) -> None:
    with _whole(path, "wb") as file:
        file.write(report)


def write_results(folder: Path, rows: Iterable[Mapping[str, str]]) -> None:
    with _whole(folder / RESULTS, "w", encoding=ENCODING, errors="replace", newline="") as file:
        write_table(file, COLUMNS, ([row.get(column, "") for column in COLUMNS] for row in rows))


@contextmanager
def _whole(path: Path, mode: str, **options: Any) -> Iterator[IO[Any]]:
    """A file that gets its name only when it is complete."""
    partial = path.with_name(PARTIAL)
    with partial.open(mode, **options) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    set_aside(path)  # somebody may have saved one there during the run
    partial.replace(path)
