"""A part of a page at the size that suits the network, with its handwriting in numbered pieces."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from .boxes import Box, cropped, inside, reduced
from .marks import LIKELY, Marks, marks_in
from .review import reviewed
from .shapes import Group

SURE = 0.65  # the chance that a piece of handwriting must reach somewhere; judgement
CERTAIN, CERTAIN_SHARE, CERTAIN_PIXELS = 0.88, 0.12, 5  # the same on a whole page, and in how much of it; judgement
BESIDE = 0.025  # share of a document's length, 7 mm of A4; judgement: a space between two names
DOCUMENT = 0.7  # print, as a share of the handwriting, from which a page is a document; judgement
INTRUDING = 0.4  # share of a piece that must lie inside a chosen box; judgement
MOST_ENLARGED = 1.5  # times; judgement: beyond it a sharp picture looks blurred
MOST_PIECES = 1500  # bounds the work; a page full of handwriting has about half as many


@dataclass(frozen=True, eq=False)
class View:
    box: Box  # in the page's pixels
    marks: Marks
    unreviewed: NDArray[np.float32]  # the chance of handwriting as the network gave it
    pieces: NDArray[np.int32]  # 0 on paper and print; each connected piece of handwriting has a number from 1

    @cached_property
    def printed(self) -> NDArray[np.bool_]:
        return self.marks.other > LIKELY

    @property
    def scale(self) -> NDArray[np.float64]:
        """Pixels of the view to a pixel of the page, across and down."""
        return np.divide(self.pieces.shape[::-1], self.box[2:])

    def on_page(self, points: np.ndarray) -> NDArray[np.float32]:
        return ((points + 0.5) / self.scale - 0.5 + self.box[:2]).astype(np.float32)

    def pieces_at(self, points: NDArray[np.float32]) -> NDArray[np.int32]:
        """The piece at each (x, y) of the page, or 0."""
        spots = np.floor((points + 0.5 - self.box[:2]) * self.scale).astype(int)
        seen = inside(spots, (0, 0, self.pieces.shape[1], self.pieces.shape[0]))
        return seen * self.pieces[seen * spots[:, 1], seen * spots[:, 0]]

    def mask_of(self, group: Group) -> NDArray[np.bool_]:
        mask = np.zeros(self.pieces.shape, bool)
        mask[group.points[:, 1], group.points[:, 0]] = True
        return mask

    def confidence_in(self, group: Group) -> float:
        """The network's mean chance of handwriting over the group's ink."""
        at = group.points[:, 1], group.points[:, 0]
        return float(np.average(self.unreviewed[at], weights=self.marks.dark[at] + 1e-3))

    def confined_to(self, box: Box) -> "View":
        """Without what lies outside `box`. A piece that only reaches into it is a neighbour's, and counts as print."""
        rows, columns = np.nonzero(self.pieces)
        numbers, within = self.pieces[rows, columns], inside(self.on_page(np.column_stack([columns, rows])) + 0.5, box)
        foreign = ~within | (np.bincount(numbers, within) < INTRUDING * np.bincount(numbers))[numbers]
        pieces, other = self.pieces.copy(), self.marks.other.copy()
        pieces[rows[foreign], columns[foreign]], other[rows[foreign], columns[foreign]] = 0, 1
        return replace(self, marks=replace(self.marks, other=other), pieces=pieces)


def view_of(page: NDArray[np.uint8], box: Box, scale: float, *, close: bool = True) -> View:
    """The `box` of the page at `scale` times its size. A view is `close` if it shows about one signature."""
    first = marks_in(reduced(cropped(page, box), scale))
    marks = reviewed(first) if close else first
    written = marks.hand > LIKELY
    count, labels = cv2.connectedComponents(written.view(np.uint8))
    sure = np.bincount(labels[marks.hand > SURE], minlength=count)
    if not close and marks.print_ratio > DOCUMENT:
        sure *= _vouched_for(labels, count, marks.hand)
    kept = np.argsort(-sure, kind="stable")[: min(np.count_nonzero(sure), MOST_PIECES)]
    numbers = np.zeros(count, np.int32)
    numbers[kept] = np.arange(len(kept)) + 1
    return View(box, marks, first.hand, np.take(numbers, np.asarray(labels, np.int32)))


def _vouched_for(labels: np.ndarray, count: int, hand: NDArray[np.float32]) -> NDArray[np.bool_]:
    """A document has much print to mistake, so a piece must be certain, or stand beside one that is."""
    sizes, certain = (np.bincount(labels[hand > least], minlength=count) for least in (LIKELY, CERTAIN))
    anchors = (certain >= np.maximum(CERTAIN_SHARE * sizes, CERTAIN_PIXELS))[labels]
    near = cv2.dilate(anchors.view(np.uint8), np.ones((2 * round(BESIDE * max(labels.shape)) + 1,) * 2, np.uint8))
    return np.bincount(labels[near > 0], minlength=count) > 0


def scale_for(box: Box, pixels: int) -> float:
    """The scale at which the box has so many pixels, or MOST_ENLARGED if that is less."""
    return min(float(np.sqrt(pixels / (box[2] * box[3]))), MOST_ENLARGED)
