"""Why a picture, or some handwriting in it, cannot be judged. Each flaw completes "<file>: ..."."""

from enum import Enum

import cv2
import numpy as np
from numpy.typing import NDArray

from .detection import Look

# Beyond these two, the scores of genuine signatures from the fitting signers fall away.
LEAST_RADIUS = 16  # pixels of RMS radius, a signature about 60 pixels long
MOST_BLUR = 0.06  # RMS radii by which a stroke's edge is wider than a sharp one
SHARP = 1.6  # pixels, the edge of a stroke in a sharp scan; measured on those signers
# By judgement.
LEAST_PATH = 1.2  # length of the strokes, in lengths of the whole; a dash has 1
FAINTEST = 0.05  # darkness below which there is no mark
SOFT = 3.5  # pixels of a survey; on a page whose edges are wider, a signature may be past finding
BARE = 0.6  # share of a picture that is unmarked, if it is of paper


class Flaw(Enum):
    """In the order in which they explain a refusal, where a file has several."""

    SMALL = "the signature is too small to judge. Scan it at 300 dpi, or photograph it from closer."
    BLURRED = "the writing is too blurred to judge. Take the picture again, in focus and in good light."
    PLAIN = "shows only a plain line, which is too simple to judge. Use a picture that shows a fuller signature."
    NO_HANDWRITING = "shows print or something else, but no signature. Use a picture of one, or draw a box round it."
    SPECKS = "shows only specks or a smudge. Use a picture of a signature."
    BLANK = "is blank, or the writing is too faint to see. Use a picture that shows the signature."


def ink_in(dark: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The marks that stand out as the darkest do."""
    return dark > max(0.35 * float(cv2.blur(dark, (2, 2)).max()), FAINTEST)


def flaw_of(dark: NDArray[np.float32], own: NDArray[np.bool_], scale: float) -> Flaw | None:
    """What is wrong with the handwriting that `own` marks, if anything. The maps are at `scale` times the page."""
    if (points := cv2.findNonZero(own.view(np.uint8))) is None:
        return Flaw.BLANK
    radius = float(np.sqrt(points.reshape(-1, 2).var(axis=0).sum()))
    if radius < LEAST_RADIUS * scale:
        return Flaw.SMALL
    if _edge_width(dark, own) > np.hypot(MOST_BLUR * radius, SHARP * max(scale, 1)):
        return Flaw.BLURRED
    return Flaw.PLAIN if _edges(own) / 2 < LEAST_PATH * max(cv2.minAreaRect(points)[1]) else None


def absence(look: Look) -> Flaw:
    """What a look shows instead of handwriting."""
    marked = ink_in(look.dark)
    if not marked.any():
        return Flaw.BLANK
    on_paper = np.mean(look.dark < FAINTEST / 3) > BARE
    if _edges(marked) < max(marked.shape) / 2:
        return Flaw.SPECKS
    if on_paper and _edge_width(look.dark, marked) > SOFT * max(look.scale, 1):
        return Flaw.BLURRED
    flaw = flaw_of(look.dark, marked, look.scale)
    one_line = flaw is Flaw.PLAIN and cv2.connectedComponents(marked.view(np.uint8))[0] <= 2
    return flaw if flaw and (one_line or flaw is Flaw.SMALL) else Flaw.NO_HANDWRITING


def _edges(mask: NDArray[np.bool_]) -> float:
    """Their length in pixels (Cauchy–Crofton)."""
    return float(np.pi / 4 * sum(np.count_nonzero(np.diff(mask, axis=axis)) for axis in (0, 1)))


def _edge_width(dark: NDArray[np.float32], own: NDArray[np.bool_]) -> float:
    """Pixels over which a stroke's darkness would rise at its steepest slope."""
    slope = np.hypot(*(cv2.Sobel(dark, -1, *order, scale=1 / 8)[own] for order in ((1, 0), (0, 1))))
    return float(np.percentile(dark[own], 90) / max(np.percentile(slope, 90), 1e-6))
