"""Where something is in a file, and what became of it."""

from dataclasses import dataclass
from typing import Literal

from .boxes import Box


@dataclass(frozen=True)
class Place:
    page: int  # counted from 1
    box: Box  # x, y, width and height in the upright file's pixels
    state: Literal["judged", "passed_over", "unreadable"] = "passed_over"

    @property
    def id(self) -> str:
        """The same whenever this place of a file is meant, whatever became of it."""
        return "-".join(map(str, (self.page, *self.box)))

    def __str__(self) -> str:
        """As the command line takes it."""
        return f"page {self.page}, box {' '.join(map(str, self.box))}"
