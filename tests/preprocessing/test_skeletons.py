import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from skimage.morphology import skeletonize

from paraph.preprocessing.skeletons import drawn, pratt_score
from paraph.preprocessing.thinning import crest_skeleton
from tests.preprocessing.drawings import inked, oval, pieces, scribbles


def pixels(*places):
    image = np.zeros((8, 8), bool)
    image[tuple(np.transpose(places))] = True
    return image


def test_the_worked_example_of_the_pratt_score():
    reference = pixels((2, 1), (2, 2), (2, 3), (2, 4), (2, 5))
    assert pratt_score(pixels((3, 1), (3, 2), (2, 3), (2, 4)), reference) == pytest.approx(0.76)


def test_pratt_counts_distance_and_surplus_and_absence():
    dot, nothing = pixels((1, 1)), np.zeros((8, 8), bool)
    assert pratt_score(dot, dot) == 1
    assert pratt_score(pixels((1, 4)), dot) == pytest.approx(0.5)
    assert pratt_score(pixels((1, 1), (4, 1)), dot) == pytest.approx(0.75)
    assert pratt_score(nothing, dot) == pratt_score(dot, nothing) == pratt_score(nothing, nothing) == 0


@given(x=st.integers(0, 60), y=st.integers(0, 60))
def test_a_drawn_line_is_connected_and_as_thin_as_can_be(x, y):
    line = drawn([np.array([(30, 30), (x, y)])], (61, 61))
    assert pieces(line) == 1
    assert line.sum() == pytest.approx(max(abs(x - 30), abs(y - 30)) + 1, abs=1)


def test_thinning_keeps_apart_two_lines_that_touch():
    lines = [np.array([(50, y), (350, y)]) for y in (100, 107)]
    ink = ndimage.gaussian_filter(inked(*lines, oval(200, 200, 150, 70), pen=5), 1.3)
    true, mask = drawn(lines, ink.shape), ink > 0.4
    assert skeletonize(mask)[:120, 200].sum() == 1
    assert np.flatnonzero(crest_skeleton(ink, mask)[:120, 200]) == pytest.approx([100, 107], abs=1)
    assert pratt_score(crest_skeleton(ink, mask)[:120], true[:120]) > 0.9


@pytest.mark.parametrize("pen", [2, 5, 12])
def test_thinning_finds_the_middle_of_flat_ink(pen):
    ring = oval(200, 150, 120, 80)
    mask = inked(ring, pen=pen) > 0.5
    assert pratt_score(crest_skeleton(mask.astype(np.float32), mask), drawn([ring], mask.shape)) > 0.93


@given(scribbles())
def test_thinning_keeps_every_piece_of_ink_in_one_piece(ink):
    skeleton = crest_skeleton(ink, ink > 0.4)
    assert not (skeleton & (ink <= 0.4)).any()
    assert pieces(skeleton) == pieces(ink > 0.4)
