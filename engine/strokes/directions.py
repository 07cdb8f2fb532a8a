"""Which way the strokes run round each point, and how smoothly."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import Signature
from .layout import Layout

BINS = 8
STEPS = (0.04, 0.08, 0.16, 0.32)  # sizes between the cells of a descriptor; each is twice the last
CELLS = np.array([(x, y) for y in range(-2, 3) for x in range(-2, 3) if abs(x * y) < 4], np.float32)  # 21
TREMOR = 0.03  # sizes; judgement: a bend shorter than this is the hand's shake, not the letter's form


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


def direction_descriptors(signature: Signature, layout: Layout, shares: NDArray[np.float32]) -> NDArray[np.float32]:
    """(len(STEPS), POINTS, 168): the directions in a grid of cells round each point, with unit length."""
    pitch = np.float32(STEPS[0] / 2 * layout.size)
    border = 2 ** len(STEPS)  # keeps the coarsest blur inside the grid
    cells = np.rint(points_of(signature) / pitch).astype(np.intp) + border
    width, height = cells.max(axis=0) + border
    places = (cells[:, 1] * width + cells[:, 0])[:, None] * BINS + np.arange(BINS)
    grid = np.bincount(places.ravel(), shares.ravel(), height * width * BINS).astype(np.float32)
    halves: list[np.ndarray] = [
        np.ascontiguousarray(half) for half in np.split(grid.reshape(height, width, BINS), 2, axis=2)
    ]
    levels = []
    for level in range(len(STEPS)):
        spots = ((layout.pixels / pitch + border) / 2**level)[:, None] + 2 * CELLS
        samples = [cv2.remap(cv2.GaussianBlur(half, (5, 5), 0.9), spots, None, cv2.INTER_LINEAR) for half in halves]
        levels.append(np.concatenate(samples, axis=1).reshape(len(spots), -1))
        halves = [cv2.pyrDown(half) for half in halves]
    mass = np.array(levels, np.float32)
    return np.sqrt(mass / (mass.sum(axis=2, keepdims=True) + 1e-9))


def wobble(signature: Signature, layout: Layout, directions: NDArray[np.complex64]) -> NDArray[np.float32]:
    """(POINTS,): the log of how far the direction strays from its running mean near each point."""
    on = signature.skeleton

    def along(values: np.ndarray, reach: float) -> np.ndarray:
        layer = np.zeros(on.shape, np.float32)
        layer[on] = values
        side = 2 * round(1.7 * reach * layout.size) + 1
        return cv2.blur(layer, (side, side))

    smooth = along(directions.real, TREMOR)[on] + 1j * along(directions.imag, TREMOR)[on]
    clear = np.abs(directions) ** 4  # crossings and ends say nothing about the line
    x, y = layout.pixels.astype(np.intp).T
    stray = along(clear * np.abs(np.angle(directions * smooth.conj())), 2 * TREMOR)[y, x]
    return np.log(stray / (along(clear, 2 * TREMOR)[y, x] + 1e-6) + 0.03).astype(np.float32)
