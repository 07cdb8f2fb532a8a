import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.features.geometry import wrap
from tests.features.shapes import ellipse, measured

BOX = [(200, 200), (600, 200), (600, 300), (200, 300), (200, 200)]


def test_a_circle_is_two_radii_across():
    [whole] = measured("signature", [ellipse(400, 250, 150, 150)])
    assert (whole["width"], whole["height"], whole["aspect ratio"]) == pytest.approx((2, 2, 1), abs=0.03)
    assert whole["trimmed width"] == pytest.approx(2 * math.cos(0.05 * math.pi), abs=0.03)


def test_trimming_ignores_a_stray_stroke():
    [whole] = measured("signature", [BOX, [(400, 200), (400, 160)]])
    assert whole["aspect ratio"] == pytest.approx(400 / 140, rel=0.04)
    assert whole["trimmed aspect ratio"] == pytest.approx(4, rel=0.04)


@given(st.integers(-90, 90))
def test_the_moment_axis_follows_the_shape(angle):
    [whole] = measured("signature", [ellipse(400, 250, 200, 50, angle=angle)])
    assert abs(wrap(whole["moment axis angle"] - angle, 180)) < 2
