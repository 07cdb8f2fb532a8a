"""The thesis's model of its own errors (3.7, 3.8).

A property is normal in genuine signatures, and normal with the same mean and `q` times the spread in forgeries.
Mean and spread are estimated from `n` references, and `k` independent properties are tested. Rates are fractions.
"""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from scipy.special import betainc, expit, stdtr

from ..errors import InputError

LARGEST = 10**6  # for q, n and k; judgement: far beyond any signature, and well within floating point
NEAREST_Q = 1 + 1e-9  # closer to 1, the two distributions differ by less than the rounding


@dataclass(frozen=True)
class ErrorRates:
    """Fractions from 0 to 1."""

    far: float  # of forgeries, accepted
    frr: float  # of genuine signatures, rejected

    @property
    def aer(self) -> float:
        """The average of the two."""
        return (self.far + self.frr) / 2


def threshold(q: float, n: int) -> float:
    """w: the half-width of the accepted interval that errs least, in sample standard deviations (equation 3.18)."""
    log_q = math.log(_quality(q))
    _check_count("n", n, least=2, meaning="references")
    # Divided through by q², so that nothing cancels near q = 1.
    return math.sqrt(math.expm1(2 * log_q / n) / -math.expm1((2 / n - 2) * log_q) * (n - 1 / n))


def property_error(q: float, n: int, *, w: float | None = None) -> ErrorRates:
    """The errors of one test: `frr` is α and `far` is β (3.19, 3.20). `w` is the best threshold unless given.

    α is exact. β scales the error of the sample mean by q too, so the true rate is somewhat higher at small n.
    """
    best = threshold(q, n)
    if w is not None and not (isinstance(w, Real) and w >= 0):
        raise InputError(f"w: is {w!r}. Give the half-width of the interval, 0 or more standard deviations.")
    t = (best if w is None else w) / math.sqrt(1 + 1 / n)
    return ErrorRates(far=1 - 2 * float(stdtr(n - 1, -t / _quality(q))), frr=2 * float(stdtr(n - 1, -t)))


def outcome_log10_lr(q: float, n: int, *, passed: bool) -> float:
    """One test's factor in equation 3.32, as log10 of genuine over forged: above 0 for a pass, below for a failure."""
    error = property_error(q, n)
    return math.log10((1 - error.frr) / error.far if passed else error.frr / (1 - error.far))


def posterior(q: float, n: int, k: int, rejected: int) -> float:
    """The probability of a forgery when `rejected` of `k` properties fail, from even odds (equation 3.33)."""
    _check_count("k", k, least=1, meaning="properties")
    _check_count("rejected", rejected, least=0, most=k, meaning="rejected properties")
    support = (k - rejected) * outcome_log10_lr(q, n, passed=True) + rejected * outcome_log10_lr(q, n, passed=False)
    return float(expit(-support * math.log(10)))


def rejection_count(q: float, n: int, k: int) -> float:
    """l: a signature is more likely forged than genuine when more than this many properties fail (equation 3.35)."""
    _check_count("k", k, least=1, meaning="properties")
    gain = outcome_log10_lr(q, n, passed=True)
    return k * gain / (gain - outcome_log10_lr(q, n, passed=False))


def predicted_error(q: float, n: int, k: int) -> ErrorRates:
    """The lowest error of a verifier with `n` references and `k` independent properties (3.39 to 3.42).

    `q` is the spread of forgeries over that of genuine signatures. The result has `far`, `frr` and `aer`, as fractions.
    Raises InputError unless q is above 1, n is a whole number from 2, and k is a whole number from 1.
    """
    allowed, error = math.floor(rejection_count(q, n, k)), property_error(q, n)
    # The tails of a binomial distribution are incomplete beta functions.
    return ErrorRates(
        far=float(betainc(k - allowed, allowed + 1, error.far)), frr=float(betainc(allowed + 1, k - allowed, error.frr))
    )


def _quality(q: float) -> float:
    if not (isinstance(q, Real) and q > 1 and q <= LARGEST):
        raise InputError(
            f"q: is {q!r}. Give how many times more forgeries vary than genuine signatures: above 1, up to {LARGEST}."
        )
    return max(float(q), NEAREST_Q)


def _check_count(name: str, value: int, *, least: int, most: int = LARGEST, meaning: str) -> None:
    if isinstance(value, bool) or not (isinstance(value, Integral) and least <= value <= most):
        raise InputError(f"{name}: is {value!r}. Give the number of {meaning}, a whole number from {least} to {most}.")
