"""Everything but one signature painted out."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .boxes import Box, cropped, reduced
from .cutting import Cut
from .marks import LIKELY, WIDEST_STROKE, paper_of

LONGEST = 1600  # pixels; judgement: three times what preprocessing keeps
FAR = 1.5  # times that, below which reducing costs more time than it saves
PAPER = 245  # grey level of the paper that is painted in
CLEARANCE = 7  # pixels of the cut round foreign marks; covers their blur and JPEG's ripples
REACH = 15  # pixels of the cut round the strokes in which faint ones, which the network may miss, are spared


def excerpt(page: NDArray[np.uint8], box: Box) -> NDArray[np.uint8]:
    """The `box` of the page as it is, though reduced if it is far finer than needed."""
    return reduced(cropped(page, box), 1 if max(box[2:]) < FAR * LONGEST else LONGEST / max(box[2:]))


def isolated(page: NDArray[np.uint8], box: Box, cut: Cut) -> NDArray[np.uint8]:
    """The `box` of the page with only the cut's own strokes, on even paper.

    Each stroke keeps its darkness as a share of the paper's brightness.
    """
    pixels, own = excerpt(page, box), cut.own
    step = cut.scale * box[2:] / pixels.shape[1::-1]
    offset = (np.subtract(box[:2], cut.area[:2])) * cut.scale + step / 2 - 0.5

    def enlarged(values: np.ndarray) -> np.ndarray:
        matrix, flags = np.column_stack([np.diag(step), offset]), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(values.astype(np.float32), matrix, pixels.shape[1::-1], flags=flags)

    hand, printed, fringe = cut.marks.hand, cut.printed, _grown(own, 3)
    foreign = printed | ((hand > LIKELY) & ~own)
    spared = (_grown(own, REACH) & ~_grown(foreign, CLEARANCE)) | (fringe & ~_grown(foreign, 3))
    keep = enlarged(np.maximum(spared, fringe * (hand / LIKELY - 0.4).clip(0, 1)))

    paper = paper_of(pixels, 2 * round(WIDEST_STROKE / step.max() / 2) + 1)
    light = (pixels + np.float32(1)) / (paper + np.float32(1))
    # The closing rides on the brightest grains, which leaves bare paper a little dark.
    dark = 1 - light / np.maximum(np.median(light[::4, ::4], axis=(0, 1)), np.float32(0.8))
    crossed = enlarged(printed & fringe)
    if crossed.any():
        pure = enlarged(own & ~_grown(printed, 3) & (cut.marks.dark > 0.6 * _grown(cut.marks.dark, 3)))
        excess = (dark - _spread(dark, pure, round(REACH / step.max()))).clip(0)
        dark -= crossed[..., None] * excess
    return np.rint(PAPER * (1 - dark * keep[..., None])).clip(0, 255).astype(np.uint8)


def hidden_in(cut: Cut) -> NDArray[np.float32]:
    """The page's x, y of the strokes near print, where erasing may have taken some of them or left some of it."""
    near = np.argwhere(_grown(cut.printed, CLEARANCE) & cut.own)[:, ::-1]
    return ((near + 0.5) / cut.scale + cut.area[:2]).astype(np.float32)


def _spread(dark: np.ndarray, weights: np.ndarray, side: int) -> np.ndarray:
    """The ink's own colour near each pixel, so that a stroke is no darker where it crosses print."""
    weighted, window = dark * weights[..., None], (side + 1, side + 1)
    overall = np.array(cv2.sumElems(weighted)[:3], np.float32) / (weights.sum() + 1e-3)
    return (cv2.blur(weighted, window) + 0.005 * overall) / (cv2.blur(weights, window) + 0.005)[..., None]


def _grown(values: np.ndarray, side: int) -> np.ndarray:
    grown = cv2.dilate(values.view(np.uint8) if values.dtype == bool else values, np.ones((side, side), np.uint8))
    return grown.view(values.dtype)
