"""Strokes, their endpoints and their junctions, and how many there are (thesis 6.1.2)."""

import cmath
import math

import numpy as np

from ...preprocessing.cache import once
from ...preprocessing.signature import Signature
from ..feature import AXIS, BEARING, COUNT, DEGREES, RADII, RATIO, Feature, Property
from ..geometry import origin_of, outline_of
from .line import endings_of, line_of
from .tracing import trace
from .whole import rectangle_of

MOST = 16  # of each kind; judgement: those that come later seldom recur, and it bounds the time
# What may change before it is another feature; judgement.
REACH = 0.5  # radii of movement: a letter or two
GROWTH = 1.0  # natural logarithm of the factor on a stroke's length
SWING = 1.5  # the chord between two unit directions: about 100 degrees for an end, 50 for a stroke's axis
ARMS, OPENING = 3, 180.0  # of a junction: its arms, and degrees of its sharpest angle
RING = 0.06 * np.exp(1j * np.linspace(0, math.tau, 13))  # radii; what is drawn round a junction

PROPERTIES = {
    "structure": {
        "stroke count": Property(COUNT),
        "endpoint count": Property(COUNT),
        "junction count": Property(COUNT),
        "line length": Property(RADII),
    },
    "stroke": {
        "centre x": Property(RADII),
        "centre y": Property(RADII),
        "length": Property(RADII),
        "angle": Property(AXIS),
        "straightness": Property(RATIO),
        "intensity": Property(RATIO),
        "waver": Property(DEGREES),
    },
    "endpoint": {"x": Property(RADII), "y": Property(RADII), "direction": Property(BEARING), "taper": Property(RATIO)},
    "junction": {
        "x": Property(RADII),
        "y": Property(RADII),
        "arms": Property(COUNT),
        "sharpest angle": Property(DEGREES),
    },
}


@once
def find_structure(signature: Signature) -> list[Feature]:
    tracing = trace(signature)
    properties = {
        "stroke count": float(len(tracing.spans)),
        "endpoint count": float(tracing.tips.sum()),
        "junction count": float(len(tracing.junctions)),
        "line length": float(line_of(signature).length.sum()),
    }
    return [Feature("structure", properties, rectangle_of(signature))]


@once
def find_strokes(signature: Signature) -> list[Feature]:
    """The longest first. A stroke's angle is that of its moment axis, which a closed stroke has too."""
    tracing, line, origin = trace(signature), line_of(signature), origin_of(signature)
    sizes = tracing.spans[:, 1] - tracing.spans[:, 0] + 1
    lengths, centres = tracing.sums(line.length), tracing.sums(tracing.places) / sizes
    offsets = tracing.places - np.repeat(centres, sizes)
    # The argument is twice the axis's angle. The modulus is 1 for a straight stroke, and 0 for a round one.
    axes = tracing.sums(offsets * offsets) / tracing.sums(offsets.real**2 + offsets.imag**2)
    chords = np.abs(np.diff(tracing.places[tracing.spans])).ravel() / origin.radius
    intensities = tracing.sums(line.intensity) / sizes
    wavers = tracing.sums(line.waver * line.clarity) / tracing.sums(line.clarity)
    strokes = []
    for i in np.argsort(-lengths, kind="stable")[:MOST].tolist():
        (first, last), centre, axis, length = tracing.spans[i], centres.item(i), axes.item(i), lengths.item(i)
        x, y = origin.place(centre.real, centre.imag)
        properties = {
            "centre x": x,
            "centre y": y,
            "length": length,
            "angle": -math.degrees(cmath.phase(axis)) / 2,
            "straightness": chords.item(i) / length,
            "intensity": intensities.item(i),
            "waver": wavers.item(i),
        }
        key = (x / REACH, y / REACH, math.log(length) / GROWTH, axis.real / SWING, axis.imag / SWING)
        strokes.append(Feature("stroke", properties, outline_of(tracing.places[first : last + 1]), key))
    return strokes


@once
def find_endpoints(signature: Signature) -> list[Feature]:
    """Those of longer strokes first. The direction points out of the stroke, from −180 to 180 degrees."""
    origin, endpoints = origin_of(signature), []
    for ending in endings_of(signature)[:MOST]:
        tip = ending.tail.item(0)
        x, y = origin.place(tip.real, tip.imag)
        direction = -cmath.phase(tip - ending.tail.item(-1))
        properties = {"x": x, "y": y, "direction": math.degrees(direction), "taper": ending.taper}
        key = (x / REACH, y / REACH, math.cos(direction) / SWING, math.sin(direction) / SWING)
        endpoints.append(Feature("endpoint", properties, outline_of(ending.tail), key))
    return endpoints


@once
def find_junctions(signature: Signature) -> list[Feature]:
    """Crossings before forks, and the most open first: a glancing contact comes and goes between signings."""
    origin, junctions = origin_of(signature), []
    ring = origin.radius * RING
    for junction in sorted(trace(signature).junctions, key=lambda each: (each.arms != 4, -each.sharpest))[:MOST]:
        x, y = origin.place(junction.place.real, junction.place.imag)
        properties = {"x": x, "y": y, "arms": float(junction.arms), "sharpest angle": junction.sharpest}
        key = (x / REACH, y / REACH, junction.arms / ARMS, junction.sharpest / OPENING)
        junctions.append(Feature("junction", properties, outline_of(junction.place + ring), key))
    return junctions
