import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from paraph.features.extract import extract_features
from paraph.features.geometry import wrap
from paraph.features.named.branches import branches_of
from paraph.preprocessing.signature import clean, coordinates
from paraph.reading.picture import read_picture
from tests.features.shapes import ellipse, features_of, measured, page_of


def bar(angle, x=400, y=250, half=200):
    step = half * np.array([np.cos(np.radians(angle)), -np.sin(np.radians(angle))])
    return [np.subtract((x, y), step), np.add((x, y), step)]


TURN = np.linspace(0, 2 * np.pi, 200)
EIGHT = np.column_stack([400 + 250 * np.sin(TURN), 250 + 120 * np.sin(2 * TURN)])


@pytest.mark.parametrize("pen", [2, 8])
@pytest.mark.parametrize(
    ("shape", "strokes", "endpoints", "junctions"),
    [
        ([bar(20)], 1, 2, 0),
        ([ellipse(400, 250, 150, 150)], 1, 0, 0),
        ([bar(0), bar(90)], 2, 4, 1),
        ([bar(10), bar(70)], 2, 4, 1),
        ([bar(0, y=50), bar(90)], 2, 3, 1),
        ([EIGHT], 1, 0, 1),
        ([bar(0), [(400, 250), (400, 243)]], 1, 2, 0),
        ([bar(0, y=170), bar(0, y=330), bar(90, x=320), bar(90, x=480)], 4, 8, 4),
    ],
    ids=["line", "circle", "plus", "cross", "tee", "eight", "spur", "hash"],
)
def test_counts(shape, strokes, endpoints, junctions, pen):
    found = features_of(shape, pen=pen)
    kinds = [feature.kind for feature in found]
    assert [kinds.count(kind) for kind in ("stroke", "endpoint", "junction")] == [strokes, endpoints, junctions]
    assert list(found[kinds.index("structure")].properties.values())[:3] == [strokes, endpoints, junctions]


@given(st.integers(-89, 90))
def test_a_straight_stroke_has_its_length_its_angle_and_its_ends(angle):
    found = features_of([bar(angle)])
    [stroke], ends = ([each.properties for each in found if each.kind == kind] for kind in ("stroke", "endpoint"))
    assert (stroke["length"], stroke["straightness"]) == pytest.approx((math.sqrt(12), 1), rel=0.02)
    assert abs(wrap(stroke["angle"] - angle, 180)) < 1
    for end in ends:
        assert math.hypot(end["x"], end["y"]) == pytest.approx(math.sqrt(3), abs=0.03)
        assert abs(wrap(end["direction"] - math.degrees(math.atan2(end["y"], end["x"])), 360)) < 8


def test_a_circle_is_as_long_as_its_circumference():
    [stroke] = measured("stroke", [ellipse(400, 250, 150, 150)])
    assert (stroke["length"], stroke["straightness"]) == pytest.approx((2 * math.pi, 0), abs=0.08)


def test_strokes_run_straight_on_through_a_crossing():
    shape = [bar(10), bar(70, half=150)]
    assert [stroke["angle"] for stroke in measured("stroke", shape)] == pytest.approx([10, 70], abs=1)
    [junction] = measured("junction", shape)
    assert (junction["x"], junction["y"], junction["arms"]) == pytest.approx((0, 0, 4), abs=0.03)
    assert junction["sharpest angle"] == pytest.approx(60, abs=8)


@given(arrays(bool, (9, 9)).filter(np.any))
def test_every_pixel_is_a_fork_or_lies_in_order_on_one_branch(pixels):
    points = coordinates(pixels)
    branches = branches_of(points)
    assert sorted([*branches.order, *branches.fork_pixels]) == list(range(len(points)))
    for first, last in branches.spans:
        assert (np.abs(np.diff(points[branches.order[first : last + 1]], axis=0)) <= 1).all()


@pytest.mark.parametrize("where", [np.s_[::9, ::9], np.s_[20:50, 20:50], np.s_[:, 30]], ids=["dots", "block", "column"])
def test_any_skeleton_that_a_step_may_leave_gives_finite_values(where):
    signature = clean(read_picture(page_of([EIGHT]), name="drawing"))
    skeleton = np.zeros_like(signature.skeleton)
    skeleton[where] = True
    features = extract_features(replace(signature, skeleton=skeleton))
    assert np.isfinite([value for feature in features for value in (*feature.properties.values(), *feature.key)]).all()
