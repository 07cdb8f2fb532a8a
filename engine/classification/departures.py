"""Where on the questioned signature the differences lie."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..features.strokes import Strokes
from ..matching.comparison import FORM, Comparison
from ..matching.style import Style, point_differences

TYPICAL = (0.1, 0.5)  # Style.usual of the median signer of the corpora with two references; stands in with one


@dataclass(frozen=True, eq=False)
class Departures:
    points: NDArray[np.float32]  # (count, 2): x, y in the questioned signature's frame, spread along its strokes
    degree: NDArray[np.float32]  # (count,): 0 as close as the references are to each other, 1 far outside that


def departures(style: Style, questioned: Strokes, comparisons: Sequence[Comparison]) -> Departures:
    differences = point_differences(comparisons)[:, FORM]
    return Departures(
        questioned.layout.pixels, np.interp(differences, style.usual or TYPICAL, (0, 1)).astype(np.float32)
    )
