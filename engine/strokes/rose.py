"""The strokes in polar coordinates, where turning a signature only shifts an array."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import Signature
from .directions import BINS, direction_shares, stroke_directions

SECTORS = 120
RINGS = 8
RING_WIDTH = 0.25  # RMS radii
BLUR = (2.5, 0.7)  # sectors and rings; judgement: about as much as a stroke moves between two signings


@once
def rose_of(signature: Signature) -> NDArray[np.float32]:
    """(SECTORS, RINGS × BINS), unit length: the line in each cell, by its direction relative to the radius."""
    places = points_of(signature).view(np.complex64).ravel()
    places = (places - places.mean()) / places.std()
    bearing = np.angle(places)
    shares = direction_shares(stroke_directions(signature) * np.exp(-2j * bearing))
    sector = np.rint(bearing * SECTORS / (2 * np.pi)).astype(np.intp) % SECTORS
    ring = np.minimum(np.abs(places) / RING_WIDTH, RINGS - 1).astype(np.intp)
    cells = (sector * RINGS + ring)[:, None] * BINS + np.arange(BINS)
    mass = np.bincount(cells.ravel(), shares.ravel(), SECTORS * RINGS * BINS).reshape(SECTORS, RINGS, BINS)
    mass = gaussian_filter(mass, BLUR, mode=("wrap", "nearest"), axes=(0, 1))
    return np.sqrt(mass / mass.sum()).reshape(SECTORS, -1).astype(np.float32)
