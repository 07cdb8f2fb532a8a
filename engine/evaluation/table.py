"""What an experiment reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

PERCENT = ".1%"

Cell = str | float | None  # None where there was nothing to measure


@dataclass(frozen=True)
class Table:
    title: str
    columns: Mapping[str, str]  # each heading, and the format specification of its cells
    rows: Sequence[Sequence[Cell]]

    def to_dict(self) -> dict[str, Any]:
        return {"title": self.title, "rows": [dict(zip(self.columns, row, strict=True)) for row in self.rows]}

    def to_markdown(self) -> str:
        """With the columns lined up, so that it reads well in a terminal too."""
        lines = [list(self.columns), ["---"] * len(self.columns)]
        for row in self.rows:
            pairs = zip(row, self.columns.values(), strict=True)
            lines.append(["" if cell is None else format(cell, form) for cell, form in pairs])
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join([self.title, "", *(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)])
