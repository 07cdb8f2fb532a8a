"""Lines that are too straight for too long to have been drawn by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .marks import LIKELY, Marks

# All by judgement, from overlays; pixels are those of the view.
RULE = 0.8  # lengths of the handwriting that a line must run
LENGTHS = (120, 380)  # pixels; any stroke is straight in a tiny picture, and a wide one may hold neighbours
STRAIGHT = 1.0  # pixels by which a rule's crest may stray
BREAK = 9  # pixels between the dots of a dotted line, at most
SUSPECT = 0.2  # mean chance of print that the network must give the line; some signers do underline dead straight
OVERHANG = 1.35  # lengths of the writing beside it from which a line needs no such suspicion
BAND = 5  # pixels across a rule
MOST_RULES = 24


@dataclass(frozen=True, eq=False)
class Line:
    start: np.ndarray  # (x, y)
    direction: np.ndarray  # of unit length
    length: float

    def frame(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How far each point is along the line, and how far off it."""
        return (points - self.start) @ self.direction, abs((points - self.start) @ (self.direction[::-1] * (1, -1)))


def rules_in(marks: Marks, length: float) -> NDArray[np.float32]:
    """On each rule its own darkness, and 0 elsewhere. `length` is the handwriting's, in pixels."""
    crests, points = _crests(marks)
    at, rules = np.nonzero(crests), np.zeros(crests.shape, np.float32)
    written, other, dark = marks.hand[at] > LIKELY, marks.other[at], marks.dark[at]
    for line in _lines(crests, points, RULE * float(np.clip(length, *LENGTHS))):
        along, off = line.frame(points)
        beyond = abs(along - line.length / 2) - line.length / 2
        on, beside = (off <= STRAIGHT) & (beyond <= 0), written & (off > BAND / 2)
        # A rule just ends. A stroke bends away, or turns into the rest of the signature.
        if np.count_nonzero((beyond > 1) & (beyond < BREAK) & (off < BAND)) > BAND:
            continue
        if np.count_nonzero(beside & (abs(beyond) < BAND) & (off < BAND)) > 2:
            continue
        overhangs = beside.any() and line.length > OVERHANG * np.ptp(np.percentile(along[beside], (2, 98)))
        if overhangs or other[on].mean() > SUSPECT:
            start, end = np.rint(line.start + np.outer((-1, line.length + 1), line.direction)).astype(int).tolist()
            cv2.line(rules, start, end, float(np.percentile(dark[on], 70)) + 1e-3, BAND - 1)
    return rules


def has_line(marks: Marks, least: float) -> bool:
    """Whether anything runs straight for so many pixels."""
    return any(_lines(*_crests(marks), least))


def _crests(marks: Marks) -> tuple[NDArray[np.bool_], NDArray[np.float32]]:
    """As a mask and as points. Only a mark's crest counts, or a thick stroke could bend and still hold a line."""
    smooth = cv2.GaussianBlur(marks.dark, (0, 0), 1.2)
    crests = (marks.hand + marks.other > LIKELY) & (smooth > 0.88 * cv2.dilate(smooth, np.ones((3, 3), np.uint8)))
    return crests, np.column_stack(np.nonzero(crests)[::-1]).astype(np.float32)


def _lines(crests: NDArray[np.bool_], points: NDArray[np.float32], least: float) -> Iterator[Line]:
    """The straight runs of at least that length: found by Hough's transform, then fitted to within a pixel."""
    found = cv2.HoughLines(crests.view(np.uint8), 1.5, np.pi / 240, int(least / 3) + 2)
    for distance, angle in [] if found is None else found.reshape(-1, 2)[:MOST_RULES]:
        near = points[abs(points @ (np.cos(angle), np.sin(angle)) - distance) < BAND / 2]
        if len(near) < least / 3:
            continue
        direction, origin = cv2.fitLine(near, cv2.DIST_L2, 0, 0.1, 0.01).reshape(2, 2)
        along, off = Line(origin, direction, 0).frame(points)
        along = np.sort(along[off <= STRAIGHT])
        run = max(np.split(along, np.flatnonzero(np.diff(along) > BREAK) + 1), key=len)
        if len(run) >= least / 3 and run[-1] - run[0] >= least:
            yield Line(origin + run[0] * direction, direction, float(run[-1] - run[0]))
