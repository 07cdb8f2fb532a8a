"""Two inks of different colours told apart, by colour deconvolution (Ruifrok and Johnston, 2001)."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .erasing import PAPER
from .marks import WIDEST_STROKE, paper_of

# All by judgement.
MARKED = 0.12  # optical density from which a pixel's colour counts
DISTINCT = 15  # degrees between the two inks' densities; one pen's light and heavy strokes differ by less
MINOR = 0.06  # share of the marks that the rarer ink must have
OWN = (0.3, 0.55)  # an ink's shares of a pixel's density between which it goes from none of the pixel to all


def each_ink(pixels: NDArray[np.uint8]) -> list[NDArray[np.uint8]]:
    """The picture with one ink alone and with the other alone, or nothing where it has only one."""
    paper = paper_of(pixels, max(WIDEST_STROKE, max(pixels.shape) // 40 * 2 + 1))
    light = np.minimum((pixels + np.float32(1)) / (paper + np.float32(1)), 1)
    # JPEG keeps colour at half the resolution, so it is read from a blurred copy.
    density = cv2.GaussianBlur(-np.log(np.maximum(light, 0.1)), (0, 0), 1.2)
    marks = density[np.linalg.norm(density, axis=2) > MARKED * 3**0.5]
    if len(marks) < 1 / MINOR:
        return []
    hues = marks / np.linalg.norm(marks, axis=1, keepdims=True)
    along = hues @ np.linalg.eigh(np.cov(hues.T))[1][:, -1]
    ends = np.quantile(along, (MINOR / 2, 1 - MINOR / 2))
    if np.degrees(np.ptp(ends)) < DISTINCT:
        return []
    inks = np.array([np.median(hues[(along < ends.mean()) == side], axis=0) for side in (True, False)])
    amounts = (density @ np.linalg.pinv(inks)).clip(0)
    shares = np.interp(amounts / (amounts.sum(axis=2, keepdims=True) + 1e-3), OWN, (0, 1))
    return [np.rint(PAPER * (1 - (1 - light) * shares[..., [ink]])).astype(np.uint8) for ink in range(2)]
