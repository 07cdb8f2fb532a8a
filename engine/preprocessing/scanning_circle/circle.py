"""What a scanning circle sees: ink, paper and undefined pixels, and the arcs where strokes cross it (thesis, 5.1.2)."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ..ink import pen_width

PAPER, UNDEFINED, INK = 0, 1, 2
# From the thesis, 5.1.2.1 and 5.1.2.2.
NARROW = 0.5  # pen widths that an arc must exceed
GAP = 0.25  # pen widths of undefined pixels in a row that a connection may cross
MOST_PAPER = 0.2  # share of the disc round a signature point
# By judgement, checked on SVC2004's fitting signers.
THRESHOLDS = (0.35, 0.5)  # shares of the darkest ink nearby, between which a pixel is undefined
NEAR = 0.6  # pen widths within which that ink is sought
BLUR = 0.12  # pen widths, against the grain of the ink
SAMPLING = 0.6  # pixels between the samples of a circle or a path, so that none is skipped


class Arc(NamedTuple):
    middle: complex
    width: float  # pixels, along the circle


@dataclass(frozen=True, eq=False)
class Sheet:
    """A place on it is x + iy, in pixels. Its outermost pixels are paper, and stand for everything beyond."""

    ink: NDArray[np.float32]
    classes: NDArray[np.uint8]
    depth: NDArray[np.float32]  # pixels to the nearest paper
    pen: float  # pixels

    def at(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows and columns of the places."""
        height, width = self.ink.shape
        rows, columns = (places.imag + 0.5).astype(np.intp), (places.real + 0.5).astype(np.intp)
        return np.minimum(np.maximum(rows, 0), height - 1), np.minimum(np.maximum(columns, 0), width - 1)

    def arcs(self, centre: complex, radius: float) -> list[Arc]:
        """The runs of the circle that no paper breaks and that are at least half ink."""
        ring = _ring(round(2 * np.pi * radius / SAMPLING))
        places = centre + radius * ring
        classes = self.classes[self.at(places)]
        if classes.all():
            return []
        order = np.roll(np.arange(len(ring)), -classes.argmin())
        edges = np.flatnonzero(np.diff(classes[order] != PAPER, append=False)) + 1
        x, y = (part[None].astype(np.float32) for part in (places.real, places.imag))
        weights = cv2.remap(self.ink, x, y, cv2.INTER_LINEAR)[0] ** 2
        arcs = []
        for start, end in edges.reshape(-1, 2):
            run = order[start:end]
            if 2 * np.count_nonzero(classes[run] == INK) >= len(run) and SAMPLING * len(run) > NARROW * self.pen:
                bearing = np.angle(weights[run] @ ring[run])
                arcs.append(Arc(complex(centre + radius * np.exp(1j * bearing)), SAMPLING * len(run)))
        return arcs

    def path(self, start: complex, end: complex) -> tuple[np.ndarray, np.ndarray]:
        """The rows and columns along the straight line."""
        count = int(abs(end - start) / SAMPLING) + 1
        return self.at(start + (end - start) / count * np.arange(count + 1))

    def connected(self, start: complex, end: complex) -> bool:
        """Whether the straight line meets no paper, and undefined pixels only briefly and in the minority."""
        classes = self.classes[self.path(start, end)].tobytes()
        gap = bytes([UNDEFINED]) * (int(max(GAP * self.pen, 1.5) / SAMPLING) + 1)
        return PAPER not in classes and gap not in classes and 2 * classes.count(UNDEFINED) < len(classes)

    def signature_points(self) -> NDArray[np.bool_]:
        """Where a stroke may start: ink with little paper within half a pen width."""
        reach = round(self.pen / 2)
        disc = (np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) <= self.pen / 2).astype(np.float32)
        paper = cv2.filter2D((self.classes == PAPER).astype(np.float32), -1, disc / disc.sum())
        return (self.classes == INK) & (paper < MOST_PAPER)


def sheet_of(ink: NDArray[np.float32], mask: NDArray[np.bool_]) -> Sheet:
    """The ink in three classes, inside a border of one pixel. The mask gives the pen width, and tells ink from dirt."""
    pen = max(pen_width(np.pad(mask, 1)), 2.0)
    smooth = np.asarray(cv2.GaussianBlur(ink.clip(0), (0, 0), BLUR * pen), np.float32)
    # Levels are shares of the nearest stroke's own darkness, so that a faint stroke is ink as much as a dark one.
    nearby = cv2.dilate(smooth, np.ones((2 * round(NEAR * pen) + 1,) * 2, np.uint8))
    halo = cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    marked, sure = mask | (halo & (smooth > THRESHOLDS[0] * nearby)), mask & (smooth > THRESHOLDS[1] * nearby)
    classes = np.pad(marked.astype(np.uint8) + sure, 1)
    depth = np.asarray(cv2.distanceTransform(classes, cv2.DIST_L2, 5), np.float32)
    return Sheet(np.pad(smooth, 1), classes, depth, pen)


@cache
def _ring(count: int) -> NDArray[np.complex128]:
    return np.exp(2j * np.pi * np.arange(count) / count)
