"""The highest and the lowest stroke in each column (thesis 6.1.2)."""

import numpy as np

from ...preprocessing.cache import once, points_of
from ...preprocessing.signature import Signature
from ..feature import AXIS, RADII, Feature, Property
from ..geometry import Origin, axis_angle, fitted_line, origin_of

DRAWN = 3  # columns to a point of the outline

PROPERTIES = {
    kind: {"height": Property(RADII), "angle": Property(AXIS), "roughness": Property(RADII)}
    for kind in ("upper envelope", "lower envelope")
}


@once
def find_envelopes(signature: Signature) -> list[Feature]:
    """The mean height of each, the angle of its regression line, and its mean distance from that line."""
    x, y = points_of(signature).astype(np.intp).T
    highest, lowest = np.full(x.max() + 1, y.max()), np.full(x.max() + 1, -1)
    np.minimum.at(highest, x, y)
    np.maximum.at(lowest, x, y)
    if len(columns := np.flatnonzero(lowest >= 0)) < 2:
        return []
    both = zip(PROPERTIES, (highest, lowest), strict=True)
    return [_envelope(kind, columns, rows[columns], origin_of(signature)) for kind, rows in both]


def _envelope(kind: str, x: np.ndarray, y: np.ndarray, origin: Origin) -> Feature:
    slope, line = fitted_line(x, y)
    properties = {
        "height": (origin.y - float(y.mean())) / origin.radius,
        "angle": axis_angle(1, slope),
        "roughness": float(np.abs(y - line).mean()) / origin.radius,
    }
    return Feature(kind, properties, np.column_stack([x, y])[::DRAWN].astype(np.float32))
