"""The checks as a CSV file."""

import io
from collections.abc import Iterable

from ..report.spreadsheet import write_table
from .corpus import name_in_corpus
from .protocol import Check

COLUMNS = ("signer", "references", "kind", "file", "score", "log10_lr", "verdict", "status", "refusal")


def checks_csv(checks: Iterable[Check]) -> str:
    """A row for each check, with no cell that a spreadsheet would run. `file` is the path within the corpus."""
    text = io.StringIO()
    cells = (vars(check) | {"file": name_in_corpus(check.file)} for check in checks)
    write_table(text, COLUMNS, ([row[column] for column in COLUMNS] for row in cells))
    return text.getvalue()
