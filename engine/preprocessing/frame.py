"""Steps that change the frame: its edges, its proportions and its tilt."""

from dataclasses import replace

import cv2
import numpy as np

from .editing import edited
from .signature import RADIUS, Signature, coordinates, turned

# All by judgement.
PROPORTION = 3.0  # the ink's spread across over its spread down, once scaled
MOST_STRETCH = 2.0  # of one axis against the other; a mere dash would otherwise become a band
ELONGATED = 1.2  # spread along the main axis over that across it, below which there is no axis to level


def cropped(signature: Signature) -> Signature:
    """Cut to the box of the ink, with one pen width of paper round it."""
    x, y, width, height = cv2.boundingRect(signature.mask.astype(np.uint8))
    margin = round(signature.pen_width)
    window = np.s_[max(y - margin, 0) : y + height + margin, max(x - margin, 0) : x + width + margin]
    layers = {name: getattr(signature, name)[window].copy() for name in ("pixels", "ink", "mask", "skeleton")}
    return replace(signature, **layers)


def scaled(signature: Signature) -> Signature:
    """Stretched to the standard proportion and radius, so that writing narrow or wide makes no difference."""
    spread = coordinates(signature.mask).std(axis=0)
    stretch = np.array([1, np.clip(spread[0] / max(PROPORTION * spread[1], 1), 1 / MOST_STRETCH, MOST_STRETCH)])
    factors = stretch * RADIUS / np.hypot(*(spread * stretch))
    size = np.ceil(factors * signature.mask.shape[::-1]).astype(int).tolist()
    framed = replace(
        signature,
        pixels=np.asarray(cv2.resize(signature.pixels, size), np.uint8),
        resolution=float(signature.resolution / np.sqrt(factors.prod())),
    )
    mask = cv2.resize(signature.mask.astype(np.float32), size) >= 0.5
    return edited(framed, ink=cv2.resize(signature.ink, size), mask=mask)


def levelled(signature: Signature) -> Signature:
    """Turned, by 90 degrees at most, until the ink's main axis is horizontal."""
    places = coordinates(signature.mask).view(np.complex64).ravel()
    places = places - places.mean()
    axis = np.mean(places**2) / places.var()  # its angle is twice the axis's
    if abs(axis) < (ELONGATED**2 - 1) / (ELONGATED**2 + 1):
        return signature
    # `turn` stays as it was: the chain counts its own turns from the frame that the steps hand over.
    return replace(turned(signature, float(np.angle(axis, deg=True)) / 2), turn=signature.turn)
