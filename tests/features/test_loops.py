import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.features.geometry import wrap
from paraph.features.named.loops import MOST
from tests.features.shapes import ellipse, measured

CIRCLE = ellipse(400, 250, 150, 150)


def test_every_descriptor_of_a_circle():
    [loop] = measured("loop", [CIRCLE])
    ones = ["form factor", "roundness", "compactness", "solidity", "convexity", "aspect ratio", "modification ratio"]
    expected = dict.fromkeys(ones, 1) | {
        "perimeter": 2 * math.pi,
        "maximum diameter": 2,
        "inscribed diameter": 2,
        "bounding circle radius": 1,
        "area": math.pi,
        "extent": math.pi / 4,
        "centre x": 0,
        "centre y": 0,
    }
    assert len(loop) == 17
    assert {name: loop[name] for name in expected} == pytest.approx(expected, rel=0.025, abs=0.01)


def test_an_l_shape_is_not_convex():
    [loop] = measured("loop", [[(250, 100), (400, 100), (400, 250), (550, 250), (550, 400), (250, 400), (250, 100)]])
    assert loop["extent"] == pytest.approx(3 / 4, abs=0.02)
    assert loop["solidity"] == pytest.approx(3 / 3.5, abs=0.02)
    assert loop["convexity"] == pytest.approx((6 + math.sqrt(2)) / 8, abs=0.02)
    assert loop["maximum diameter angle"] == pytest.approx(-45, abs=2)


@given(st.integers(-90, 90))
def test_an_ellipse_keeps_its_shape_as_it_turns(angle):
    [loop] = measured("loop", [ellipse(400, 250, 180, 60, angle=angle)])
    assert abs(wrap(loop["moment axis angle"] - angle, 180)) < 1
    assert abs(wrap(loop["maximum diameter angle"] - angle, 180)) < 4
    assert (loop["aspect ratio"], loop["modification ratio"]) == pytest.approx((3, 1 / 3), rel=0.04)


def test_the_larger_loop_comes_first_and_up_is_positive():
    large, small = measured("loop", [ellipse(200, 350, 40, 40), ellipse(500, 200, 80, 80)])
    assert large["area"] / small["area"] == pytest.approx(4, rel=0.05)
    assert small["centre x"] < 0 < large["centre x"]
    assert small["centre y"] < 0 < large["centre y"]


@pytest.mark.parametrize(("degrees", "count"), [(357.5, 1), (340, 0)])
def test_only_a_small_gap_is_closed(degrees, count):
    strokes = [ellipse(130, 250, 100, 100, degrees=degrees), [(400, 100), (770, 100), (770, 400), (400, 400)]]
    assert len(measured("loop", strokes, pen=1, scale=1.5)) == count


def test_a_stroke_that_ends_inside_adds_no_perimeter():
    [plain], [spurred] = measured("loop", [CIRCLE]), measured("loop", [CIRCLE, [(250, 250), (400, 250)]])
    assert spurred["form factor"] == pytest.approx(plain["form factor"], abs=0.02)


def test_a_mesh_gives_a_bounded_number_of_loops():
    ticks = range(100, 401, 30)
    mesh = [[(t, 100), (t, 400)] for t in ticks] + [[(100, t), (400, t)] for t in ticks]
    assert len(measured("loop", mesh)) == MOST
