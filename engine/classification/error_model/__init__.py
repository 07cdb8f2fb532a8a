"""The thesis's model of its own errors (3.7, 3.8), for one setting at a time.

A property is normal in genuine signatures, and normal with the same mean and `q` times the spread in forgeries.
Mean and spread are estimated from `n` references, and `k` independent properties are tested. Rates are fractions.
"""

from numbers import Integral, Real

from ...errors import InputError
from . import formulas
from .formulas import ErrorRates, Rates

LARGEST = 10**6  # for q, n and k; judgement: far beyond any signature, and well within floating point
NEAREST_Q = 1 + 1e-9  # closer to 1, the two distributions differ by less than the rounding


def threshold(q: float, n: int) -> float:
    """w: the half-width of the accepted interval that errs least, in sample standard deviations (equation 3.18)."""
    return float(formulas.best_threshold(checked_q(q), checked_n(n)))


def property_error(q: float, n: int, *, w: float | None = None) -> ErrorRates:
    """The errors of one test: `frr` is α and `far` is β (3.19, 3.20). `w` is the best threshold unless given.

    α is exact. β scales the error of the sample mean by q too, so the true rate is somewhat higher at small n.
    """
    if w is not None and not (isinstance(w, Real) and w >= 0):
        raise InputError(f"w: is {w!r}. Give the half-width of the interval, 0 or more standard deviations.")
    return _plain(formulas.one_test(checked_q(q), checked_n(n), w))


def outcome_log10_lr(q: float, n: int, *, passed: bool) -> float:
    """One test's factor in equation 3.32, as log10 of genuine over forged: above 0 for a pass, below for a failure."""
    for_pass, for_failure = formulas.outcome_weights(best_test(q, n))
    return float(for_pass if passed else for_failure)


def posterior(q: float, n: int, k: int, rejected: int) -> float:
    """The probability of a forgery when `rejected` of `k` properties fail, from even odds (equation 3.33)."""
    rejected = _count("rejected", rejected, least=0, most=checked_k(k), meaning="rejected properties")
    return float(formulas.forgery_probability(best_test(q, n), k, rejected))


def rejection_count(q: float, n: int, k: int) -> float:
    """l: a signature is more likely forged than genuine when more than this many properties fail (equation 3.35)."""
    return float(formulas.break_even(best_test(q, n), checked_k(k)))


def predicted_error(q: float, n: int, k: int) -> ErrorRates:
    """The lowest error of a verifier with `n` references and `k` independent properties (3.39 to 3.42).

    `q` is the spread of forgeries over that of genuine signatures. The result has `far`, `frr` and `aer`, as fractions.
    Raises InputError unless q is above 1, n is a whole number from 2, and k is a whole number from 1.
    """
    return _plain(formulas.all_tests(best_test(q, n), checked_k(k)))


def best_test(q: float, n: int) -> Rates:
    """One test at the best threshold, in the form that `formulas` takes."""
    return formulas.one_test(checked_q(q), checked_n(n))


def checked_q(q: float) -> float:
    if not (isinstance(q, Real) and q > 1 and q <= LARGEST):
        raise InputError(
            f"q: is {q!r}. Give how many times more forgeries vary than genuine signatures: above 1, up to {LARGEST}."
        )
    return max(float(q), NEAREST_Q)


def checked_n(n: int) -> int:
    return _count("n", n, least=2, meaning="references")


def checked_k(k: int) -> int:
    return _count("k", k, least=1, meaning="properties")


def _count(name: str, value: int, *, least: int, most: int = LARGEST, meaning: str) -> int:
    if isinstance(value, bool) or not (isinstance(value, Integral) and least <= value <= most):
        raise InputError(f"{name}: is {value!r}. Give the number of {meaning}, a whole number from {least} to {most}.")
    return int(value)


def _plain(rates: Rates) -> ErrorRates:
    return ErrorRates(far=float(rates.far), frr=float(rates.frr))
