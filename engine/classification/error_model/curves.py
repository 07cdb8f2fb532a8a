"""The error model over whole ranges of a parameter: what the thesis plots in chapters 3 and 4."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from . import best_test, checked_k, checked_n, checked_q, formulas
from .formulas import Rates


def error_grid(qs: Sequence[float], ns: Sequence[int], ks: Sequence[int]) -> Rates:
    """`predicted_error` for every combination, as arrays of shape (qs, ns, ks)."""
    q, n, k = np.ix_(list(map(checked_q, qs)), list(map(checked_n, ns)), list(map(checked_k, ks)))
    return formulas.all_tests(formulas.one_test(q, n), k)


def densities(q: float, n: int, deviations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of a genuine and of a forged value, at that many sample standard deviations from the references' mean (3.17)."""
    scale = formulas.scale(checked_n(n))
    return stats.t.pdf(deviations, n - 1, scale=scale), stats.t.pdf(deviations, n - 1, scale=checked_q(q) * scale)


def error_by_threshold(q: float, n: int, k: int, ws: np.ndarray) -> Rates:
    """At each half-width in `ws`, all above 0, with as many failures allowed as suits it (Figure 4.5)."""
    return formulas.all_tests(formulas.one_test(checked_q(q), checked_n(n), ws), checked_k(k))


@dataclass(frozen=True, eq=False)
class Rejections:
    """Each array has an entry for every number of rejected properties, from 0 to k (Figure 3.8)."""

    posterior: np.ndarray  # the probability of a forgery, from even odds
    of_genuine: np.ndarray  # the share of genuine signatures with that many rejected
    of_forged: np.ndarray
    allowed: int  # the most with which a signature is accepted

    def most_for_genuine(self, certainty: float) -> int | None:
        """The most that leave a signature genuine with that probability. None if even none rejected does not."""
        return max(np.flatnonzero(1 - self.posterior >= certainty).tolist(), default=None)

    def fewest_for_forged(self, certainty: float) -> int | None:
        """The fewest that make it forged with that probability. None if even all rejected does not."""
        return min(np.flatnonzero(self.posterior >= certainty).tolist(), default=None)


def rejections(q: float, n: int, k: int) -> Rejections:
    test, counts = best_test(q, n), np.arange(checked_k(k) + 1)
    return Rejections(
        posterior=formulas.forgery_probability(test, k, counts),
        of_genuine=stats.binom.pmf(counts, k, test.frr),
        of_forged=stats.binom.pmf(counts, k, 1 - test.far),
        allowed=int(formulas.failures_allowed(test, k)),
    )
