"""Lines with known centres, drawn as ink."""

import cv2
import numpy as np
from hypothesis import strategies as st

from paraph.preprocessing.signature import clean
from paraph.reading.picture import read_picture

FINE = 4


def inked(*lines, pen=4, size=(400, 300)):
    """0 on paper and 1 on the lines, which are sequences of (x, y)."""
    page = np.zeros((FINE * size[1], FINE * size[0]), np.uint8)
    for line in lines:
        points = np.rint((np.array(line, float) + 0.5) * FINE - 0.5).astype(np.int32)
        cv2.polylines(page, [points], False, 255, round(FINE * pen) - 1)
    return cv2.resize(page, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def picture(*lines, **options):
    return np.rint(250 - 210 * inked(*lines, **options)).astype(np.uint8)


def signature_of(*lines, **options):
    return clean(read_picture(picture(*lines, **options), name="drawing"))


def oval(x, y, across, down):
    angles = np.linspace(0, 2 * np.pi, 120)
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)])


def coil(left=60, right=340, y=130, height=40):
    """Five loops, like a row of the letter l."""
    angles = np.linspace(0, 10 * np.pi, 400)
    return np.column_stack([np.linspace(left, right, 400) + 22 * np.sin(angles), y + height * np.cos(angles)])


def pieces(mask):
    return cv2.connectedComponents(mask.astype(np.uint8))[0] - 1


@st.composite
def scribbles(draw):
    """The ink of a few zigzags, with grain. They may cross, touch, and run off the page."""
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    lines = rng.uniform(-5, 125, (draw(st.integers(1, 3)), 5, 2))
    ink = inked(*lines, pen=draw(st.integers(3, 6)), size=(120, 120))
    return ink * rng.uniform(0.8, 1.2, ink.shape).astype(np.float32)
