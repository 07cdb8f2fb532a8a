"""Stroke descriptors from a small convolutional network, which training/descriptors.py fits.

It has two branches. "Form" sees the skeleton alone, so that no pen can sway it. "Flow" also sees where the line is
heavy or light, which says more where the pens are alike and misleads where they differ.
"""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("descriptors.onnx")
BORDER = 4  # canvas pixels of paper round the outermost points, as in training
STRIDE = 16  # canvas pixels to a cell of the coarsest layer

_running = threading.Lock()  # a network holds its input between two calls


def learned_descriptors(
    canvas: NDArray[np.float32], spots: NDArray[np.float32], *, weights: Path = WEIGHTS
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """At each (x, y) of `spots` on the canvas, for form and for flow: a unit descriptor, and how much it matters."""
    corner = np.floor(spots.min(axis=0)) - BORDER
    width, height = (np.ceil((spots.max(axis=0) - corner + BORDER + 1) / STRIDE) * STRIDE).astype(int)
    window = cv2.warpAffine(canvas, np.column_stack([np.eye(2), -corner]), (width, height), flags=cv2.INTER_NEAREST)
    with _running:
        network = _network(weights)
        network.setInput(np.ascontiguousarray(window.transpose(2, 0, 1))[None], "canvas")
        network.setInput(((spots - corner) / (width, height)).astype(np.float32)[None], "spots")
        descriptors, importance = network.forward(["descriptors", "importance"])
        return np.array(descriptors, np.float32), np.array(importance, np.float32)


@cache
def _network(weights: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(weights, np.uint8))
