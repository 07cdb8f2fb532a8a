"""Where on the questioned signature the differences lie."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .comparison import FORM
from .likeness import unlikeness
from .style import Compared, point_differences


@dataclass(frozen=True, eq=False)
class Departures:
    points: NDArray[np.float32]  # (count, 2): x, y in the questioned signature's frame, spread along its strokes
    excess: NDArray[np.float32]  # (count,): up to 0 as close as the references are to each other, from 1 far outside
    partners: NDArray[np.float32]  # (references, count, 2): each point's counterpart, in that reference's frame
    nearest: tuple[int, ...]  # the indices of the references, from the most alike to the least

    @property
    def degree(self) -> NDArray[np.float32]:
        """`excess`, kept between 0 and 1."""
        return self.excess.clip(0, 1)


def departures(compared: Compared) -> Departures:
    style, comparisons = compared.style, compared.comparisons
    low, high = map(float, style.usual or compared.model.limits["usual"])  # with one reference, a typical signer's
    pairs = zip(style.references, comparisons, strict=True)
    return Departures(
        points=compared.questioned.layout.pixels,
        excess=(point_differences(comparisons)[:, FORM] - low) / np.float32(max(high - low, 1e-6)),
        partners=np.array([reference.layout.pixels[pair.partners[0]] for reference, pair in pairs]),
        nearest=tuple(np.argsort([unlikeness(pair) for pair in comparisons]).tolist()),
    )
