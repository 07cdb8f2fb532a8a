import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.features.geometry import wrap
from tests.features.shapes import ellipse, features_of, measured


@given(st.integers(40, 140))
def test_the_slant_is_that_of_the_steep_strokes(angle):
    step = 200 * np.array([math.cos(math.radians(angle)), -math.sin(math.radians(angle))])
    letters = [[(x, 300), np.add((x, 300), step)] for x in range(200, 601, 100)]
    [slopes] = measured("slopes", [*letters, [(150, 350), (650, 350)]])
    assert abs(wrap(slopes["slant"] - angle, 180)) < 2


def test_each_direction_has_its_share():
    [slopes] = measured("slopes", [[(100, 400), (700, 400)], [(150, 100), (150, 300)], [(400, 300), (600, 100)]])
    shares = [slopes[f"{name} share"] for name in ("level", "rising", "upright", "falling")]
    assert shares == pytest.approx([0.6, 0.2, 0.2, 0], abs=0.04)


@pytest.mark.parametrize("angle", [-20, 0, 12])
def test_the_signature_angle_joins_its_two_halves(angle):
    rise = 200 * math.tan(math.radians(angle))
    [found] = measured("angle", [ellipse(200, 250 + rise, 40, 90), ellipse(600, 250 - rise, 40, 90)])
    assert found["angle"] == pytest.approx(angle, abs=1)


def test_envelopes_follow_the_top_and_the_bottom():
    saw = [(x, 150 + 60 * (x // 50 % 2)) for x in range(100, 701, 50)]
    found = {feature.kind: feature.properties for feature in features_of([[(100, 400), *saw, (700, 300), (100, 400)]])}
    upper, lower = found["upper envelope"], found["lower envelope"]
    assert (upper["angle"], lower["angle"]) == pytest.approx((0, math.degrees(math.atan(1 / 6))), abs=0.5)
    gap = upper["height"] - lower["height"]  # 170 pixels of the drawing
    assert upper["roughness"] / gap == pytest.approx(15 / 170, rel=0.08)
    assert lower["roughness"] < 0.01
