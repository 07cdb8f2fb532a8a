import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from paraph.evaluation.metrics import cllr, equal_error_rate

scores = st.lists(st.integers(-20, 20), min_size=1, max_size=30).map(np.array)


def test_equal_error_rate_of_two_normal_distributions():
    grid = norm.ppf(np.linspace(0.0001, 0.9999, 9999))
    assert equal_error_rate(grid + 2, grid) == pytest.approx(norm.cdf(-1), abs=0.001)


@pytest.mark.parametrize(
    ("genuine", "forged", "rate"),
    [([2, 3], [0, 1], 0), ([0, 1], [2, 3], 1), ([0, 0], [0, 0, 0], 0.5), ([1, 3, 4, 5], [-1, 0, 0, 2], 0.25)],
)
def test_equal_error_rate_of_small_cases(genuine, forged, rate):
    assert equal_error_rate(genuine, forged) == pytest.approx(rate)


@given(scores, scores)
def test_equal_error_rate_depends_on_ranks_alone(genuine, forged):
    rate = equal_error_rate(genuine, forged)
    assert equal_error_rate(genuine**3 + 7, forged**3 + 7) == pytest.approx(rate)
    assert equal_error_rate(-forged, -genuine) == pytest.approx(rate)


def test_cllr_is_one_for_saying_nothing_and_punishes_confident_errors():
    assert cllr([0], [0, 0]) == pytest.approx(1)
    assert cllr([1], [-1]) == pytest.approx(np.log2(1.1))
    assert cllr([-3], [3]) == pytest.approx(np.log2(1001))
