"""The signature's own coordinates, and the arithmetic of angles."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import Signature


@dataclass(frozen=True)
class Origin:
    """The centroid and the RMS radius of the strokes, in pixels of the frame."""

    x: float
    y: float
    radius: float

    def place(self, x: float, y: float) -> tuple[float, float]:
        """A pixel's position in radii, to the right of the centroid and above it."""
        return (x - self.x) / self.radius, (self.y - y) / self.radius


@once
def origin_of(signature: Signature) -> Origin:
    points = points_of(signature)
    x, y = points.mean(axis=0, dtype=float).tolist()
    return Origin(x, y, math.sqrt(points.var(axis=0, dtype=float).sum()))


def outline_of(places: np.ndarray) -> NDArray[np.float32]:
    """Places given as x + iy, as (count, 2)."""
    return places.astype(np.complex64).view(np.float32).reshape(-1, 2)


def fitted_line(x: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The slope of the regression line of y on x, and its height at each x."""
    across = x - x.mean()
    slope = float(across @ y / (across @ across))
    return slope, y.mean() + slope * across


def axis_angle(dx: float, dy: float) -> float:
    """The angle of a line along (dx, dy) in the frame: degrees anticlockwise from the horizontal, −90 to 90."""
    return wrap(math.degrees(math.atan2(-dy, dx)), 180.0)


def moment_axis(moments: dict[str, float]) -> float:
    """The angle of the axis of least inertia, from central moments under OpenCV's names."""
    turn = math.atan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2
    return axis_angle(math.cos(turn), math.sin(turn))


def wrap(angle: float, period: float) -> float:
    """The same angle, within half a period of 0."""
    return math.remainder(angle, period)


def circular_mean(angles: list[float], period: float) -> float:
    """The direction of the sum of unit vectors, so that axes at 89 and −89 degrees average to 90 and not to 0."""
    rate = math.tau / period
    return math.atan2(sum(math.sin(rate * a) for a in angles), sum(math.cos(rate * a) for a in angles)) / rate
