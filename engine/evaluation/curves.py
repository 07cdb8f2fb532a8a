"""The scores of a set of checks as histograms, and as ROC and DET curves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from .metrics import error_curve
from .protocol import Check

BINS = 24  # judgement: readable for a few dozen checks and for thousands
LEAST_RATE = 0.001  # the edge of a DET plot, which stands for anything less: a rate of 0 lies infinitely far out


@dataclass(frozen=True, eq=False)
class Histograms:
    """On the same bins for every kind of check."""

    centres: NDArray[np.float64]
    shares: dict[str, NDArray[np.float64]]  # by kind; each adds up to 1


@dataclass(frozen=True, eq=False)
class Curve:
    """Genuine signatures against one kind of impostor, at each threshold from the lowest."""

    far: NDArray[np.float64]
    frr: NDArray[np.float64]

    @property
    def accepted(self) -> NDArray[np.float64]:
        """The share of genuine signatures, which a ROC curve sets against `far`."""
        return 1 - self.frr


def histograms(checks: Sequence[Check]) -> Histograms:
    """No bin straddles the threshold: each holds scores from its lower edge on, and 0 is an edge."""
    checks = [check for check in checks if check.status != "refused"]
    scores = np.array([check.score for check in checks])
    width = float(np.ptp(np.append(scores, 0))) / BINS or 1.0
    first, last = int(scores.min() // width), int(scores.max() // width)
    shares = {
        kind: np.bincount((own // width).astype(int) - first, minlength=last - first + 1) / len(own)
        for kind, own in _scores(checks, "score").items()
    }
    return Histograms((np.arange(first, last + 1) + 0.5) * width, shares)


def curves(checks: Sequence[Check]) -> dict[str, Curve]:
    """For each kind of impostor that was checked; none without a genuine check."""
    scores = _scores(checks, "rank")
    genuine = scores.pop("genuine", None)
    return {} if genuine is None else {kind: Curve(*error_curve(genuine, own)) for kind, own in scores.items()}


def deviates(rates: ArrayLike) -> NDArray[np.float64]:
    """The DET plot's scale (Martin and others, 1997), on which normally distributed scores give a straight line."""
    return ndtri(np.clip(rates, LEAST_RATE, 1 - LEAST_RATE))


def _scores(checks: Sequence[Check], measure: str) -> dict[str, NDArray[np.float64]]:
    kinds = sorted({check.kind for check in checks})
    return {kind: np.array([getattr(check, measure) for check in checks if check.kind == kind]) for kind in kinds}
