"""The cases of a batch, from a CSV file as spreadsheets save it."""

import csv
import io
import os
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from ..errors import InputError

ENCODINGS = ["utf-8", "windows-1252"]  # where no byte-order mark tells: most programs', and western Excel's
DELIMITERS = ",;\t|"
PATHS = ("questioned", "references")
COLUMNS = ("id", *PATHS)


@dataclass(frozen=True, slots=True)
class Case:
    """One row. Its paths are absolute, and text, which takes a fraction of a Path's memory."""

    number: int  # from 1, counting cases only
    id: str
    questioned: str = ""
    references: str = ""  # with links resolved, so that equal text means the same signer
    error: str = ""  # why the row cannot be checked


def read_cases(path: Path) -> list[Case]:
    """Every row under the header that is not empty. Raises InputError where the rows cannot be told apart."""
    lines = io.StringIO(_text(path), newline="")
    delimiter, header, above = _header(lines, path)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    cases: list[Case] = []
    line = above + 1
    try:
        for row in rows:
            if any(names := _names(row)) and names != header:  # lists that were pasted together repeat the header
                cases.append(_case(len(cases) + 1, row, header, path, line))
            line = above + rows.line_num + 1
    except csv.Error as error:  # to go on would merge rows
        raise InputError(f"{path}: line {line} has a stray quotation mark ({error}). Remove or close it.") from error
    if not cases:
        raise InputError(f"{path}: has no cases under its header. Add a row for each questioned file.")
    return cases


def _text(path: Path) -> str:
    try:
        return UnicodeDammit(path.read_bytes(), user_encodings=ENCODINGS).unicode_markup or ""
    except OSError as error:
        raise InputError(f"{path}: cannot be opened ({error.strerror}). Check the path.") from error


def _header(lines: io.StringIO, path: Path) -> tuple[str, list[str], int]:
    """The delimiter, the columns' names and the header's line number. Leaves `lines` just under the header."""
    for delimiter in DELIMITERS:
        lines.seek(0)
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            header = next(names for names in map(_names, rows) if set(PATHS) <= set(names))
        except (StopIteration, csv.Error):
            continue
        if twice := [name for name in COLUMNS if header.count(name) > 1]:
            raise InputError(f"{path}: line {rows.line_num} has more than one column {twice[0]}. Keep one.")
        return delimiter, header, rows.line_num
    raise InputError(
        f'{path}: has no header with the columns "questioned" and "references". Add one, and save it as CSV UTF-8.'
    )


def _names(row: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in row]


def _is_path(cell: str) -> bool:
    try:
        return set(os.fsencode(cell)).isdisjoint(b"\0\r\n")
    except UnicodeEncodeError:
        return False


def _case(number: int, row: list[str], header: list[str], path: Path, line: int) -> Case:
    cells = {name: cell.strip() for name, cell in zip(header, row, strict=False)}
    name = cells.get("id") or str(number)
    if any(_names(row[len(header) :])):
        fault = "has more cells than the header. Put quotation marks round a cell that holds the delimiter."
    elif missing := [column for column in PATHS if not cells.get(column)]:
        fault = f"has nothing under {' and '.join(missing)}. Give a path."
    elif broken := [column for column in PATHS if not _is_path(cells[column])]:
        fault = f"has a line break under {broken[0]}, or a character that this system's paths cannot hold. Remove it."
    else:
        # Windows writes backslashes, and its "Copy as path" adds quotation marks.
        questioned, references = (path.absolute().parent / cells[each].strip('"').replace("\\", "/") for each in PATHS)
        return Case(number, name, str(questioned), os.path.realpath(references))
    return Case(number, name, error=f"{path.name}: line {line} {fault}")
