"""What signature pads and drawing programs save."""

import cv2
import numpy as np
from numpy.random import Generator
from skimage.morphology import skeletonize

from paraph.preprocessing.ink import stroke_level

from .scene import Scene, Sheet, alone, ink_of


def black(pixels: np.ndarray, rng: Generator) -> Scene:
    return _transparent(ink_of(pixels), 0)


def white(pixels: np.ndarray, rng: Generator) -> Scene:
    return _transparent(ink_of(pixels), 255)


def negative(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels))
    return sheet.painted(~sheet.pixels).saved()


def even(pixels: np.ndarray, rng: Generator) -> Scene:
    """A line of constant width and darkness."""
    ink = cv2.GaussianBlur(np.pad(ink_of(pixels), 4), (0, 0), 1)
    path = skeletonize(ink > 0.3 * stroke_level(np.asarray(ink, np.float32)))
    distance = cv2.distanceTransform((~path).view(np.uint8), cv2.DIST_L2, 5)
    return alone((rng.uniform(2, 3) - distance).clip(0, 1)).saved()


def _transparent(ink: np.ndarray, shade: int) -> Scene:
    sheet = alone(ink)
    alpha = sheet.pixels.max() - sheet.pixels[..., 0]
    return Sheet(np.dstack([np.full_like(sheet.pixels, shade), alpha]), sheet.box).saved()
