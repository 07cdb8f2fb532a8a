"""The thesis's terms (3.2): a feature is a part of a signature, and a property is a number that describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Unit:
    """What a property is counted in."""

    name: str
    least_spread: float  # stands in for a smaller spread: equal references do not make a signer perfectly steady
    period: float | None = None  # values this far apart are the same value


# The least spreads are about what one pixel of the frame changes; a count's is that of rounding, 1/√12.
RADII = Unit("radii", 0.005)
SQUARE_RADII = Unit("square radii", 0.0005)
AXIS = Unit("degrees", 0.25, period=180.0)
BEARING = Unit("degrees", 0.25, period=360.0)
DEGREES = Unit("degrees", 0.1)  # a mean of many angles, or one between two lines
RATIO = Unit("", 0.005)
COUNT = Unit("", 0.29)

TYPICAL_Q = 1.57  # the mean over the thesis's Tables 3.1 to 3.3, for a property that they do not list


@dataclass(frozen=True)
class Property:
    """What is known of a property before any signature is seen."""

    unit: Unit
    q: float = TYPICAL_Q  # the spread of forgeries over the spread of genuine signatures (thesis 3.5)


ANYWHERE = (0.0,)  # the key of a feature of which a signature has one at most


@dataclass(frozen=True, eq=False)
class Feature:
    """One part of a signature, such as a loop, or one aspect of the whole, such as its tremor."""

    kind: str  # such as "signature", "baseline" or "loop"; only features of one kind are matched with each other
    properties: Mapping[str, float]
    # (count, 2): x, y in the signature's frame; a polyline that draws the feature, or else the bounding rectangle
    outline: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 2), np.float32))
    key: tuple[float, ...] = ANYWHERE  # place and shape, scaled so that features 1 or more apart are never paired
    declared: Mapping[str, Property] = field(default_factory=dict)  # the unit and q of a user's own properties
