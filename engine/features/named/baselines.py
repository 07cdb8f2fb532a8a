"""The line on which each component of a signature rests (thesis 5.3.2, and the baseline paper's components)."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ...preprocessing.cache import once, points_of
from ...preprocessing.signature import Signature
from ..feature import AXIS, RADII, Feature, Property
from ..geometry import Origin, axis_angle, fitted_line, origin_of
from .morphology import thicken

GAP = 0.1  # radii between centre lines, below which two strokes are neighbours; judgement: less than a space
SHORTEST = 0.05  # radii of width; judgement: a dot or an upright tick has no direction to rest along
MOST = 24  # baselines; judgement: more than a name has, and it bounds the time spent on noise
REACH = 1.5  # radii by which the two ends together may move before it is another baseline; judgement

PROPERTIES = {  # q from Table 3.1
    "start x": Property(RADII, 3.0789),
    "start y": Property(RADII, 1.4792),
    "end x": Property(RADII, 1.6114),
    "end y": Property(RADII, 1.5655),
    "angle": Property(AXIS, 1.6205),
    "length": Property(RADII, 1.5967),
}


@once
def find_baselines(signature: Signature) -> list[Feature]:
    """One baseline for each group of neighbouring strokes, accents included, the widest first."""
    skeleton, origin = signature.skeleton, origin_of(signature)
    count, labels = cv2.connectedComponents(thicken(skeleton, GAP * origin.radius / 2))
    x, y = points_of(signature).astype(int).T
    lowest = np.full((count, skeleton.shape[1]), -1)
    np.maximum.at(lowest, (labels[y, x].astype(int), x), y)
    widths = np.count_nonzero(lowest >= 0, axis=1)
    widest = np.argsort(-widths, kind="stable")[:MOST]
    return [_baseline(lowest[label], origin) for label in widest if widths[label] > SHORTEST * origin.radius + 1]


def _baseline(envelope: NDArray[np.int_], origin: Origin) -> Feature:
    """The regression line through a lower envelope: the lowest y in each column, or −1 where there is no stroke."""
    x = np.flatnonzero(envelope >= 0)
    slope, line = fitted_line(x, envelope[x])
    ends = np.column_stack([x[[0, -1]], line[[0, -1]]])
    start, end = (origin.place(*point) for point in ends.tolist())
    length = math.dist(start, end)
    properties = {
        "start x": start[0],
        "start y": start[1],
        "end x": end[0],
        "end y": end[1],
        "angle": axis_angle(1, slope),
        "length": length,
    }
    key = tuple(coordinate / REACH for coordinate in (*start, *end))
    return Feature("baseline", properties, ends.astype(np.float32), key)
