import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.classification.error_model import predicted_error, rejection_count, threshold
from paraph.classification.error_model.planning import MOST_TRIED, QS, needs, size_of, wrong_q
from paraph.errors import InputError


def test_the_needs_can_be_read_off_the_thesis_table():
    found = needs(0.25, q=1.6, n=2, k=10)  # Table 3.4b: 25.3% with five references, 24.5% with six
    assert found.references == 6
    assert needs(0.30, q=1.6, n=10, k=1).properties == 6  # 30.1% with five properties, 29.5% with six


@given(st.floats(0.005, 0.45), st.floats(1.1, 5), st.integers(2, 50), st.integers(1, 60))
def test_each_answer_is_enough_and_one_fewer_is_not(aer, q, n, k):
    found = needs(aer, q=q, n=n, k=k)
    for fewest, least, error in (
        (found.references, 2, lambda each: predicted_error(q, each, k).aer),
        (found.properties, 1, lambda each: predicted_error(q, n, each).aer),
    ):
        if fewest is None:
            assert error(MOST_TRIED) > aer
        else:
            assert error(fewest) <= aer
            assert fewest == least or error(fewest - 1) > aer


def test_no_number_of_references_gets_below_the_error_of_known_distributions():
    q = 2
    w = math.sqrt(2 * math.log(q) * q**2 / (q**2 - 1))  # equation 3.11
    known = 0.5 + (math.erf(w / q / math.sqrt(2)) - math.erf(w / math.sqrt(2))) / 2  # equation 3.7
    found = needs(known - 0.001, q=q, n=10, k=1)
    assert found.floor == pytest.approx(known, abs=1e-6)
    assert found.references is None
    assert needs(known + 0.001, q=q, n=10, k=1).references > 10


@pytest.mark.parametrize("aer", [0, 1, 25, math.nan, "0.2", None])
def test_a_target_that_is_no_fraction_is_refused(aer):
    with pytest.raises(InputError, match=r"^aer: "):
        needs(aer, q=1.6, n=10, k=10)


def test_one_property_and_five_references_give_the_thesis_figures():
    costs = wrong_q(5, 1)
    assert costs.minimax(20).q == 5.3  # 4.4
    assert 0.018 < costs.minimax(20).worst_cost < costs.assuming(5.5, 20).worst_cost < 0.02  # 4.3
    cheap = QS[costs.cost[:, QS == 17.5].ravel() < 0.02]  # 4.3: from 4.7 to 20
    assert (cheap.min(), cheap.max()) == pytest.approx((4.7, 20), abs=0.11)


@pytest.mark.parametrize("n", [2, 5, 10, 50])
@pytest.mark.parametrize("k", [10, 20, 60])
def test_with_many_properties_the_safest_q_is_lower(n, k):
    assert wrong_q(n, k).minimax(20).q < 5.3


@pytest.mark.parametrize(("n", "k", "largest"), [(10, 10, 20), (3, 2, 6), (50, 60, 2)])
def test_no_other_choice_has_a_lower_worst_cost(n, k, largest):
    costs = wrong_q(n, k)
    safest = costs.minimax(largest)
    assert max(safest.q, safest.worst_at) <= largest
    assert safest.worst_cost == min(costs.assuming(q, largest).worst_cost for q in QS[largest >= QS]) > 0


@pytest.mark.parametrize(("assumed", "actual"), [(5.3, 1.5), (1.3, 4.0)])
def test_a_simulated_verifier_pays_the_predicted_cost(assumed, actual):
    n, k, trials = 50, 10, 10_000
    rng = np.random.default_rng(2)
    references = rng.normal(size=(n, trials, k))
    values = rng.normal(size=(2, trials, k)) * np.reshape([1, actual], (2, 1, 1))
    deviations = abs(values - references.mean(axis=0)) / references.std(axis=0, ddof=1)

    def error(q):
        genuine, forged = (deviations > threshold(q, n)).sum(axis=2) > rejection_count(q, n, k)
        return (genuine.mean() + 1 - forged.mean()) / 2

    [cost] = wrong_q(n, k).cost_of(assumed)[actual == QS]
    assert cost > 0.05
    assert error(assumed) - error(actual) == pytest.approx(cost, abs=0.01)


@pytest.mark.parametrize("q", [1, 20.5, math.nan])
def test_a_q_off_the_grid_is_refused(q):
    with pytest.raises(InputError, match=r"^q: "):
        wrong_q(5, 1).minimax(q)


def test_the_size_of_a_check_counts_only_the_tests_that_decide():
    def row(decisive, passed):
        return SimpleNamespace(decisive=decisive, passed=passed, references=(1.0, None, 2.0))

    assert size_of([row(True, True), row(True, False), row(True, None), row(False, True)]) == (3, 2)
    assert size_of([row(True, None)]) is None
