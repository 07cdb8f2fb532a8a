import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph import InputError
from paraph.preprocessing.signature import RADIUS, clean, coordinates, turned
from paraph.reading.picture import read_picture
from paraph.samples.writers import random_writer
from tests.pictures import saved


def cleaned(source):
    return clean(read_picture(source, name="drawing"))


def ring(radius=100, pen=4, *, paper=255, ink=40):
    side = 3 * radius
    page = np.full((4 * side, 4 * side), paper, np.uint8)
    cv2.circle(page, (2 * side, 2 * side), 4 * radius, ink, 4 * pen)
    return cv2.resize(page, (side, side), interpolation=cv2.INTER_AREA)


def pieces(mask):
    return cv2.connectedComponents(mask.view(np.uint8))[0] - 1


def assert_is_one_ring(signature):
    points = coordinates(signature.skeleton)
    assert np.hypot(*(points - points.mean(axis=0)).T) == pytest.approx(RADIUS, rel=0.04)
    assert pieces(signature.skeleton) == 1
    assert cv2.connectedComponents((~signature.mask).view(np.uint8), connectivity=4)[0] - 1 == 2


@pytest.mark.parametrize(("radius", "pen"), [(50, 2), (100, 4), (400, 16), (100, 12), (150, 2)])
def test_a_ring_comes_out_at_the_standard_size_whatever_the_resolution_and_pen(radius, pen):
    signature = cleaned(ring(radius, pen))
    assert_is_one_ring(signature)
    assert signature.resolution == pytest.approx(radius, rel=0.02)
    assert signature.pen_width == pytest.approx(pen * RADIUS / radius, rel=0.1, abs=0.8)


@given(paper=st.integers(120, 255), contrast=st.floats(0.15, 1))
def test_paper_tone_and_ink_darkness_leave_no_trace(paper, contrast):
    plain, other = cleaned(ring()), cleaned(ring(paper=paper, ink=round(paper * (1 - contrast))))
    assert other.ink.sum() == pytest.approx(plain.ink.sum(), rel=0.05)
    assert other.pen_width == pytest.approx(plain.pen_width, rel=0.05)


def test_a_stroke_that_fades_to_a_quarter_stays_whole():
    fading = 255 - (255 - ring()) * np.linspace(1.1, 0.1, 300).clip(0.25, 1)
    assert_is_one_ring(cleaned(fading.astype(np.uint8)))


def test_a_grainy_pencil_line_stays_whole():
    tooth = np.random.default_rng(0).uniform(0.3, 1, (300, 300))
    assert_is_one_ring(cleaned((255 - (255 - ring(ink=170)) * tooth).astype(np.uint8)))


def test_a_shadow_is_not_ink():
    light = np.interp(np.arange(300), [0, 130, 170, 300], [1, 0.9, 0.5, 0.45])
    assert_is_one_ring(cleaned((ring() * light).astype(np.uint8)))


def test_specks_and_a_far_blot_go_and_a_dot_by_the_writing_stays():
    page = ring()
    page[[10, 140, 290], [12, 120, 280]] = 40
    cv2.circle(page, (225, 150), 3, 40, -1)
    cv2.circle(page, (285, 15), 3, 40, -1)
    assert pieces(cleaned(page).mask) == 2


def test_jpeg_ripples_are_not_ink():
    pixels = random_writer(1).genuine(0)[::2, ::2]
    plain, rippled = cleaned(pixels), cleaned(saved(pixels, "a.jpg", quality=30))
    assert rippled.skeleton.sum() == pytest.approx(plain.skeleton.sum(), rel=0.06)


def test_black_and_white_is_told_from_grey():
    assert cleaned(ring()).tonal
    assert not cleaned(ring() > 128).tonal


def test_turning_is_anticlockwise_and_loses_no_ink():
    page = np.full((200, 400), 255, np.uint8)
    cv2.line(page, (20, 100), (380, 100), 0, 4)
    level = cleaned(page)
    rising = turned(level, 30)
    assert np.polyfit(*coordinates(rising.skeleton).T, 1)[0] == pytest.approx(-np.tan(np.radians(30)), abs=0.02)
    assert rising.ink.sum() == pytest.approx(level.ink.sum(), rel=0.01)


@given(st.integers(-60, 60))
def test_turning_leaves_no_negative_ink(steps):
    assert turned(cleaned(random_writer(1).genuine(0)), 3 * steps).ink.min() == 0


@pytest.mark.parametrize("grain", [0, 3, 12])
@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (300, 500)])
def test_blank_paper_is_refused(shape, grain):
    paper = np.random.default_rng(0).normal(220, grain, shape).clip(0, 255).astype(np.uint8)
    with pytest.raises(InputError, match=r"drawing: .*blank"):
        cleaned(paper)
