import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from paraph.preprocessing.ink import pen_width
from paraph.preprocessing.scanning_circle import control_points
from paraph.preprocessing.scanning_circle.circle import INK, PAPER, UNDEFINED, sheet_of
from paraph.preprocessing.scanning_circle.junctions import paired
from paraph.preprocessing.skeletons import drawn, pratt_score
from tests.preprocessing.drawings import coil, inked, oval, pieces, scribbles


def strokes_of(*lines, pen=4, **options):
    ink = inked(*lines, pen=pen)
    return control_points(ink, ink > 0.5, **options)


def diameter(degrees):
    reach = 110 * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    return np.add((200, 150), [-reach, reach])


def assert_same_ends(strokes, lines, within):
    assert len(strokes) == len(lines)
    for line in lines:
        ends = np.array(line)[[0, -1]]
        assert min(abs(stroke[order] - ends).max() for stroke in strokes for order in ([0, -1], [-1, 0])) < within


@pytest.mark.parametrize("pen", [3, 6, 12])
def test_the_pen_width_is_estimated_and_sets_the_step(pen):
    ink = inked(diameter(25), pen=pen)
    assert sheet_of(ink, ink > 0.5).pen == pytest.approx(pen, rel=0.15)
    [stroke] = control_points(ink, ink > 0.5)
    assert np.median(np.hypot(*np.diff(stroke, axis=0).T)) == pytest.approx(2 * pen, rel=0.15)


@pytest.mark.parametrize("darkness", [1, 0.2])
def test_the_edge_of_a_line_is_undefined_however_faint_the_line(darkness):
    ink = np.zeros((15, 200), np.float32)
    ink[4:11] = darkness * np.array([0.1, 0.4, 1, 1, 1, 0.4, 0.1])[:, None]
    across = sheet_of(ink, ink > darkness / 2).classes[5:12, 100]
    assert across.tolist() == [PAPER, UNDEFINED, INK, INK, INK, UNDEFINED, PAPER]


@given(degrees=st.floats(0, 180), pen=st.integers(3, 9))
def test_a_line_is_one_stroke_along_its_middle(degrees, pen):
    line = diameter(degrees)
    [stroke] = strokes_of(line, pen=pen)
    assert_same_ends([stroke], [line], pen)
    normal = (line[1] - line[0])[::-1] * (1, -1) / 220
    assert np.median(abs((stroke - line[0]) @ normal)) < 0.4


@given(degrees=st.floats(0, 180), between=st.floats(35, 90))
def test_a_crossing_is_two_strokes_that_go_straight_on(degrees, between):
    lines = [diameter(degrees), diameter(degrees + between)]
    strokes = strokes_of(*lines)
    assert_same_ends(strokes, lines, 6)
    for stroke in strokes:
        assert np.hypot(*(stroke - (200, 150)).T).min() < 6


def test_a_tee_is_its_bar_and_its_stem():
    lines = [[(80, 60), (320, 60)], [(200, 60), (200, 250)]]
    assert_same_ends(strokes_of(*lines), lines, 5)


def test_a_ring_is_one_closed_stroke():
    [stroke] = strokes_of(oval(200, 150, 100, 100))
    assert stroke[0] == pytest.approx(stroke[-1])
    assert np.hypot(*(stroke - (200, 150)).T) == pytest.approx(100, abs=1)


def test_a_row_of_loops_is_one_stroke():
    strokes = strokes_of(coil())
    assert_same_ends(strokes, [coil()], 4)
    assert pratt_score(drawn(strokes, (300, 400)), drawn([coil()], (300, 400))) > 0.93


def test_a_dot_is_a_stroke():
    assert_same_ends(strokes_of(diameter(0), [(200, 50), (200, 50)]), [diameter(0), [(200, 50)]], 4)


def test_the_circle_shrinks_to_follow_tight_bends():
    x = np.linspace(50, 350, 600)
    wave = np.column_stack([x, 150 + 14 * np.sin(x / 4.5)])
    true, [stroke] = drawn([wave], (300, 400)), strokes_of(wave)
    steps = np.hypot(*np.diff(stroke, axis=0).T)
    assert steps.min() < 0.6 * steps.max()
    constant = drawn(strokes_of(wave, adaptive=False), true.shape)
    assert pratt_score(drawn([stroke], true.shape), true) > pratt_score(constant, true) + 0.02


def test_the_shades_place_the_line_where_the_mask_cannot():
    ink = np.zeros((40, 200), np.float32)
    ink[17:24, 10:190] = np.array([0.6, 0.6, 0.6, 0.7, 1, 1, 1])[:, None]
    [stroke] = control_points(ink, ink > 0)
    assert np.median(stroke[:, 1]) > 20.4


def test_pairing_bends_the_pen_least_and_leaves_the_odd_branch():
    def pairs(*degrees):
        return sorted(paired(np.exp(1j * np.radians(degrees)).tolist()))

    assert pairs(0, 20, 200, 170) == [(0, 3), (1, 2)]
    assert pairs(90, 0, 175) == [(1, 2)]
    assert pairs(45) == []


def test_blank_paper_and_solid_ink_do_no_harm():
    blank = np.zeros((30, 30), np.float32)
    assert control_points(blank, blank > 0) == []
    assert drawn(control_points(blank + 1, blank == 0), blank.shape).any()


@given(scribbles())
def test_any_scribble_is_traced_whole_and_on_its_ink(ink):
    mask = ink > 0.4
    skeleton = drawn(control_points(ink, mask), mask.shape)
    assert ndimage.distance_transform_edt(~mask)[skeleton].max() <= 3
    assert np.mean(ndimage.distance_transform_edt(~skeleton)[mask] < 1.5 * pen_width(mask)) > 0.95
    assert pieces(skeleton) <= pieces(mask)
