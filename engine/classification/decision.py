"""What every classifier returns."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Verdict = Literal["match", "no_match", "inconclusive"]


@dataclass(frozen=True)
class Evidence:
    """One named part of a score, in log10 units: above 0 it speaks for the signer, below 0 for an imitator."""

    name: str  # in a lay person's words, such as "Stroke shapes"
    meaning: str  # one plain sentence on what was compared
    log10_lr: float


@dataclass(frozen=True, eq=False)
class Departures:
    """Where the questioned signature departs from the references."""

    points: NDArray[np.float32]  # (count, 2): x, y in the questioned signature's frame, spread along its strokes
    degree: NDArray[np.float32]  # (count,): 0 as close as the references are to each other, 1 far outside that


@dataclass(frozen=True)
class Decision:
    """The parts of `evidence` add up to `score`; `log10_lr` is `score` capped at what validation supports."""

    verdict: Verdict
    score: float
    log10_lr: float
    evidence: tuple[Evidence, ...]
    notes: tuple[str, ...] = ()


def verdict_of(log10_lr: float, *, no_match: float, match: float) -> Verdict:
    """`no_match` and `match` are the lower and the upper end of the inconclusive band."""
    if log10_lr >= match:
        return "match"
    return "no_match" if log10_lr <= no_match else "inconclusive"
