"""The Scanning Circle Algorithm (thesis, 5.1.2): strokes as control points, straight from the shades of the ink."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..signature import Signature
from ..skeletons import drawn
from .circle import sheet_of
from .junctions import strokes_in
from .walk import trace


def control_points(
    ink: NDArray[np.float32], mask: NDArray[np.bool_], *, adaptive: bool = True
) -> list[NDArray[np.float64]]:
    """The strokes, each (count, 2): x and y in pixels, in order along it, though which end came first is unknown.

    A dot has one point, and a closed stroke ends where it starts. Unless `adaptive`, the radius is constant.
    """
    sheet = sheet_of(ink, mask)
    strokes = strokes_in(trace(sheet, adaptive=adaptive), sheet)
    return [np.column_stack([np.real(stroke), np.imag(stroke)]) - 1 for stroke in strokes]  # less the sheet's border


def circle_skeleton(ink: NDArray[np.float32], mask: NDArray[np.bool_], *, adaptive: bool = True) -> NDArray[np.bool_]:
    return drawn(control_points(ink, mask, adaptive=adaptive), mask.shape)


def scanned(signature: Signature) -> Signature:
    """With the strokes' lines for its skeleton."""
    return replace(signature, skeleton=circle_skeleton(signature.ink, signature.mask), thin=circle_skeleton)
