import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.classification.error_model import predicted_error, property_error, threshold
from paraph.classification.error_model.curves import densities, error_by_threshold, error_grid, rejections
from paraph.errors import InputError
from tests.classification.test_error_model import TABLES, simulate

qs, ns, ks = st.floats(1.05, 20), st.integers(2, 50), st.integers(1, 60)


def test_one_call_gives_both_of_the_thesis_tables():
    grid = error_grid(list(TABLES), range(2, 11), range(1, 11))
    np.testing.assert_allclose(100 * grid.aer, list(TABLES.values()), atol=0.15)


def test_the_thesis_readings_of_its_curve_against_k():
    few, ten, fifteen, twenty = error_grid([2.0], [5], [5, 10, 15, 20]).aer.ravel()  # Figure 3.9
    assert few > 0.2 > ten > fifteen > 0.1 > twenty


def test_a_grid_refuses_any_bad_entry():
    with pytest.raises(InputError, match=r"^n: is 1\b"):
        error_grid([1.6], [5, 1], [10])


@given(qs, ns, st.floats(0.05, 5))
def test_the_areas_under_the_densities_are_the_errors_of_one_test(q, n, w):
    inside, error = np.linspace(-w, w, 1001), property_error(q, n, w=w)
    areas = np.trapezoid(densities(q, n, inside), inside)
    assert areas == pytest.approx([1 - error.frr, error.far], abs=1e-5)


@given(qs, ns)
def test_the_densities_cross_at_the_best_threshold(q, n):
    genuine, forged = densities(q, n, np.array([threshold(q, n)]))
    assert genuine == pytest.approx(forged)


@given(qs, ns, ks)
def test_the_curve_against_w_passes_through_the_prediction_and_beats_a_coin(q, n, k):
    curve = error_by_threshold(q, n, k, np.array([threshold(q, n), 0.05, 5])).aer
    assert curve[0] == pytest.approx(predicted_error(q, n, k).aer)
    assert (curve < 0.5).all()


@given(qs, ns, ks)
def test_the_counts_add_up_to_the_predicted_error_and_follow_bayes(q, n, k):
    counts, error = rejections(q, n, k), predicted_error(q, n, k)
    assert counts.of_forged[: counts.allowed + 1].sum() == pytest.approx(error.far)
    assert counts.of_genuine[counts.allowed + 1 :].sum() == pytest.approx(error.frr)
    assert counts.posterior == pytest.approx(counts.of_forged / (counts.of_forged + counts.of_genuine))


def test_a_simulation_gives_the_posterior():
    q, n, k = 2.0, 60, 6  # many references, since the thesis's β is low with few
    genuine, forged = (np.bincount(failed.sum(axis=1), minlength=k + 1) for failed in simulate(q, n, k))
    assert (forged / (forged + genuine))[:5] == pytest.approx(rejections(q, n, k).posterior[:5], abs=0.02)


def test_the_doubtful_range_of_the_thesis_example():
    counts = rejections(2.0, 10, 20)  # Figure 3.8: doubt between 4 and 10 rejected
    assert counts.most_for_genuine(0.95) == 4
    assert counts.fewest_for_forged(0.95) == 10


def test_the_tie_at_two_references_always_goes_to_acceptance():
    assert {rejections(tenths / 10, 2, 10).allowed for tenths in range(11, 201)} == {5}


def test_one_weak_test_gives_no_certainty():
    counts = rejections(1.6, 10, 1)
    assert counts.most_for_genuine(0.9) is counts.fewest_for_forged(0.9) is None
