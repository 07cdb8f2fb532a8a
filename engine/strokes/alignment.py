"""A smooth warp that lays one signature's strokes over another's."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

# Measured on the corpora; lengths are in sizes.
POSITION_WEIGHTS = (0.3, 1.0, 3.0, 6.0)  # of squared distance against descriptor cost, round by round
BUMPS = 24
BUMP_WIDTH = 0.45
STIFFNESS = np.array([0.5, 0.5, 0.01] + [2.0] * BUMPS, np.float32)  # ridge on the linear map, the shift and the bumps
OUTLIER = 0.15  # a match that the warp misses by this much has half the say


@dataclass(frozen=True, eq=False)
class Alignment:
    warped: NDArray[np.float32]  # (POINTS, 2): the first signature's points in the second's frame
    forward: NDArray[np.intp]  # for each point of the first, its partner in the second
    backward: NDArray[np.intp]  # and the other way round
    stretch: float  # size of the linear part of the warp
    bending: float  # size of the rest


def align(first: NDArray[np.float32], second: NDArray[np.float32], cost: NDArray[np.float32]) -> Alignment:
    """Warp the points `first` onto `second`, given the descriptor cost of each pairing, (len(first), len(second))."""
    bumps = np.exp(_squared_distances(first, first[:BUMPS]) * np.float32(-0.5 / BUMP_WIDTH**2))
    basis = np.column_stack([first, np.ones(len(first), np.float32), bumps])
    warped = first
    for weight in POSITION_WEIGHTS:
        forward, backward = _partners(warped, second, cost, weight)
        # Matches from both sides, so that the warp cannot win by shrinking onto a part of the other signature.
        sources = np.concatenate([np.arange(len(first)), backward])
        targets = np.concatenate([second[forward], second])
        rows = basis[sources]
        for _ in range(2):
            miss = targets - warped[sources]
            say = rows.T / (1 + np.einsum("ij,ij->i", miss, miss) / np.float32(OUTLIER**2))
            warp = np.linalg.solve(say @ rows + np.diag(STIFFNESS), say @ (targets - first[sources]))
            warped = first + basis @ warp
    forward, backward = _partners(warped, second, cost, POSITION_WEIGHTS[-1])
    return Alignment(warped, forward, backward, float(np.square(warp[:2]).sum()), float(np.square(warp[3:]).sum()))


def _partners(
    first: NDArray[np.float32], second: NDArray[np.float32], cost: NDArray[np.float32], weight: float
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    root = np.float32(weight**0.5)
    total = _squared_distances(first * root, second * root)
    total += cost
    return total.argmin(axis=1), cv2.transpose(total).argmin(axis=1)  # quicker than down the columns


def _squared_distances(first: NDArray[np.float32], second: NDArray[np.float32]) -> NDArray[np.float32]:
    """As one matrix product, which is several times faster than subtracting."""
    left, right = np.ones((len(first), 4), np.float32), np.ones((4, len(second)), np.float32)
    left[:, :2], left[:, 2] = first, np.einsum("ij,ij->i", first, first)
    right[:2], right[3] = -2 * second.T, np.einsum("ij,ij->i", second, second)
    return left @ right
