"""Where a signature's strokes lie: its centre, its size, and evenly spread points along it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import Signature

POINTS = 256


@dataclass(frozen=True, eq=False)
class Layout:
    """In pixels of the signature's frame."""

    centre: NDArray[np.float32]  # (2,)
    size: float  # the unit of length of the stroke comparison
    pixels: NDArray[np.float32]  # (POINTS, 2): x, y on the skeleton; any leading part is evenly spread too

    @property
    def points(self) -> NDArray[np.float32]:
        """The points about the centre, in sizes."""
        return (self.pixels - self.centre) / np.float32(self.size)


@once
def lay_out(signature: Signature) -> Layout:
    """The size is the RMS radius for a round signature, and less for a long name, whose letters are small."""
    skeleton = points_of(signature)
    weights = np.ones(len(skeleton))
    for _ in range(3):  # Huber's estimate: a stray stroke far from the rest counts for little
        centre = np.average(skeleton, axis=0, weights=weights)
        spread = np.cov(skeleton.T, aweights=weights) + 0.002 * skeleton.var(axis=0).sum() * np.eye(2)
        offsets = skeleton - centre
        weights = np.minimum(1, 6 / (((offsets @ np.linalg.inv(spread)) * offsets).sum(axis=1) + 1e-9))
    size = (np.trace(spread) * 2 * np.sqrt(np.linalg.det(spread))) ** 0.25
    return Layout(centre.astype(np.float32), float(size), _farthest_points(skeleton))


def _farthest_points(skeleton: NDArray[np.float32]) -> NDArray[np.float32]:
    candidates = np.ascontiguousarray(skeleton[:: max(len(skeleton) // (6 * POINTS), 1)])
    plane = candidates.view(np.complex64).ravel()
    distance = np.full(len(plane), np.inf, np.float32)
    chosen = np.zeros(POINTS, np.intp)
    for index in range(1, POINTS):
        chosen[index] = np.minimum(distance, np.abs(plane - plane[chosen[index - 1]]), out=distance).argmax()
    return candidates[chosen]
