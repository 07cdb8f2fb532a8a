"""What is drawn on a signature to show its features, whatever their kind. The views only draw it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..check.result import Result
from ..features.feature import Feature
from ..preprocessing.signature import RADIUS
from . import palette

RING = 0.03 * RADIUS * np.column_stack([f(np.linspace(0, 2 * np.pi, 13)) for f in (np.cos, np.sin)])  # round a point

MEANINGS = {  # of Paraph's own kinds, to go with their pictures
    "signature": "The proportions and the tilt of the whole. The frame holds all of the strokes.",
    "baseline": "A straight line on which a part of the writing rests.",
    "loop": "An area that the line encloses.",
    "stroke": "A stretch of line, followed through its crossings. A picture cannot show where the pen was lifted.",
    "endpoint": "Where a stroke starts or stops, which way it points, and how much it tapers.",
    "junction": "Where strokes cross or fork.",
    "structure": "How many strokes, ends and junctions there are within the frame, and the length of the line.",
    "intensity": "Which parts of the line are the heavier. The heaviest stretch is marked, as an example.",
    "endings": "A pen that lands or lifts in flight leaves a tapered end. The most tapered is marked, as an example.",
    "tremor": "How much the line wavers, over its whole length. The shakiest stretch is marked, as an example.",
    "slopes": "The share of the line that runs in each direction. The mark shows the slant.",
    "angle": "How the signature rises, from the centre of its left half to the centre of its right half.",
    "upper envelope": "The highest ink from left to right.",
    "lower envelope": "The lowest ink from left to right.",
}


@dataclass(frozen=True, eq=False)
class Mark:
    """In pixels of the signature's frame."""

    outline: NDArray[np.float32]  # (count, 2): a polyline
    colour: str
    label: str  # such as "L2"; empty for the only feature of its kind
    anchor: tuple[float, float]  # the point of the outline that the label belongs to
    side: int  # 1 for a label below the anchor, −1 for one above it

    def label_place(self, size: float, frame: tuple[int, ...]) -> NDArray[np.float64]:
        """The middle of the label in type of this size, kept inside a frame of this (height, width)."""
        place = np.add(self.anchor, (0, 0.8 * self.side * size))
        return place.clip((size, 0.6 * size), (frame[1] - size, frame[0] - 0.6 * size))


def feature_marks(result: Result, reference: int | None = None, *, only: str) -> list[Mark]:
    """For the questioned signature, or the reference with this index.

    `only` names one feature, such as "loop 2", or one kind.
    """
    found = (
        (each.name, each.questioned if reference is None else each.references[reference]) for each in result.matched
    )
    return [
        _mark(name, feature)
        for name, feature in found
        if feature and only in (name, feature.kind) and len(feature.outline)
    ]


def _mark(name: str, feature: Feature) -> Mark:
    outline = np.asarray(feature.outline, np.float32)
    if not np.ptp(outline, axis=0).any():
        outline = (outline[0] + RING).astype(np.float32)
    elif len(outline) > len(RING):  # a traced outline has a point for each pixel
        outline = np.vstack([cv2.approxPolyDP(outline[:-1], 0.4, False)[:, 0], outline[-1:]])
    # A straight line's label hangs below its start; any other stands above the top.
    corner, side = (0, 1) if len(outline) == 2 else (outline[:, 1].argmin(), -1)
    number = name.removeprefix(feature.kind).strip()
    label = number and feature.kind[:1].upper() + number
    return Mark(outline, palette.of_kind(feature.kind), label, tuple(outline[corner].tolist()), side)
