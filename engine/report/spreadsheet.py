"""A CSV file that someone will open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from typing import IO

ENCODING = "utf-8-sig"  # Excel needs the byte order mark to read UTF-8

# OWASP's list for CSV injection, with the full-width signs that East Asian spreadsheets also obey.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def as_text(cell: str) -> str:
    """With an apostrophe in front if a spreadsheet would run it as a formula. A negative number stays a number."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell


def write_table(file: IO[str], header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """With no cell that a spreadsheet would run."""
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)  # or a spreadsheet that splits at semicolons finds new cells
    writer.writerow(header)
    writer.writerows([as_text(str(cell)) for cell in row] for row in rows)
