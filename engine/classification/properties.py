"""Each property of each common feature, tested against the signer's own interval (thesis 3.7)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from ..features.extract import PROPERTIES
from ..features.feature import RATIO, TYPICAL_Q, Feature, Property
from ..features.geometry import circular_mean, wrap
from ..matching.common import MatchedFeature
from ..model import SHIPPED, Model
from .error_model import threshold

DECISIVE = {  # the ten properties of thesis 3.8.3, chosen there as nearly independent
    "signature": ("aspect ratio", "moment axis angle"),
    "baseline 1": ("angle", "length"),
    "baseline 2": ("angle", "length"),
    "loop 1": ("perimeter", "moment axis angle"),
    "loop 2": ("perimeter", "moment axis angle"),
}

MEASURED_Q = "q.json"  # for properties that the thesis gives no q; by training/features.py

_threshold = cache(threshold)  # every questioned signature asks for the same few


@dataclass(frozen=True)
class PropertyTest:
    """One row of the feature table. None stands for what could not be measured."""

    feature: str  # such as "signature", "baseline 1" or "loop 2"
    property: str  # such as "aspect ratio"
    unit: str  # "degrees", "radii", "square radii", or "" for a ratio or a count
    references: tuple[float | None, ...]  # in the order of the references; None where one lacks the feature
    mean: float
    spread: float | None  # sample standard deviation, no less than the unit's least; None with one reference
    interval: tuple[float, float] | None  # accepted values; None with one reference
    value: float | None  # None where the questioned signature lacks the feature
    deviation: float | None  # (value − mean) / spread
    passed: bool | None  # False for a missing feature; None with one reference
    decisive: bool  # whether the `statistical` method counts this row
    q: float = TYPICAL_Q  # the spread of forgeries over that of genuine signatures, which sets the interval


def property_tests(matched: Sequence[MatchedFeature], model: Model = SHIPPED) -> tuple[PropertyTest, ...]:
    """A row for each property of each common feature.

    Angles are given within 90 degrees of their mean, so that values and interval compare as plain numbers.
    """
    rows = []
    for feature in matched:
        example = next(filter(None, feature.references))
        rows += [_test(feature, name, property_of(example, name, model)) for name in example.properties]
    return tuple(rows)


def property_of(feature: Feature, name: str, model: Model = SHIPPED) -> Property:
    """The unit and the q of one of a feature's properties."""
    return feature.declared.get(name) or _built_in(feature.kind, name, model)


@cache
def _built_in(kind: str, name: str, model: Model) -> Property:
    """A property that nobody has declared is a plain number, of the thesis's typical q."""
    known = PROPERTIES.get(kind, {}).get(name, Property(RATIO))
    return replace(known, q=model.table(MEASURED_Q).get(kind, {}).get(name, known.q))


def _test(feature: MatchedFeature, name: str, known: Property) -> PropertyTest:
    *references, value = (
        float(found.properties[name]) if found and name in found.properties else None
        for found in (*feature.references, feature.questioned)
    )
    sample = [each for each in references if each is not None]
    if period := known.unit.period:
        mean = circular_mean(sample, period)
        *references, value = (
            None if angle is None else mean + wrap(angle - mean, period) for angle in (*references, value)
        )
        sample = [each for each in references if each is not None]
    else:
        mean = sum(sample) / len(sample)

    spread = interval = deviation = passed = None
    if (n := len(sample)) > 1:
        spread = max(math.dist(sample, [mean] * n) / math.sqrt(n - 1), known.unit.least_spread)
        reach = _threshold(known.q, n) * spread
        interval = (mean - reach, mean + reach)
        deviation = None if value is None else (value - mean) / spread
        passed = value is not None and interval[0] <= value <= interval[1]
    return PropertyTest(
        feature=feature.name,
        property=name,
        unit=known.unit.name,
        references=tuple(references),
        mean=mean,
        spread=spread,
        interval=interval,
        value=value,
        deviation=deviation,
        passed=passed,
        decisive=name in DECISIVE.get(feature.name, ()),
        q=known.q,
    )
