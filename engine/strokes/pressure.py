"""Where the pen pressed hard or ran slowly. Only ranks within one signature are kept, never the ink's tone."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import Signature
from .layout import lay_out

REACH = 0.035  # sizes along the stroke over which the ink is averaged; judgement: longer than the paper's grain


def pressure_maps(signature: Signature) -> NDArray[np.float32]:
    """(height, width, 2): `pressure_ranks` on the skeleton, and 0 off it."""
    maps = np.zeros((*signature.skeleton.shape, 2), np.float32)
    x, y = points_of(signature).astype(np.intp).T
    maps[y, x] = pressure_ranks(signature)
    return maps


@once
def pressure_ranks(signature: Signature) -> NDArray[np.float32]:
    """(skeleton pixels, 2): darkness and ink mass per length, as ranks from −1 to 1.

    Darkness is 0 throughout where the ink has no shades.
    """
    on = signature.skeleton
    line = on.astype(np.float32)
    side = 2 * round(1.7 * REACH * lay_out(signature).size) + 1
    # Two box filters are near enough to a Gaussian, and several times faster.
    length, dark, mass = (
        cv2.blur(cv2.blur(layer, (side // 2 | 1,) * 2), (side, side))[on]
        for layer in (line, signature.ink * line, signature.ink)
    )
    return np.column_stack([_ranks(dark / length) * signature.tonal, _ranks(mass / length)]).astype(np.float32)


def shading(signature: Signature) -> float:
    """The line's interquartile range of darkness over its upper quartile: a mark of the pen, whatever its tone."""
    light, dark = np.percentile(signature.ink[signature.skeleton], (25, 75))
    return float(1 - light / dark) if signature.tonal else 0.0


def _ranks(values: np.ndarray) -> np.ndarray:
    """Ranks that count values within 3% of each other as nearly tied, so that an even line has no pattern."""
    ordered = np.sort(values)
    places = np.searchsorted(ordered, np.outer(values, (0.97, 0.99, 1.01, 1.03)).astype(values.dtype))
    return places.mean(axis=1) * 2 / len(values) - 1
