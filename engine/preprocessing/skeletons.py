"""Lines as one-pixel skeletons, and how close one skeleton is to another."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from .signature import coordinates

PRATT_SCALE = 1 / 9  # per square pixel; thesis, 5.1.3.1


def pratt_score(skeleton: NDArray[np.bool_], reference: NDArray[np.bool_]) -> float:
    """1 for the same pixels; less for each that is astray, missing or surplus (thesis, equation 5.2)."""
    found, true = coordinates(skeleton), coordinates(reference)
    distances, _ = KDTree(true).query(found)
    return float(np.sum(1 / (1 + PRATT_SCALE * distances**2)) / max(len(found), len(true), 1))


def spaced(line: np.ndarray, step: float) -> NDArray[np.float64]:
    """The polyline, (count, 2), as points at equal distances of at most `step`, with both its ends."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    places = np.linspace(0, along[-1], int(along[-1] / step) + 2)
    return np.column_stack([np.interp(places, along, values) for values in line.T])


def drawn(lines: Iterable[np.ndarray], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """Polylines of (x, y) as 8-connected lines, with no pixel in the corner of a diagonal step."""
    skeleton = np.zeros(shape, bool)
    for line in lines:
        pixels = np.rint(spaced(line, 0.5)).astype(int).clip(0, np.subtract(shape[::-1], 1))
        kept = pixels[:1].tolist()
        for x, y in pixels[1:][np.diff(pixels, axis=0).any(axis=1)].tolist():
            if len(kept) > 1 and abs(x - kept[-2][0]) == abs(y - kept[-2][1]) == 1:
                kept.pop()
            kept.append([x, y])
        skeleton[tuple(np.transpose(kept)[::-1])] = True
    return skeleton
