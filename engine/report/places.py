"""The geometry of the comparing pictures: how one signature lies on another, and where they differ most."""

import numpy as np
from numpy.typing import NDArray

from ..preprocessing.signature import RADIUS
from ..strokes.departures import Departures

# In pixels of a signature's frame; judgement, from looking at the corpora.
REACH = 0.36 * RADIUS  # half the side of a detail: a letter or two
NEAR = 0.12 * RADIUS  # points this close make one place, so that a single odd point does not
MISS = 0.1 * RADIUS  # a point that lands this far from its partner has half the say


def placement(departures: Departures, reference: int) -> NDArray[np.float64]:
    """(2, 3): the map from the questioned signature's frame to that of the reference with this index.

    It only moves, turns and scales: a warp would hide the very differences that the picture is there to show.
    """
    own, other = departures.points @ (1, 1j), departures.partners[reference] @ (1, 1j)
    say = np.ones(len(own))
    for _ in range(4):
        start, end = np.average(own, weights=say), np.average(other, weights=say)
        # Least squares would shrink a signature that fits badly; the ratio of the sizes does not.
        scale = np.sqrt(say @ np.abs(other - end) ** 2 / (say @ np.abs(own - start) ** 2))
        factor = scale.clip(0.7, 1.4) * np.exp(1j * np.angle(say @ ((other - end) * (own - start).conj())))
        shift = end - factor * start
        say = 1 / (1 + np.abs((factor * own + shift - other) / MISS) ** 2)
    return np.array([[factor.real, -factor.imag, shift.real], [factor.imag, factor.real, shift.imag]])


def worst_places(departures: Departures, count: int) -> list[int]:
    """The indices of up to `count` points round which the strokes depart most, worst first and well apart."""
    offsets = departures.points[:, None] - departures.points
    weights = np.exp(-0.5 * np.square(offsets / NEAR).sum(axis=2))
    excess = weights @ departures.excess / (weights.sum(axis=1) + 1)
    chosen: list[int] = []
    for point in np.argsort(-excess).tolist():
        if len(chosen) < count and (np.abs(offsets[point, chosen]).max(axis=1) > 1.6 * REACH).all():
            chosen.append(point)
    return chosen


def counterpart(departures: Departures, point: int, reference: int) -> NDArray[np.float32]:
    """(2,): the same place on a reference. The neighbours decide, as a point that departs has no true partner."""
    centre = departures.points[point]
    near = np.linalg.norm(departures.points - centre, axis=1) < REACH
    return centre + np.median(departures.partners[reference, near] - departures.points[near], axis=0)
