"""Thinning that follows the crest of the ink, so that lines which run side by side and touch stay two lines."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from skimage.morphology import skeletonize

from .ink import pen_width
from .signature import Signature

BLURS = (0.15, 0.4)  # pen widths; fitted on SVC2004's fitting signers
VALLEY = 0.97  # share of the second blur below which the first shows a valley; judgement: flat ink has none
PINHOLE = 0.2  # square pen widths; judgement: a smaller hollow in the crest is the grain of the ink
AROUND = np.ones((3, 3), bool)


def crest_skeleton(ink: NDArray[np.float32], mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Zhang and Suen's thinning of the mask less its valleys. Each piece of the mask stays in one piece."""
    pen, plain = max(pen_width(np.pad(mask, 1)), 2.0), skeletonize(mask)
    fine, coarse = (cv2.GaussianBlur(ink, (0, 0), blur * pen) for blur in BLURS)
    crest = mask & (fine > VALLEY * coarse)
    hollows, _ = ndimage.label(~crest)
    crest |= mask & (np.bincount(hollows.ravel()) < PINHOLE * pen**2)[hollows]

    # The plain skeleton fills in wherever it leads from one part of the crest to another, or meets none.
    parts, _ = ndimage.label(crest, AROUND)
    gaps, _ = ndimage.label(plain & ~crest, AROUND)
    for number, box in enumerate(ndimage.find_objects(gaps), start=1):
        window = tuple(slice(max(side.start - 1, 0), side.stop + 1) for side in box)
        gap = gaps[window] == number
        if np.count_nonzero(np.unique(parts[window][ndimage.binary_dilation(gap, AROUND)])) != 1:
            crest[window] |= gap
    parts, count = ndimage.label(crest, AROUND)
    return skeletonize(crest & (np.bincount(parts[plain], minlength=count + 1) > 0)[parts])


def thinned(signature: Signature) -> Signature:
    return replace(signature, skeleton=crest_skeleton(signature.ink, signature.mask), thin=crest_skeleton)
