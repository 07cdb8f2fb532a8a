"""Morphology at sizes that follow the signature's own."""

import cv2
import numpy as np


def thicken(image: np.ndarray, reach: float) -> np.ndarray:
    """A one-byte image with its set pixels grown by `reach` pixels in every direction, as uint8."""
    side = 2 * max(round(reach), 1) + 1
    return cv2.dilate(image.view(np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
