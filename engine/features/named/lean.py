"""How the strokes slope, and how the signature as a whole rises (thesis 6.1.2)."""

import cmath
import math

import numpy as np

from ...preprocessing.cache import once, points_of
from ...preprocessing.signature import Signature
from ...strokes.directions import stroke_directions
from ..feature import AXIS, RATIO, Feature, Property
from ..geometry import axis_angle, origin_of, outline_of

SHARES = ("level share", "rising share", "upright share", "falling share")  # each within 22.5° of 0, 45, 90 and 135

PROPERTIES = {
    "slopes": {"slant": Property(AXIS)} | dict.fromkeys(SHARES, Property(RATIO)),
    "angle": {"angle": Property(AXIS)},
}


@once
def find_slopes(signature: Signature) -> list[Feature]:
    """The slant is the strokes' mean direction, in which steep ones count most. The outline is a line at it."""
    doubled, origin = stroke_directions(signature).conj(), origin_of(signature)
    clarity = np.abs(doubled)
    slant = cmath.phase(((clarity - doubled.real) * doubled).sum()) / 2
    sums = np.bincount(np.rint(np.angle(doubled) / (math.pi / 2)).astype(np.intp) % 4, clarity, 4)
    shares = (sums / (sums.sum() + 1e-9)).tolist()
    properties = {"slant": math.degrees(slant), **dict(zip(SHARES, shares, strict=True))}
    half = cmath.rect(min(origin.radius / 2, origin.x, origin.y), -slant)
    return [Feature("slopes", properties, outline_of(complex(origin.x, origin.y) + np.array([-half, half])))]


@once
def find_angle(signature: Signature) -> list[Feature]:
    """The line from the centroid of the strokes left of the centre to that of the strokes right of it."""
    places = points_of(signature).view(np.complex64).ravel()
    on_left = places.real < origin_of(signature).x
    if on_left.all() or not on_left.any():
        return []
    left, right = complex(places[on_left].mean()), complex(places[~on_left].mean())
    angle = axis_angle(right.real - left.real, right.imag - left.imag)
    return [Feature("angle", {"angle": angle}, outline_of(np.array([left, right])))]
