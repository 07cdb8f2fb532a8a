"""Which way the strokes run round each point."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import Signature
from .layout import lay_out, rotation

BINS = 8
STEP = 0.32  # sizes between the cells of a descriptor; finer ones add nothing to the learned descriptors
CELLS = np.array([(x, y) for y in range(-2, 3) for x in range(-2, 3) if abs(x * y) < 4], np.float32)  # 21


@once
def stroke_directions(signature: Signature) -> NDArray[np.complex64]:
    """At each skeleton pixel, in reading order, the direction as a doubled angle; shorter than 1 at a crossing.

    It is read from the ink's edges rather than from the skeleton, which loses its way in a dense scribble.
    """
    flat = cv2.GaussianBlur(np.sqrt(np.minimum(signature.ink, 1)), (0, 0), 1)
    dx, dy = cv2.Sobel(flat, cv2.CV_32F, 1, 0), cv2.Sobel(flat, cv2.CV_32F, 0, 1)
    side = 2 * round(0.6 * signature.pen_width) + 1
    xx, yy, xy = (cv2.blur(a * b, (side, side))[signature.skeleton] for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    return ((yy - xx - 2j * xy) / (xx + yy + 1e-6)).astype(np.complex64)


def direction_shares(directions: NDArray[np.complex64]) -> NDArray[np.float32]:
    """(count, BINS): each direction shared between its two nearest bins."""
    bins = np.exp(-2j * np.pi * np.arange(BINS) / BINS).astype(np.complex64)
    return np.maximum(1 - np.abs(np.angle(directions[:, None] * bins)) * np.float32(BINS / (2 * np.pi)), 0)


def direction_descriptors(signature: Signature, tilt: float) -> NDArray[np.float32]:
    """(POINTS, 168): the directions in a grid of cells round each point, with unit length, turned by `tilt` degrees."""
    layout = lay_out(signature)
    to_grid = rotation(tilt).T / np.float32(STEP / 4 * layout.size)
    line = points_of(signature) @ to_grid
    corner = line.min(axis=0) - 8  # keeps the blur inside the grid
    cells = np.rint(line - corner).astype(np.intp)
    width, height = cells.max(axis=0) + 8
    places = (cells[:, 1] * width + cells[:, 0])[:, None] * BINS + np.arange(BINS)
    shares = direction_shares(stroke_directions(signature) * np.complex64(np.exp(-2j * np.radians(tilt))))
    grid = np.bincount(places.ravel(), shares.ravel(), height * width * BINS).astype(np.float32)
    spots = ((layout.pixels @ to_grid - corner) / 2)[:, None] + 2 * CELLS
    halves = np.split(grid.reshape(height, width, BINS), 2, axis=2)  # OpenCV samples four channels at most
    samples = [
        cv2.remap(cv2.GaussianBlur(cv2.pyrDown(half), (5, 5), 0.9), spots, None, cv2.INTER_LINEAR) for half in halves
    ]
    mass = np.concatenate(samples, axis=1, dtype=np.float32).reshape(len(spots), -1)
    return np.sqrt(mass / (mass.sum(axis=1, keepdims=True) + 1e-9))
