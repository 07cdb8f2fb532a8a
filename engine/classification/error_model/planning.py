"""Choices that the error model can settle beforehand: how many references to collect, and which q to assume."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np

from ...errors import InputError
from ..properties import PropertyTest
from . import LARGEST, best_test, checked_k, checked_n, checked_q, formulas, predicted_error

MOST_TRIED = 1000  # references or properties; judgement: far more than anyone can collect
QS = np.arange(11, 201) / 10  # 1.1 to 20, the bound of thesis 4.3, in the tenths to which it gives q


@dataclass(frozen=True)
class Needs:
    """Two ways to an average error. None where no number up to MOST_TRIED gets there."""

    references: int | None  # the fewest, with the k given
    properties: int | None  # the fewest, with the n given
    floor: float  # the error that remains with the k given when the signer's mean and spread are known exactly


def needs(aer: float, *, q: float, n: int, k: int) -> Needs:
    """What it takes to bring the predicted average error down to `aer`, a fraction."""
    if not (isinstance(aer, Real) and aer > 0 and aer < 1):
        raise InputError(f"aer: is {aer!r}. Give the average error to reach, as a fraction between 0 and 1.")
    ns, ks = np.arange(2, MOST_TRIED + 1), np.arange(1, MOST_TRIED + 1)
    by_n = formulas.all_tests(formulas.one_test(checked_q(q), ns), checked_k(k)).aer
    by_k = formulas.all_tests(best_test(q, n), ks).aer
    return Needs(
        references=min(ns[by_n <= aer].tolist(), default=None),
        properties=min(ks[by_k <= aer].tolist(), default=None),
        floor=predicted_error(q, LARGEST, k).aer,
    )


@dataclass(frozen=True)
class Assumption:
    """A value taken for q, and the worst that can come of it."""

    q: float
    worst_cost: float  # added to the average error, as a fraction
    worst_at: float  # the actual q at which that happens


@dataclass(frozen=True, eq=False)
class WrongQ:
    """What a wrong q adds to the average error (thesis 4.3). A q that is passed in counts as the nearest of QS.

    The assumed q sets both the interval and the failures allowed, as it must in a verifier that knows no better.
    A cost can be a little below 0: the w of equation 3.18 is the best for one test, not for a count of several.
    """

    cost: np.ndarray  # (assumed, actual), each along QS

    def cost_of(self, assumed: float) -> np.ndarray:
        """For each actual q in QS."""
        return self.cost[_index(assumed)]

    def worst_costs(self, largest: float) -> np.ndarray:
        """For each assumed q in QS, when the actual q is at most `largest`."""
        return self.cost[:, : _index(largest) + 1].max(axis=1)

    def assuming(self, assumed: float, largest: float) -> Assumption:
        costs = self.cost_of(assumed)[: _index(largest) + 1]
        return Assumption(float(QS[_index(assumed)]), float(costs.max()), float(QS[costs.argmax()]))

    def minimax(self, largest: float) -> Assumption:
        """The q up to `largest` whose worst cost is least."""
        return self.assuming(QS[self.worst_costs(largest)[: _index(largest) + 1].argmin()], largest)


def wrong_q(n: int, k: int) -> WrongQ:
    assumed = QS[:, None]
    actual = formulas.one_test(QS, checked_n(n), formulas.best_threshold(assumed, n))
    error = formulas.all_tests(actual, checked_k(k), expected=formulas.one_test(assumed, n)).aer
    return WrongQ(error - error.diagonal())


def size_of(rows: Sequence[PropertyTest]) -> tuple[int, int] | None:
    """n and k of a check, as the `statistical` method counts them. None if it could test nothing."""
    tested = [row for row in rows if row.decisive and row.passed is not None]
    return (len(tested[0].references), len(tested)) if tested else None


def _index(q: float) -> int:
    if checked_q(q) > QS[-1]:
        raise InputError(f"q: is {q!r}. The cost of a wrong q is worked out up to {QS[-1]:g}.")
    return int(np.abs(QS - q).argmin())
