"""Light ink on a dark ground, as some pads save it, turned into dark on light."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .boxes import reduced
from .marks import WIDEST_STROKE

SIDE = 400  # pixels of the copy that decides
DARK = 128  # grey level; a ground lighter than this is paper


def dark_on_light(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Dim paper has nothing much brighter on it, and a sheet on a dark table is bright but not thin.

    Navy ink on black is bright in one colour alone, so a pixel counts by its brightest.
    """
    stride = max(pixels.shape) // 64 + 1
    if np.median(pixels[::stride, ::stride]) >= DARK:
        return pixels
    grey = reduced(pixels, min(SIDE / max(pixels.shape), 1)).max(axis=2)
    wide = cv2.morphologyEx(grey, cv2.MORPH_OPEN, np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8))
    ground = float(np.median(grey))
    if float(grey.max()) - ground <= 2 * max(ground - float(grey.min()), float(wide.max()) - ground):
        return pixels
    return np.asarray(cv2.cvtColor(~pixels.max(axis=2), cv2.COLOR_GRAY2RGB), np.uint8)
