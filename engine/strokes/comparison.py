"""How two signatures differ, point by point, once one is laid over the other."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .alignment import align
from .description import Strokes

MEASURES = ("form", "shape", "pressure", "warp")
FORM = MEASURES.index("form")


@dataclass(frozen=True, eq=False)
class Comparison:
    """Every difference is 0 for identical signatures and grows as they differ."""

    forward: NDArray[np.float32]  # (POINTS, len(MEASURES)): at the first signature's points
    backward: NDArray[np.float32]  # the same at the second's
    partners: tuple[NDArray[np.intp], NDArray[np.intp]]  # of the first's points in the second, and the reverse

    def swapped(self) -> "Comparison":
        return Comparison(self.backward, self.forward, self.partners[::-1])


def compare(first: Strokes, second: Strokes) -> Comparison:
    alignment = align(first.points, second.points, 1 - first.learned @ second.learned.T)
    warp = _distortion(first.points, alignment.warped)
    return Comparison(
        _differences(first, second, alignment.forward, warp),
        _differences(second, first, alignment.backward, warp[alignment.backward]),
        (alignment.forward, alignment.backward),
    )


def _differences(own: Strokes, other: Strokes, partners: NDArray[np.intp], warp: np.ndarray) -> NDArray[np.float32]:
    return np.column_stack(
        [
            1 - np.vecdot(own.learned, other.learned[partners]),
            1 - np.vecdot(own.shapes, other.shapes[partners]),
            np.abs(own.pressure - other.pressure[partners]),
            warp,
        ]
    ).clip(0)


def _distortion(points: NDArray[np.float32], warped: NDArray[np.float32]) -> NDArray[np.float32]:
    """How far the warp takes each point, in sizes, beyond what moving, turning and scaling all of them would."""
    before, after = ((each - each.mean(axis=0)).view(np.complex64).ravel() for each in (points, warped))
    return np.abs(after - before * (np.vdot(before, after) / np.vdot(before, before)))
