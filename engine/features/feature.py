"""The thesis's terms (3.2): a feature is a part of a signature, and a property is a number that describes it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Feature:
    """One baseline, one loop, or the signature as a whole."""

    kind: str  # "signature", "baseline" or "loop"
    properties: Mapping[str, float]
    outline: NDArray[np.float32]  # (count, 2): x, y in the signature's frame; a polyline that draws the feature
