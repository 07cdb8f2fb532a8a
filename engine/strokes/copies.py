"""Whether two pictures show the very same writing. No hand repeats a signature to within a pen's width."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from ..preprocessing.signature import Signature, coordinates
from .layout import Layout

# Measured on the corpora; lengths are in sizes.
CANDIDATE = 0.045  # median miss of the matched points, beyond which no closer look is needed
TOLERANCE = 0.012
COINCIDING = 0.65  # share of the line within the tolerance; two signings reach about 0.4, and copies 0.8 or more
ROUNDS = 6


def is_copy(
    signatures: tuple[Signature, Signature], layouts: tuple[Layout, Layout], partners: NDArray[np.intp]
) -> bool:
    """Whether the lines coincide after the best affine map; `partners` pairs the first layout's points."""
    first, second = signatures
    own = np.column_stack([layouts[0].pixels, np.ones(len(partners))])
    size = layouts[1].size
    affine, miss = _robust_fit(own, layouts[1].pixels[partners], CANDIDATE * size)
    if np.median(miss) > CANDIDATE * size:
        return False
    line = KDTree(coordinates(second.skeleton))
    for _ in range(ROUNDS):
        affine, miss = _robust_fit(own, line.data[line.query(own @ affine)[1]], 2 * TOLERANCE * size)
    back, _ = KDTree(coordinates(first.skeleton) @ affine[:2] + affine[2]).query(layouts[1].pixels)
    # A coarse picture cannot place its line more exactly than a part of its own pixel.
    tolerance = size * max(TOLERANCE, 0.8 / min(first.resolution, second.resolution))
    return bool(min(np.mean(miss < tolerance), np.mean(back < tolerance)) >= COINCIDING)


def _robust_fit(source: np.ndarray, target: np.ndarray, scale: float) -> tuple[np.ndarray, np.ndarray]:
    miss = np.zeros(len(source))
    for _ in range(3):
        weighted = source.T / (1 + (miss / scale) ** 2)
        affine = np.linalg.lstsq(weighted @ source, weighted @ target)[0]
        miss = np.hypot(*(source @ affine - target).T)
    return affine, miss
