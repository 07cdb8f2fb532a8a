"""A signature as the descriptor network sees it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..preprocessing.signature import Signature, resample
from .layout import lay_out
from .pressure import pressure_maps

PIXELS_PER_SIZE = 48  # of a view
ZOOM = 2  # a canvas is so much finer than a view of it, so that turning it adds no blur
BORDER = 4  # pixels of paper round a view's outermost points
STRIDE = 16  # pixels to a cell of the network's coarsest layer


def draw_canvas(signature: Signature) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The canvas, (height, width, 4), and the layout's points on it.

    The channels are ink, skeleton, and the two pressure ranks; each is about 1 on a stroke, whatever the pen.
    """
    layout, pressure = lay_out(signature), pressure_maps(signature)
    scale = ZOOM * PIXELS_PER_SIZE / layout.size
    layers = cv2.merge([signature.ink, signature.skeleton.astype(np.float32), *cv2.split(pressure)])
    canvas = resample(layers, scale)
    ink_per_length = signature.ink.sum() / np.count_nonzero(signature.skeleton)
    canvas *= np.array([1.5 / ink_per_length, 1, 1, 1], np.float32) * np.float32(ZOOM / scale)
    stretch = np.divide(canvas.shape[1::-1], layers.shape[1::-1], dtype=np.float32)
    return canvas, (layout.pixels + 0.5) * stretch - 0.5


def view_size(extent: np.ndarray) -> NDArray[np.intp]:
    """The width and height of a view with room for points that span so many pixels of a canvas."""
    return np.maximum(np.ceil((extent / ZOOM + 2 * BORDER) / STRIDE).astype(np.intp), 2) * STRIDE


def view(
    canvas: NDArray[np.float32], pixels: np.ndarray, linear: np.ndarray, size: np.ndarray, shift: np.ndarray | float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The canvas under a `linear` map, in the middle of a picture of this `size`, and where its points then lie."""
    mapped = pixels @ linear.T
    offset = (ZOOM * size - mapped.max(axis=0) - mapped.min(axis=0)) / 2 + shift
    fine = cv2.warpAffine(canvas, np.column_stack([linear, offset]), (ZOOM * size).tolist())
    return cv2.resize(fine, size.tolist(), interpolation=cv2.INTER_AREA), (mapped + offset + 0.5) / ZOOM - 0.5
