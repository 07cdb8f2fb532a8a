"""How two signatures differ, point by point, once one is laid over the other."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..features.strokes import Strokes
from .alignment import align

LOCAL = ("learned", "shape 0.04", "shape 0.08", "shape 0.16", "shape 0.32", "darkness", "ink mass", "wobble", "misfit")
OVERALL = ("stretch", "bending", "slant")
LEARNED = LOCAL.index("learned")
BROAD = [LEARNED, LOCAL.index("shape 0.16"), LOCAL.index("shape 0.32")]
ANOTHER = 0.45  # unlikeness beyond which two signatures are plainly not the same one


@dataclass(frozen=True, eq=False)
class Comparison:
    """Every difference is 0 for identical signatures and grows as they differ."""

    forward: NDArray[np.float32]  # (POINTS, len(LOCAL)): at the first signature's points
    backward: NDArray[np.float32]  # the same at the second's
    overall: NDArray[np.float32]  # (len(OVERALL),)
    partners: tuple[NDArray[np.intp], NDArray[np.intp]]  # of the first's points in the second, and the reverse

    def swapped(self) -> "Comparison":
        return Comparison(self.backward, self.forward, self.overall, self.partners[::-1])


def compare(first: Strokes, second: Strokes) -> Comparison:
    cost = 2 - first.learned @ second.learned.T - first.shapes[2] @ second.shapes[2].T
    target = second.layout.points
    alignment = align(first.layout.points, target, cost)
    return Comparison(
        _differences(first, second, alignment.forward, alignment.warped - target[alignment.forward]),
        _differences(second, first, alignment.backward, target - alignment.warped[alignment.backward]),
        np.array([alignment.stretch, alignment.bending, np.square(first.slant - second.slant).sum()], np.float32),
        (alignment.forward, alignment.backward),
    )


def unlikeness(comparison: Comparison) -> float:
    """How unlike the two are in broad form, which tells one signature from another rather than from an imitation."""
    return float(comparison.forward[:, BROAD].mean() + comparison.backward[:, BROAD].mean()) / 2


def _differences(
    own: Strokes, other: Strokes, partners: NDArray[np.intp], miss: NDArray[np.float32]
) -> NDArray[np.float32]:
    return np.column_stack(
        [
            1 - np.vecdot(own.learned, other.learned[partners]),
            1 - np.vecdot(own.shapes, other.shapes[:, partners]).T,
            np.abs(own.pressure - other.pressure[partners]),
            np.abs(own.wobble - other.wobble[partners]),
            np.hypot(*miss.T),
        ]
    ).clip(0)
