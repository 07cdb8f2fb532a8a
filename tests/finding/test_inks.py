import cv2
import numpy as np
import pytest

from paraph.finding.inks import each_ink
from training.scenes.scene import BLACK, BLUE, RED, paper, signed

PEN, RING = np.zeros((2, 300, 400), np.float32)
cv2.line(PEN, (20, 280), (380, 20), 0.8, 4)
cv2.circle(RING, (200, 150), 110, 0.7, 5)


@pytest.mark.parametrize(("pen", "stamp"), [(BLUE, RED), (BLACK, (30, 140, 80)), (BLUE, BLACK)])
def test_a_stroke_and_a_stamp_that_cross_come_apart(pen, stamp):
    page = signed(signed(paper(400, 300), PEN, 0, 0, pen).pixels, RING, 0, 0, stamp).pixels
    marked = [cv2.cvtColor(ink, cv2.COLOR_RGB2GRAY) < 200 for ink in each_ink(page)]
    stroke, ring = sorted(marked, key=lambda ink: -ink[PEN > 0].mean())
    assert min(stroke[PEN > 0].mean(), ring[RING > 0].mean()) > 0.93
    assert max(stroke[RING > PEN].mean(), ring[PEN > RING].mean()) < 0.05


def test_one_pen_is_one_ink_however_hard_it_is_pressed():
    assert each_ink(signed(paper(400, 300), np.maximum(PEN, RING / 3), 0, 0, BLUE).pixels) == []
    assert each_ink(paper(400, 300)) == []
