"""Shapes drawn with a pen of known width, and the features found on them."""

import cv2
import numpy as np

from paraph.features.extract import extract_features
from paraph.preprocessing.signature import clean
from paraph.reading.picture import read_picture


def ellipse(x, y, a, b, *, angle=0, degrees=360):
    """Points on an ellipse with semi-axes a and b, turned anticlockwise as seen."""
    t = np.radians(np.linspace(0, degrees, 120))
    z = (a * np.cos(t) + 1j * b * np.sin(t)) * np.exp(-1j * np.radians(angle))
    return np.column_stack([x + z.real, y + z.imag])


def word(x, y, length, *, angle=0):
    """Upright strokes standing on a line that starts at (x, y) and rises by `angle` degrees."""
    step = np.array([np.cos(np.radians(angle)), -np.sin(np.radians(angle))])
    feet = [(x, y) + along * step for along in np.linspace(0, length, 4)]
    return [[feet[0], feet[-1]], *([foot, foot - (0, 50)] for foot in feet)]


def page_of(strokes, *, pen=4, scale=1.0):
    page = np.full((round(500 * scale), round(800 * scale)), 255, np.uint8)
    lines = [np.rint(np.array(stroke) * scale * 16).astype(np.int32) for stroke in strokes]
    cv2.polylines(page, lines, False, 30, round(pen * scale), cv2.LINE_AA, shift=4)
    return page


def features_on(page):
    return extract_features(clean(read_picture(page, name="drawing")))


def features_of(strokes, **how):
    return features_on(page_of(strokes, **how))


def measured(kind, strokes, **how):
    """The properties of each feature of one kind."""
    return [feature.properties for feature in features_of(strokes, **how) if feature.kind == kind]
