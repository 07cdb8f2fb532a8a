import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.features.extract import PROPERTIES
from tests.features.shapes import ellipse, features_of, word

NAME = [ellipse(150, 240, 90, 45, angle=60), *word(300, 320, 350, angle=8)]


@pytest.mark.parametrize("how", [{"pen": 2}, {"pen": 9}, {"scale": 0.5}, {"scale": 2.5}])
def test_neither_pen_nor_resolution_changes_the_features(how):
    # The line's own marks, such as its intensity and its taper, do depend on the pen.
    kinds = ("signature", "baseline", "loop", "angle", "upper envelope", "lower envelope")
    both = ([each for each in features_of(NAME, **drawn) if each.kind in kinds] for drawn in ({}, how))
    for usual, other in zip(*both, strict=True):
        for name, value in usual.properties.items():
            slack = 3 if PROPERTIES[usual.kind][name].unit.period else 0.03
            assert other.properties[name] == pytest.approx(value, rel=0.04, abs=slack), name


@pytest.mark.parametrize("line", [[(100, 250), (700, 250)], [(400, 50), (400, 450)]])
def test_a_straight_line_has_finite_properties(line):
    assert all(math.isfinite(value) for feature in features_of([line]) for value in feature.properties.values())


@given(st.integers(0, 10**6), st.integers(4, 40))
def test_a_scribble_has_the_declared_properties_as_plain_numbers(seed, corners):
    for feature in features_of([np.random.default_rng(seed).uniform((50, 50), (750, 450), (corners, 2))]):
        assert list(feature.properties) == list(PROPERTIES[feature.kind])
        assert all(type(value) is float and math.isfinite(value) for value in feature.properties.values())
        assert np.isfinite(feature.key).all()
        assert feature.outline.dtype == np.float32
