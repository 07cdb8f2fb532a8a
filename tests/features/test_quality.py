import cv2
import numpy as np
import pytest

from tests.features.shapes import ellipse, features_on, measured, page_of

PLUS = [[(200, 250), (600, 250)], [(400, 50), (400, 450)]]


def on(page, kind):
    return [feature.properties for feature in features_on(page) if feature.kind == kind]


@pytest.mark.parametrize(("pens", "sign"), [((3, 7), 1), ((7, 3), -1)])
def test_the_heavier_direction_is_found(pens, sign):
    page = np.minimum(*(page_of([stroke], pen=pen) for stroke, pen in zip(PLUS, pens, strict=True)))
    assert sign * on(page, "intensity")[0]["upright over level"] > 0.3
    level, upright = sorted(on(page, "stroke"), key=lambda stroke: abs(stroke["angle"]))
    assert sign * (upright["intensity"] - level["intensity"]) > 0.6


def test_intensity_follows_a_fading_line_and_not_the_tone_of_the_ink():
    ink = (255 - page_of([ellipse(400, 250, 250, 150)])) * np.linspace(1, 0.6, 800)
    [dark], [pale] = (on(np.rint(255 - ink * tone).astype(np.uint8), "intensity") for tone in (1, 0.4))
    assert dark["right over left"] < -0.3
    assert abs(dark["top over bottom"]) < 0.1
    assert pale == pytest.approx(dark, abs=0.03)


def test_a_pointed_end_is_tapered_and_a_square_one_blunt():
    page = np.full((500, 800), 255, np.uint8)
    cv2.fillPoly(page, [np.array([(100, 246), (640, 246), (700, 250), (640, 254), (100, 254)])], 30, cv2.LINE_AA)
    blunt, pointed = sorted(on(page, "endpoint"), key=lambda end: end["x"])
    assert abs(blunt["taper"]) < 0.1
    assert pointed["taper"] > 0.35
    assert on(page, "endings")[0]["tapered share"] == 0.5


def test_a_shaking_hand_wavers_and_an_even_curve_does_not():
    turn = np.linspace(0, 2 * np.pi, 1500)

    def tremor(shake):
        places = (180 + shake * np.sin(45 * turn)) * np.exp(1j * turn)
        return measured("tremor", [np.column_stack([400 + places.real, 250 + places.imag])])[0]

    steady, slight, shaky = map(tremor, (0, 1, 2))
    assert steady["waver"] < 1.5 and steady["shaky share"] < 0.05
    assert 2 * steady["waver"] < slight["waver"] < 0.75 * shaky["waver"]
    assert shaky["shaky share"] > 0.6
