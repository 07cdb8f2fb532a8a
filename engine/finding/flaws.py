"""Why a picture, or some handwriting in it, cannot be judged. Each flaw completes "<file>: ..."."""

from enum import Enum

import cv2
import numpy as np
from numpy.typing import NDArray

from .shapes import Group, size_of
from .views import View

# Beyond these two, the scores of genuine signatures from the fitting signers fall away.
LEAST_RADIUS = 16  # pixels of RMS radius, a signature about 60 pixels long
MOST_BLUR = 0.06  # RMS radii by which a stroke's edge is wider than a sharp one
SHARP = 1.6  # pixels, the edge of a stroke in a sharp scan; measured on those signers
# By judgement.
LEAST_PATH = 1.2  # length of the strokes, in lengths of the whole; a dash has 1
# Shares of the view that are other marks, and the mean chance of handwriting that the strokes need among so many.
LEAST_CONFIDENCE = ((0, 0.02, 0.2, 0.5), (0.56, 0.66, 0.72, 0.85))
AMID_PRINT = 0.01  # share of the view
SURELY = 0.84  # mean chance of handwriting; nearly nine in ten signatures on print reach it, and few other finds
SYMMETRIC = 0.9  # share of the ink that lies on its own mirror image; no hand is so exact
FLAT = 8  # heights in the length of a mere line
MOST_FILL = 0.8  # share of its outline that is ink


class Flaw(Enum):
    """In the order in which they explain a refusal, where a file has several."""

    SMALL = "the signature is too small to judge. Scan it at 300 dpi, or photograph it from closer."
    BLURRED = "the signature is too blurred to judge. Take the picture again, in focus and in good light."
    NO_HANDWRITING = (
        "shows print, a blur or something else, but no handwriting that is clear enough to judge. "
        "Use a sharp picture of a signature on paper."
    )
    PLAIN = "shows only a plain line, which is too simple to judge. Use a picture that shows a fuller signature."
    SPECKS = "shows only specks, a smudge or a blur. Use a sharp picture of a signature."
    BLANK = "is blank, or the writing is too faint to see. Use a picture that shows the signature."


def flaw_of(view: View, group: Group) -> Flaw | None:
    """What is wrong with this handwriting, if anything."""
    own = view.mask_of(group)
    radius = float(np.sqrt(group.points.var(axis=0).sum()))
    # The median holds where a part of the signature lies on heavy print.
    sure = np.median(view.unreviewed[own]) > SURELY
    if not sure and view.confidence_in(group) < np.interp(view.printed.mean(), *LEAST_CONFIDENCE):
        return absence(view)
    intricate = group.path > LEAST_PATH * group.length or (len(group.pieces) > 2 and group.path > group.length)
    if radius < LEAST_RADIUS * view.scale.max():
        return Flaw.SMALL if intricate else absence(view)
    if _edge_width(view.marks.dark, own) > np.hypot(MOST_BLUR * radius, SHARP * max(view.scale.max(), 1)):
        return Flaw.BLURRED
    if not intricate or group.ink > MOST_FILL * cv2.contourArea(group.hull):
        return absence(view)
    return None


def is_doubtful(view: View, group: Group) -> bool:
    """Whether this may well be a logo, a printed word or a pattern, though it passed for handwriting."""
    if view.printed.mean() < AMID_PRINT:
        return False
    mask = group.mask
    near = cv2.dilate(mask.view(np.uint8), np.ones((3, 3), np.uint8))
    return view.confidence_in(group) < SURELY or max(near[np.flip(mask, axis)].mean() for axis in (0, 1)) > SYMMETRIC


def absence(view: View) -> Flaw:
    """What the view shows instead of a signature."""
    marked = view.printed
    edges = np.count_nonzero(marked[1:] != marked[:-1])
    if (points := cv2.findNonZero((marked | (view.pieces > 0)).view(np.uint8))) is not None:
        length, height = size_of(cv2.convexHull(points))
        if LEAST_RADIUS < length / view.scale.max() < 4 * LEAST_RADIUS:
            return Flaw.SMALL if max(view.box[2:]) < 20 * LEAST_RADIUS else Flaw.SPECKS
        if FLAT * height < length < len(points) and edges < 3 * length:
            return Flaw.PLAIN
    if edges > 2 * max(marked.shape) or marked.mean() > 0.2:
        return Flaw.NO_HANDWRITING
    return Flaw.SPECKS if edges or view.pieces.any() else Flaw.BLANK


def _edge_width(dark: NDArray[np.float32], own: NDArray[np.bool_]) -> float:
    """Pixels over which a stroke's darkness would rise at its steepest slope."""
    slope = np.hypot(*(cv2.Sobel(dark, -1, *order, scale=1 / 8)[own] for order in ((1, 0), (0, 1))))
    return float(np.percentile(dark[own], 90) / max(np.percentile(slope, 90), 1e-6))
