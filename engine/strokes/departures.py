"""Where on the questioned signature the evidence lies."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .fusion import calibration_of, measured, shares_of, weighed
from .likeness import unlikeness
from .style import Compared


@dataclass(frozen=True, eq=False)
class Departures:
    points: NDArray[np.float32]  # (count, 2): x, y in the questioned signature's frame, spread along its strokes
    shares: NDArray[np.float64]  # (count,): log10 ratios that add up to the default method's score
    partners: NDArray[np.float32]  # (references, count, 2): each point's counterpart, in that reference's frame
    nearest: tuple[int, ...]  # the indices of the references, from the most alike to the least


def departures(compared: Compared) -> Departures:
    pairs = zip(compared.style.references, compared.comparisons, strict=True)
    return Departures(
        points=compared.questioned.layout.pixels,
        shares=shares_of(compared, weighed(calibration_of(compared.model), measured(compared))),
        partners=np.array([reference.layout.pixels[pair.partners[0]] for reference, pair in pairs]),
        nearest=tuple(np.argsort([unlikeness(pair) for pair in compared.comparisons]).tolist()),
    )
