import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.features.shapes import features_of, measured, word

TWO_WORDS = [*word(100, 300, 150), *word(350, 300, 300, angle=10)]


@given(st.integers(-30, 30))
def test_a_baseline_rises_with_its_word(angle):
    [line] = measured("baseline", word(200, 280, 350, angle=angle))
    assert line["angle"] == pytest.approx(angle, abs=1)


def test_each_word_has_a_baseline_and_the_wider_comes_first():
    long, short = measured("baseline", TWO_WORDS)
    assert (long["angle"], short["angle"]) == pytest.approx((10, 0), abs=1)
    assert long["length"] / short["length"] == pytest.approx(2, rel=0.03)
    assert short["start x"] < short["end x"] < 0 < long["end x"]
    assert long["start y"] < 0 < long["end y"]


def test_the_outline_lies_under_the_word():
    whole, line, *_ = features_of(word(200, 280, 350))
    assert line.outline[:, 1] == pytest.approx(whole.outline[:, 1].max(), abs=2)


def test_a_short_lift_of_the_pen_does_not_split_a_word():
    assert len(measured("baseline", [*word(100, 300, 250), *word(360, 300, 250)])) == 1


def test_an_accent_counts_and_a_dot_does_not():
    accent, dot = [(150, 210), (190, 200)], [(500, 150), (502, 150)]
    [whole] = measured("signature", [*TWO_WORDS, accent, dot])
    assert whole["baseline count"] == 3
