"""Handwriting that was found on a page."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .boxes import Box
from .flaws import Flaw

MARGIN = 0.035  # lengths of paper left round it; judgement


def no_points() -> NDArray[np.float32]:
    return np.zeros((0, 2), np.float32)


@dataclass(frozen=True, eq=False)
class Find:
    box: Box  # in the page's pixels
    pixels: NDArray[np.uint8]
    confidence: float = 1.0  # that it is a signature
    alone: bool = False  # whether its picture shows nothing else of weight
    overprint: float = 0.0  # share of its strokes that lay on or against print
    hidden: NDArray[np.float32] = field(default_factory=no_points)  # (count, 2): x, y of those, on the page
    flaw: Flaw | None = None  # why it cannot be read
