"""A signature as the descriptor network sees it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..preprocessing.signature import Signature, resample
from .layout import Layout

PIXELS_PER_SIZE = 48


def draw_canvas(
    signature: Signature, layout: Layout, pressure: NDArray[np.float32], *, zoom: int = 1
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The canvas, (height, width, 4), and the layout's points on it. Training draws at `zoom` times the scale.

    The channels are ink, skeleton, and the two pressure ranks; each is about 1 on a stroke, whatever the pen.
    """
    scale = zoom * PIXELS_PER_SIZE / layout.size
    layers = cv2.merge([signature.ink, signature.skeleton.astype(np.float32), *cv2.split(pressure)])
    canvas = resample(layers, scale)
    ink_per_length = signature.ink.sum() / np.count_nonzero(signature.skeleton)
    canvas *= np.array([1.5 / ink_per_length, 1, 1, 1], np.float32) * np.float32(zoom / scale)
    stretch = np.divide(canvas.shape[1::-1], layers.shape[1::-1], dtype=np.float32)
    return canvas, (layout.pixels + 0.5) * stretch - 0.5
