import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.samples.ink import BLACK, Pen, Stroke, fit, render
from paraph.samples.paper import blank_paper

PAPER = blank_paper(300, 100, np.random.default_rng(0))


def darkness(strokes, pen=BLACK):
    picture = render(strokes, pen, PAPER, np.random.default_rng(0))
    return 1 - picture[..., 0] / PAPER.colour[..., 0]


def line(y, *, pressure=0.5, samples=30):
    return Stroke(np.linspace(20, 280, samples), np.full(samples, y), np.full(samples, pressure))


def profile(dark, y):
    """Peak darkness of the horizontal line at `y`, and its width at half that."""
    across = dark[y - 10 : y + 11, 40:260].mean(axis=1)
    fine = np.interp(np.arange(0, 20, 0.01), np.arange(21), across)
    return across.max(), 0.01 * np.count_nonzero(fine > across.max() / 2)


@pytest.mark.parametrize("width", [3, 5, 9])
def test_an_ordinary_line_is_as_wide_as_the_pen(width):
    _, measured = profile(darkness([line(50)], Pen(BLACK.absorption, width)), 50)
    assert measured == pytest.approx(width, rel=0.12)


@pytest.mark.parametrize(
    ("light", "heavy"),
    [({"pressure": 0.25}, {"pressure": 0.9}), ({"samples": 10}, {"samples": 200})],
    ids=["pressure", "slowness"],
)
def test_a_line_grows_darker_and_wider_with(light, heavy):
    dark = darkness([line(30, **light), line(70, **heavy)])
    assert np.all(np.array(profile(dark, 70)) > 1.1 * np.array(profile(dark, 30)))


def test_the_sampling_rate_does_not_change_the_picture():
    assert np.abs(darkness([line(50.2, samples=5)]) - darkness([line(50.2, samples=500)])).max() < 0.03


def test_sparse_samples_are_joined_by_a_curve():
    angle = np.linspace(0, 2 * np.pi, 9)
    rows, columns = np.nonzero(darkness([Stroke(150 + 40 * np.cos(angle), 50 + 40 * np.sin(angle), angle**0)]) > 0.5)
    assert np.hypot(columns - 150, rows - 50).mean() == pytest.approx(40, abs=0.5)  # an octagon gives 38


def test_a_single_sample_leaves_a_dot():
    dark = darkness([Stroke(np.array([100]), np.array([50]), np.array([0.6]))])
    assert dark[50, 100] > 0.5
    assert np.count_nonzero(dark > 0.05) < 40


@pytest.mark.parametrize("strokes", [[], [line(50, samples=0)], [line(50, pressure=0)], [line(-30)], [line(130)]])
def test_the_sheet_stays_blank_unless_the_pen_presses_on_it(strokes):
    assert np.abs(darkness(strokes)).max() < 0.005


def test_fit_centres_keeps_proportions_and_turns_y_over():
    (stroke,) = fit([Stroke(np.array([5.0, 7.0]), np.array([1.0, 2.0]), np.ones(2))], (10, 20, 100, 100))
    assert stroke.x == pytest.approx([10, 110])
    assert stroke.y == pytest.approx([95, 45])


@given(st.lists(st.tuples(st.integers(-50, 350), st.integers(-50, 150), st.floats(0, 1)), min_size=1, max_size=12))
def test_any_trajectory_only_darkens_the_paper(samples):
    with np.errstate(invalid="raise", divide="raise"):
        assert darkness([Stroke(*np.array(samples).T)]).min() > -0.005
