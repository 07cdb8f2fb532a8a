"""Stroke descriptors from a small convolutional network, which training/descriptors.py fits."""

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from ..preprocessing.signature import Signature
from .canvas import draw_canvas, view, view_size
from .layout import rotation

NETWORK = "descriptors.onnx"


def learned_descriptors(
    signature: Signature, tilt: float, model: Model
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """At each point of the layout, turned by `tilt` degrees: a unit descriptor, and how much it matters."""
    canvas, pixels = draw_canvas(signature)
    size = view_size(np.ptp(pixels @ rotation(tilt).T, axis=0))
    image, spots = view(canvas, pixels, rotation(tilt), size)
    planes, places = np.ascontiguousarray(image.transpose(2, 0, 1)), (spots / size).astype(np.float32)
    [descriptors], [importance] = model.run(
        NETWORK, ["descriptors", "importance"], canvas=planes[None], spots=places[None]
    )
    return descriptors, importance
