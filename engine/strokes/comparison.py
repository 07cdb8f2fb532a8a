"""How two signatures differ, point by point, once one is laid over the other."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .alignment import align
from .description import Strokes
from .directions import STEPS

SHAPES = tuple(f"shape {step}" for step in STEPS)
LOCAL = ("form", "flow", *SHAPES, "darkness", "ink mass", "wobble", "misfit")
OVERALL = ("stretch", "bending", "slant")
WORST_MISS = 0.25  # sizes; judgement: a point further than this from its partner has none, however far it is
FORM = LOCAL.index("form")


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
    cost = 2 - first.learned[0] @ second.learned[0].T - first.shapes[2] @ second.shapes[2].T
    target = second.layout.points
    alignment = align(first.layout.points, target, cost)
    return Comparison(
        _differences(first, second, alignment.forward, alignment.warped - target[alignment.forward]),
        _differences(second, first, alignment.backward, target - alignment.warped[alignment.backward]),
        np.array([alignment.stretch, alignment.bending, np.square(first.slant - second.slant).sum()], np.float32),
        (alignment.forward, alignment.backward),
    )


def _differences(
    own: Strokes, other: Strokes, partners: NDArray[np.intp], miss: NDArray[np.float32]
) -> NDArray[np.float32]:
    return np.column_stack(
        [
            1 - np.vecdot(own.learned, other.learned[:, partners]).T,
            1 - np.vecdot(own.shapes, other.shapes[:, partners]).T,
            np.abs(own.pressure - other.pressure[partners]),
            np.abs(own.wobble - other.wobble[partners]),
            np.minimum(np.hypot(*miss.T), WORST_MISS),
        ]
    ).clip(0)
