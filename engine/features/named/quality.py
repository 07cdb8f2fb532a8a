"""The line over the whole signature: its intensity, its endings and its tremor (thesis 6.1.2)."""

import numpy as np
from numpy.typing import NDArray

from ...preprocessing.cache import once
from ...preprocessing.signature import Signature
from ...strokes.directions import stroke_directions
from ..feature import DEGREES, RATIO, Feature, Property
from ..geometry import origin_of, outline_of
from .line import endings_of, line_of
from .tracing import trace

TAPERED = 0.25  # of the ink lost at the tip; judgement: a blunt end's rounding and grain stay below it
SHAKY = 5.0  # degrees of waver; judgement: the pixel grid alone stays below it
STRETCH = 0.15  # radii either way that are drawn round the heaviest or the shakiest place

PROPERTIES = {
    "intensity": {
        "upright over level": Property(RATIO),
        "right over left": Property(RATIO),
        "top over bottom": Property(RATIO),
    },
    "endings": {"mean taper": Property(RATIO), "tapered share": Property(RATIO)},
    "tremor": {"waver": Property(DEGREES), "shaky share": Property(RATIO)},
}


@once
def find_intensity(signature: Signature) -> list[Feature]:
    """Which strokes are the heavier, each as a covariance with the ink's rank. The outline is the heaviest stretch."""
    tracing, origin, ranks = trace(signature), origin_of(signature), line_of(signature).intensity
    if not len(ranks):
        return []
    weights = (ranks - ranks.mean()) / len(ranks)
    offset = complex(weights @ tracing.places) / origin.radius
    properties = {
        "upright over level": -float(weights @ stroke_directions(signature).real[tracing.pixels]),
        "right over left": offset.real,
        "top over bottom": -offset.imag,
    }
    return [Feature("intensity", properties, _peak(signature, ranks))]


@once
def find_endings(signature: Signature) -> list[Feature]:
    """A pen that lands or lifts in flight tapers; one that stops is blunt. The outline is the most tapered end."""
    if not (endings := endings_of(signature)):
        return []
    tapers = np.array([ending.taper for ending in endings])
    properties = {"mean taper": float(tapers.mean()), "tapered share": float(np.mean(tapers > TAPERED))}
    return [Feature("endings", properties, outline_of(endings[tapers.argmax()].tail))]


@once
def find_tremor(signature: Signature) -> list[Feature]:
    """The outline is the shakiest stretch."""
    line = line_of(signature)
    if not len(line.waver):
        return []
    weights = line.clarity / line.clarity.sum()
    properties = {"waver": float(weights @ line.waver), "shaky share": float(weights @ (line.waver > SHAKY))}
    return [Feature("tremor", properties, _peak(signature, line.waver * line.clarity))]


def _peak(signature: Signature, values: np.ndarray) -> NDArray[np.float32]:
    """The stretch of one stroke round the place where the values, one for each traced pixel, are highest."""
    tracing, reach = trace(signature), round(STRETCH * origin_of(signature).radius)
    at = np.convolve(values, np.ones(min(2 * reach + 1, len(values))), "same").argmax()
    first, last = tracing.spans[np.searchsorted(tracing.spans[:, 1], at)]
    return outline_of(tracing.places[max(at - reach, first) : min(at + reach, last) + 1])
