import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.classification.error_model import threshold
from paraph.classification.properties import property_tests
from tests.classification.matches import matched


def row(name, references, questioned):
    return next(row for row in property_tests([matched("signature", references, questioned)]) if row.property == name)


def test_the_interval_is_w_sample_deviations_about_the_mean():
    width, reach = row("width", [1, 3, None, 5], 4), 2 * threshold(1.5484, 3)
    assert (width.mean, width.spread, width.deviation) == pytest.approx((3, 2, 0.5))
    assert width.interval == pytest.approx((3 - reach, 3 + reach))
    assert width.references == (1, 3, None, 5)
    assert width.passed is True
    assert row("width", [1, 3, 5], 3.01 + reach).passed is False


@given(st.floats(-90, 90))
def test_angles_are_tested_alike_wherever_they_wrap(centre):
    *references, value = ((centre + offset + 90) % 180 - 90 for offset in (-2, 0, 2, 1))
    axis = row("moment axis angle", references, value)
    assert (axis.spread, axis.deviation) == pytest.approx((2, 0.5))
    assert axis.interval[0] < axis.value < axis.interval[1]


def test_a_count_that_never_varies_accepts_only_itself():
    assert [row("baseline count", [2] * 5, count).passed for count in (1, 2, 3)] == [False, True, False]


def test_a_missing_feature_fails():
    width = row("width", [1, 2], None)
    assert (width.value, width.deviation, width.passed) == (None, None, False)


def test_one_reference_tests_nothing():
    width = row("width", [1], 2)
    assert (width.mean, width.value) == (1, 2)
    assert width.spread is width.interval is width.deviation is width.passed is None


def test_ten_properties_decide():
    names = ["signature", *(f"{kind} {number}" for kind in ("baseline", "loop") for number in (1, 2, 3, 11))]
    assert sum(row.decisive for row in property_tests([matched(name, [1, 2], 1) for name in names])) == 10


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=50), st.none() | st.integers(-3, 3))
def test_rows_are_strict_json(references, questioned):
    json.dumps([vars(row) for row in property_tests([matched("loop 1", references, questioned)])], allow_nan=False)
