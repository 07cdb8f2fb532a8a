"""Removal of a line that the signer drew under the name. Printed rules are gone before cleaning."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import KDTree

from .editing import edited
from .scanning_circle import control_points
from .signature import Signature, coordinates
from .skeletons import spaced

# All by judgement, from overlays on the corpora.
SLOPE = 0.85  # rise over run, about 40 degrees, that an underline keeps within
STEADY = 2.0  # pen widths over which its slope is smoothed
LONG = 0.4  # share of the signature's width that it spans
STRAIGHT = 0.09  # its spread across itself over its spread along itself, at most
ABOVE = 0.75  # share of the other writing in its columns that lies above it
COVERED = 0.5  # share of its columns with writing above; a tail that trails off to the side has none


def without_underline(signature: Signature) -> Signature:
    """Without its long, level runs of stroke that lie under the writing. Strokes that cross them stay whole."""
    pen, width = signature.pen_width, float(np.ptp(coordinates(signature.mask)[:, 0]))
    lines = [spaced(stroke, 1) for stroke in control_points(signature.ink, signature.mask)]
    runs = [run for line in lines for run in _runs(line, pen)]
    long = [level and _long_and_straight(run, width) for run, level in runs]
    writing = [run for (run, _), is_long in zip(runs, long, strict=True) if not is_long]
    if not writing:
        return signature
    under = [is_long and _lies_under(run, np.vstack(writing)) for (run, _), is_long in zip(runs, long, strict=True)]
    if not any(under):
        return signature
    pixels = coordinates(signature.mask)
    to_line, to_rest = (
        KDTree(np.vstack([run for (run, _), each in zip(runs, under, strict=True) if each == wanted])).query(pixels)[0]
        for wanted in (True, False)
    )
    mask = signature.mask.copy()
    mask[signature.mask] = (to_line > 2 * pen) | (to_rest <= np.maximum(to_line, pen / 2))
    return edited(signature, mask=mask)


def _runs(line: NDArray[np.float64], pen: float) -> list[tuple[NDArray[np.float64], bool]]:
    """The line cut where it starts or ceases to be level, and whether each part is."""
    across, down = np.abs(gaussian_filter1d(np.gradient(line, axis=0), STEADY * pen, axis=0)).T
    level = down < SLOPE * across
    cuts = np.flatnonzero(np.diff(level)) + 1
    return list(zip(np.split(line, cuts), level[np.r_[0, cuts]].tolist(), strict=True))


def _long_and_straight(run: NDArray[np.float64], width: float) -> bool:
    if np.ptp(run[:, 0]) <= LONG * width:
        return False
    along, across = np.linalg.svd(run - run.mean(axis=0), compute_uv=False)
    return bool(across < STRAIGHT * along)


def _lies_under(run: NDArray[np.float64], writing: NDArray[np.float64]) -> bool:
    x, y = run[run[:, 0].argsort()].T
    beside = writing[(writing[:, 0] >= x[0]) & (writing[:, 0] <= x[-1])]
    above = beside[beside[:, 1] < np.interp(beside[:, 0], x, y)]
    return bool(len(above) > ABOVE * len(beside) and len(np.unique(above[:, 0].round())) > COVERED * (x[-1] - x[0]))
