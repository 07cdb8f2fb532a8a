"""Noise removal, beyond what every signature gets."""

import cv2
import numpy as np

from .editing import edited
from .signature import Signature

SMALL = 6.0  # square pen widths; judgement: dots and crumbs are smaller, and the shortest letter is larger


def denoised(signature: Signature) -> Signature:
    """With the grain of the ink evened out by a median filter, and without marks as small as dots."""
    smooth = edited(signature, ink=cv2.medianBlur(signature.ink, 3 if signature.pen_width < 6 else 5))
    marks = np.asarray(cv2.connectedComponents(smooth.mask.view(np.uint8))[1], np.intp)
    return edited(smooth, mask=smooth.mask & (np.bincount(marks.ravel()) >= SMALL * smooth.pen_width**2)[marks])
