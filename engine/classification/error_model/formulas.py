"""The equations of thesis 3.7 and 3.8, for numbers or for arrays that broadcast. Callers check the arguments.

Rates are fractions. For one test, `frr` is the thesis's α and `far` its β.
"""

from dataclasses import dataclass
from typing import Generic

import numpy as np
from scipy.special import betainc, expit, stdtr
from typing_extensions import TypeVar

Values = float | np.ndarray
Rate = TypeVar("Rate", float, np.ndarray, default=float)


@dataclass(frozen=True)
class ErrorRates(Generic[Rate]):
    """Fractions from 0 to 1."""

    far: Rate  # of forgeries, accepted
    frr: Rate  # of genuine signatures, rejected

    @property
    def aer(self) -> Rate:
        """The average of the two."""
        return (self.far + self.frr) / 2


Rates = ErrorRates[np.ndarray]


def best_threshold(q: Values, n: Values) -> np.ndarray:
    """w, by equation 3.18, divided through by q² so that nothing cancels near q = 1."""
    log_q = np.log(q)
    return np.sqrt(np.expm1(2 * log_q / n) / -np.expm1((2 / n - 2) * log_q) * (n - 1 / n))


def scale(n: Values) -> np.ndarray:
    """Of the Student distribution that a new genuine value follows, in sample standard deviations (3.17)."""
    return np.sqrt(np.add(1, 1 / n))


def one_test(q: Values, n: Values, w: Values | None = None) -> Rates:
    """Equations 3.19 and 3.20. `w` is the best threshold unless given."""
    t = (best_threshold(q, n) if w is None else w) / scale(n)
    return ErrorRates(far=1 - 2 * stdtr(n - 1, -t / q), frr=2 * stdtr(n - 1, -t))


def outcome_weights(test: Rates) -> tuple[np.ndarray, np.ndarray]:
    """The factors of a pass and of a failure in equation 3.32, as log10 of genuine over forged."""
    return np.log10((1 - test.frr) / test.far), np.log10(test.frr / (1 - test.far))


def forgery_probability(test: Rates, k: Values, rejected: Values) -> np.ndarray:
    """Equation 3.33."""
    passed, failed = outcome_weights(test)
    return expit(-np.log(10) * ((k - rejected) * passed + rejected * failed))


def break_even(test: Rates, k: Values) -> np.ndarray:
    """l, by equation 3.35."""
    passed, failed = outcome_weights(test)
    return k * passed / (passed - failed)


def failures_allowed(test: Rates, k: Values) -> np.ndarray:
    """⌊l⌋. With two references α equals β, so l is exactly k / 2, and rounding must not settle that tie."""
    return np.floor(break_even(test, k) + 1e-9)


def all_tests(test: Rates, k: Values, *, expected: Rates | None = None) -> Rates:
    """Equations 3.40 and 3.41. The failures allowed are those that suit `expected`, if that differs from `test`."""
    allowed = failures_allowed(expected or test, k)
    # The tails of a binomial distribution are incomplete beta functions.
    return ErrorRates(far=betainc(k - allowed, allowed + 1, test.far), frr=betainc(allowed + 1, k - allowed, test.frr))
