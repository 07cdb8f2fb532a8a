"""Stroke descriptors from a small convolutional network, which training/descriptors.py fits.

It has two branches. "Form" sees the skeleton alone, so that no pen can sway it. "Flow" also sees where the line is
heavy or light, which says more where the pens are alike and misleads where they differ.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..model import Model

NETWORK = "descriptors.onnx"
BORDER = 4  # canvas pixels of paper round the outermost points, as in training
STRIDE = 16  # canvas pixels to a cell of the coarsest layer


def learned_descriptors(
    canvas: NDArray[np.float32], spots: NDArray[np.float32], model: Model
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """At each (x, y) of `spots` on the canvas, for form and for flow: a unit descriptor, and how much it matters."""
    corner = np.floor(spots.min(axis=0)) - BORDER
    width, height = (np.ceil((spots.max(axis=0) - corner + BORDER + 1) / STRIDE) * STRIDE).astype(int)
    window = cv2.warpAffine(canvas, np.column_stack([np.eye(2), -corner]), (width, height), flags=cv2.INTER_NEAREST)
    planes, places = np.ascontiguousarray(window.transpose(2, 0, 1)), (spots - corner) / (width, height)
    descriptors, importance = model.run(
        NETWORK, ["descriptors", "importance"], canvas=planes[None], spots=places.astype(np.float32)[None]
    )
    return descriptors, importance
