"""The files that a batch leaves in its folder, and how it knows its own from anyone else's."""

import csv
import hashlib
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from ..report.spreadsheet import as_text
from .cases import Case

RESULTS = "results.csv"
REPORTS = "reports"
PARTIAL = ".paraph-partial"
COLUMNS = ("id", "verdict", "log10_lr", "error", "score", "page", "box", "notes", "report", "report_sha256")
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
        with path.open(encoding="utf-8", errors="replace", newline="") as file:
            if file.readline().rstrip() != ",".join(COLUMNS):
                raise foreign(path)
            try:
                yield from csv.DictReader(file, COLUMNS)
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
    with _whole(folder / RESULTS, "w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        writer.writerows([as_text(row.get(column, "")) for column in COLUMNS] for row in rows)


@contextmanager
def _whole(path: Path, mode: str, **options: Any) -> Iterator[IO[Any]]:
    """A file that gets its name only when it is complete."""
    partial = path.with_name(PARTIAL)
    with partial.open(mode, **options) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
