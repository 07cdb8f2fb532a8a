"""Cells for a CSV file that someone will open in a spreadsheet."""

import re

# OWASP's list for CSV injection, with the full-width signs that East Asian spreadsheets also obey.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def as_text(cell: str) -> str:
    """With an apostrophe in front if a spreadsheet would run it as a formula. A negative number stays a number."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell
