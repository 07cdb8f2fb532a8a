import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.classification.error_model import posterior, predicted_error, property_error, rejection_count, threshold
from paraph.errors import InputError

# The thesis's Tables 3.4b and 3.5b, by q: AER in percent, for n from 2 to 10 down and k from 1 to 10 across.
TABLES = {
    1.6: [
        [42.5, 42.5, 38.9, 38.9, 36.2, 36.2, 34.1, 34.0, 32.2, 32.2],
        [41.1, 39.7, 37.0, 35.1, 34.3, 32.1, 31.9, 29.8, 29.1, 28.0],
        [40.4, 38.4, 36.4, 33.7, 33.4, 30.8, 29.6, 28.8, 27.0, 26.8],
        [40.1, 37.6, 36.2, 32.9, 32.2, 30.2, 28.5, 28.5, 26.2, 25.3],
        [39.8, 37.2, 36.0, 32.4, 31.5, 29.9, 27.9, 27.5, 25.7, 24.5],
        [39.7, 36.8, 35.9, 32.1, 31.0, 29.7, 27.5, 26.9, 25.5, 24.0],
        [39.6, 36.6, 35.9, 31.9, 30.6, 29.6, 27.2, 26.4, 25.3, 23.6],
        [39.5, 36.4, 35.8, 31.8, 30.3, 29.5, 27.0, 26.1, 25.2, 23.4],
        [39.4, 36.2, 35.8, 31.7, 30.1, 29.5, 26.8, 25.8, 25.1, 23.2],
    ],
    1.4: [
        [44.6, 44.6, 42.0, 42.0, 40.0, 40.0, 38.4, 38.4, 37.0, 37.0],
        [43.6, 42.6, 40.6, 39.2, 38.6, 36.9, 36.8, 35.2, 34.6, 33.8],
        [43.1, 41.6, 40.2, 38.1, 37.9, 35.9, 35.0, 34.4, 33.0, 32.8],
        [42.8, 41.1, 40.0, 37.5, 37.0, 35.5, 34.2, 34.2, 32.4, 31.7],
        [42.7, 40.7, 39.9, 37.2, 36.5, 35.3, 33.7, 33.4, 32.0, 31.0],
        [42.6, 40.4, 39.8, 37.0, 36.1, 35.1, 33.4, 32.9, 31.8, 30.6],
        [42.5, 40.3, 39.8, 36.8, 35.8, 35.1, 33.1, 32.6, 31.7, 30.3],
        [42.4, 40.1, 39.7, 36.7, 35.6, 35.0, 33.0, 32.3, 31.6, 30.1],
        [42.4, 40.0, 39.7, 36.6, 35.4, 35.0, 32.9, 32.1, 31.5, 30.0],
    ],
}

qs, ns, ks = st.floats(1.01, 20), st.integers(2, 50), st.integers(1, 100)


@pytest.mark.parametrize("q", TABLES)
def test_every_cell_of_the_thesis_tables(q):
    predicted = [[100 * predicted_error(q=q, n=n, k=k).aer for k in range(1, 11)] for n in range(2, 11)]
    np.testing.assert_allclose(predicted, TABLES[q], atol=0.15)


def simulate(q, n, k, trials=20_000):
    """Whether each property of a genuine signature and of a forgery fails, as two (trials, k) arrays."""
    rng = np.random.default_rng(1)
    references = rng.normal(size=(n, trials, k))
    mean, reach = references.mean(axis=0), threshold(q, n) * references.std(axis=0, ddof=1)
    return (abs(rng.normal(0, spread, (trials, k)) - mean) > reach for spread in (1, q))


@pytest.mark.parametrize(("q", "n", "k"), [(1.6, 3, 10), (1.6, 10, 10), (2.0, 40, 5)])
def test_a_simulation_agrees(q, n, k):
    genuine, forged = simulate(q, n, k)
    single, allowed = property_error(q, n), rejection_count(q, n, k)
    assert genuine.mean() == pytest.approx(single.frr, abs=0.005)
    assert (genuine.sum(axis=1) > allowed).mean() == pytest.approx(predicted_error(q, n, k).frr, abs=0.01)
    # The thesis's β is low by a term that shrinks as 1/n.
    assert 0 < (~forged).mean() - single.far < 0.2 / n
    assert 0 < (forged.sum(axis=1) <= allowed).mean() - predicted_error(q, n, k).far < 0.5 / n


def test_with_many_references_the_threshold_is_that_of_known_distributions():
    assert threshold(2, 10**6) == pytest.approx(math.sqrt(2 * math.log(2) * 4 / 3), rel=1e-4)


@given(qs, ns, st.sampled_from([0.5, 0.95, 1.05, 2]))
def test_no_other_threshold_errs_less(q, n, factor):
    assert property_error(q, n).aer < property_error(q, n, w=factor * threshold(q, n)).aer < 0.5


@given(qs, ns, ks)
def test_another_property_never_hurts(q, n, k):
    assert predicted_error(q, n, k + 1).aer <= predicted_error(q, n, k).aer + 1e-12


@given(qs, ns, ks)
def test_the_posterior_crosses_one_half_at_the_rejection_count(q, n, k):
    allowed = math.floor(rejection_count(q, n, k))
    assert posterior(q, n, k, allowed) <= 0.5 + 1e-9
    assert posterior(q, n, k, allowed + 1) >= 0.5 - 1e-9


def test_the_posterior_of_one_failed_test():
    error = property_error(2, 10)
    assert posterior(2, 10, 1, 1) == pytest.approx((1 - error.far) / (1 - error.far + error.frr))


@pytest.mark.parametrize("q", [1 + 1e-15, 10**6])
@pytest.mark.parametrize("n", [2, np.int64(10), 10**6])
@pytest.mark.parametrize("k", [1, 10**6])
def test_the_extremes_stay_in_range(q, n, k):
    assert 0 <= predicted_error(q, n, k).aer <= 0.5 + 1e-6


@pytest.mark.parametrize(
    ("name", "value"),
    [("q", v) for v in (1, -2, math.nan, math.inf, "2", None)]
    + [("n", v) for v in (1, 2.5, None)]
    + [("k", v) for v in (0, 1.5, True)],
)
def test_bad_arguments_are_refused_by_name(name, value):
    with pytest.raises(InputError, match=f"^{name}: "):
        predicted_error(**{"q": 1.6, "n": 10, "k": 10, name: value})


def test_impossible_outcomes_and_thresholds_are_refused():
    with pytest.raises(InputError, match=r"^rejected: "):
        posterior(2, 10, 5, 6)
    with pytest.raises(InputError, match=r"^w: "):
        property_error(2, 10, w=-1)
