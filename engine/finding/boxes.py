"""Boxes on a page, and the pixels in them."""

import cv2
import numpy as np
from numpy.typing import NDArray

Box = tuple[int, int, int, int]  # x, y, width and height


def whole_of(page: np.ndarray) -> Box:
    return 0, 0, page.shape[1], page.shape[0]


def corners_of(box: Box) -> NDArray[np.float64]:
    """The (x, y) of its first pixel, and of the one just beyond its last."""
    return np.cumsum(np.reshape(box, (2, 2)), axis=0, dtype=float)


def covers(box: Box, other: Box) -> bool:
    outer, inner = corners_of(box), corners_of(other)
    return bool((outer[0] <= inner[0]).all() and (outer[1] >= inner[1]).all())


def cropped(page: np.ndarray, box: Box) -> np.ndarray:
    x, y, width, height = box
    return page[y : y + height, x : x + width]


def reduced(pixels: np.ndarray, scale: float) -> np.ndarray:
    """At `scale` times the size. Halving comes first, because OpenCV does that several times faster."""
    size = [max(round(side * scale), 1) for side in pixels.shape[1::-1]]
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
        height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
        pixels = cv2.resize(pixels[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def inside(points: np.ndarray, box: Box) -> np.ndarray:
    return np.asarray(((points >= box[:2]) & (points < np.add(box[:2], box[2:]))).all(axis=1))


def box_round(points: np.ndarray, margin: float, within: Box) -> Box:
    corner = np.maximum(np.floor(points.min(axis=0) - margin), within[:2])
    far = np.minimum(np.ceil(points.max(axis=0) + margin + 1), np.add(within[:2], within[2:]))
    x, y, width, height = map(int, (*corner, *(far - corner)))
    return x, y, width, height
