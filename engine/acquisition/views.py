"""A part of a page at the size that suits the network, with its handwriting in numbered pieces."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .marks import Marks, marks_in

Box = tuple[int, int, int, int]  # x, y, width and height

# Chances, by judgement from overlays.
LIKELY = 0.4  # from which a pixel is taken for a mark of that kind
SURE = 0.85  # that a piece of handwriting must reach somewhere
MOST_PIECES = 1500  # bounds the work; a page full of handwriting has about half as many


@dataclass(frozen=True, eq=False)
class View:
    box: Box  # in the page's pixels
    marks: Marks
    pieces: NDArray[np.int32]  # 0 on paper and print; each connected piece of handwriting has a number from 1

    @property
    def scale(self) -> NDArray[np.float64]:
        """Pixels of the view to a pixel of the page, across and down."""
        return np.divide(self.pieces.shape[::-1], self.box[2:])

    def on_page(self, points: np.ndarray) -> NDArray[np.float32]:
        return ((points + 0.5) / self.scale - 0.5 + self.box[:2]).astype(np.float32)

    def pieces_at(self, points: NDArray[np.float32]) -> NDArray[np.int32]:
        """The piece at each (x, y) of the page, or 0."""
        spots = np.floor((points + 0.5 - self.box[:2]) * self.scale).astype(int)
        inside = ((spots >= 0) & (spots < self.pieces.shape[::-1])).all(axis=1)
        return np.where(inside, self.pieces[tuple((spots * inside[:, None]).T[::-1])], 0)


def view_of(page: NDArray[np.uint8], box: Box, scale: float) -> View:
    marks = marks_in(reduced(cropped(page, box), scale))
    written = marks.hand > LIKELY
    count, labels = cv2.connectedComponents(written.view(np.uint8))
    sure = np.bincount(labels[marks.hand > SURE], minlength=count)
    kept = np.argsort(-sure, kind="stable")[: min(np.count_nonzero(sure), MOST_PIECES)]
    numbers = np.zeros(count, np.int32)
    numbers[kept] = np.arange(len(kept)) + 1
    return View(box, marks, numbers[labels])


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


def box_round(points: np.ndarray, margin: float, within: Box) -> Box:
    corner = np.maximum(np.floor(points.min(axis=0) - margin), within[:2])
    far = np.minimum(np.ceil(points.max(axis=0) + margin + 1), np.add(within[:2], within[2:]))
    x, y, width, height = map(int, (*corner, *(far - corner)))
    return x, y, width, height
