"""Boxes on a page, and the pixels in them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

Box = tuple[int, int, int, int]  # x, y, width and height


MOST_ENLARGED = 1.5  # times; judgement: beyond it a sharp picture looks blurred


def scale_for(box: Box, pixels: int) -> float:
    """The scale at which the box has so many pixels, or MOST_ENLARGED if that is less."""
    return min(float(np.sqrt(pixels / (box[2] * box[3]))), MOST_ENLARGED)


def whole_of(page: np.ndarray) -> Box:
    return 0, 0, page.shape[1], page.shape[0]


def corners_of(box: Box) -> NDArray[np.float64]:
    """The (x, y) of its first pixel, and of the one just beyond its last."""
    return np.cumsum(np.reshape(box, (2, 2)), axis=0, dtype=float)


def covers(box: Box, other: Box) -> bool:
    outer, inner = corners_of(box), corners_of(other)
    return bool((outer[0] <= inner[0]).all() and (outer[1] >= inner[1]).all())


def shared(box: Box, other: Box) -> float:
    """The share of the smaller box that lies in the larger."""
    first, second = corners_of(box), corners_of(other)
    sides = np.minimum(first[1], second[1]) - np.maximum(first[0], second[0])
    return float(sides.clip(0).prod() / min(box[2] * box[3], other[2] * other[3]))


def grown(box: Box, margin: float, within: Box) -> Box:
    """With a margin on every side, as a share of its length."""
    return box_round(corners_of(box) - [[0], [1]], margin * max(box[2:]), within)


def union(boxes: Sequence[Box], within: Box) -> Box:
    return box_round(np.vstack([corners_of(box) - [[0], [1]] for box in boxes]), 0, within)


def in_reading_order(boxes: Sequence[Box]) -> list[int]:
    """Indices, row by row. A box opens a new row if its middle is below the box that opened the last."""
    keys, bottom = {}, -1
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index][1]):
        x, y, _, height = boxes[index]
        if y + height / 2 > bottom:
            bottom = y + height
        keys[index] = (bottom, x)
    return sorted(keys, key=keys.__getitem__)


def mask_of(boxes: Sequence[Box], area: Box, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """The boxes on a picture of that shape, which shows the `area` of their page."""
    mask = np.zeros(shape, bool)
    for box in boxes:
        corners = (corners_of(box) - area[:2]) * shape[::-1] / area[2:]
        (left, top), (right, bottom) = np.rint(corners).astype(int).clip(0)
        mask[top:bottom, left:right] = True
    return mask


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
