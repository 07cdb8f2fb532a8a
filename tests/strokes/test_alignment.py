import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.model import SHIPPED
from paraph.preprocessing.signature import clean
from paraph.reading.picture import read_picture
from paraph.samples.writers import random_writer
from paraph.strokes.alignment import align
from paraph.strokes.comparison import compare
from paraph.strokes.description import strokes_of
from paraph.strokes.orientation import reference_turns, resemblance, turn_towards
from paraph.strokes.rose import rose_of
from tests.pictures import tilted

WRITER = random_writer(2)


def cleaned(pixels):
    return clean(read_picture(pixels, name="drawing"))


@pytest.fixture(scope="module")
def strokes():
    return strokes_of(cleaned(WRITER.genuine(0)), SHIPPED)


@given(shear=st.floats(-0.3, 0.3), stretch=st.floats(0.8, 1.25), wave=st.floats(-0.08, 0.08))
def test_a_known_warp_is_recovered(strokes, shear, stretch, wave):
    x, y = strokes.layout.points.T
    target = np.column_stack([stretch * x + shear * y + 0.1, y + wave * np.sin(2 * x)]).astype(np.float32)
    alignment = align(strokes.layout.points, target, 1 - strokes.shapes[1] @ strokes.shapes[1].T)
    assert np.hypot(*(alignment.warped - target).T).mean() < 0.02
    assert np.mean(alignment.forward == np.arange(len(x))) > 0.95


def test_a_signature_does_not_differ_from_itself(strokes):
    same = compare(strokes, strokes)
    assert max(same.forward.max(), same.backward.max(), same.overall.max()) < 1e-3


def test_a_stray_stroke_does_not_move_the_alignment(strokes):
    page = np.pad(WRITER.genuine(0), ((0, 120), (0, 250), (0, 0)), mode="reflect")
    page[360:], page[:, 840:] = page[5, 5], page[5, 5]
    page[440:443, 830:1050] = 90
    stray = strokes_of(cleaned(page), SHIPPED)
    found = stray.layout.pixels[compare(strokes, stray).partners[0]] * stray.resolution / stray.layout.size
    offsets = found - strokes.layout.pixels * strokes.resolution / strokes.layout.size
    assert np.percentile(np.hypot(*(offsets - np.median(offsets, axis=0)).T), 90) < 10  # pixels; points are 8 apart


@pytest.mark.parametrize("degrees", [-20, 14, 90, 180, -75])
def test_the_turn_of_another_signing_is_found(degrees):
    roses = [rose_of(cleaned(WRITER.genuine(i))) for i in range(3)]
    rose = rose_of(cleaned(tilted(WRITER.genuine(4), degrees)))
    turn = turn_towards(resemblance([rose], roses)[0], [0, 0, 0])
    assert abs((turn + degrees + 180) % 360 - 180) <= 6


def test_references_are_turned_to_the_way_that_most_lie():
    roses = [rose_of(cleaned(tilted(WRITER.genuine(i), degrees))) for i, degrees in enumerate([90, 0, 0, -24, 0])]
    assert reference_turns(resemblance(roses, roses)) == pytest.approx([-90, 0, 0, 24, 0], abs=6)
