"""The checks as a CSV file."""

import csv
import io
from collections.abc import Iterable

from ..report.spreadsheet import as_text
from .protocol import Check

COLUMNS = ("signer", "references", "kind", "file", "score", "log10_lr", "verdict")


def checks_csv(checks: Iterable[Check]) -> str:
    """A row for each check, with no cell that a spreadsheet would run. `file` is the path within the corpus."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # or a spreadsheet that splits at semicolons finds new cells
    writer.writerow(COLUMNS)
    for check in checks:
        cells = vars(check) | {"file": "/".join(check.file.parts[-3:])}
        writer.writerow(as_text(str(cells[column])) for column in COLUMNS)
    return text.getvalue()
