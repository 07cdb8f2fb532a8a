"""A tidy signature as people really have it. A scene maker takes RGB pixels and a generator, and gives a Scene."""

from collections.abc import Callable

import numpy as np

from . import documents, pads, photos, stationery
from .scene import Scene

SCENES: dict[str, Callable[[np.ndarray, np.random.Generator], Scene]] = {
    "shadow": photos.shadow,
    "dim": photos.dim,
    "coloured": photos.coloured,
    "pencil": photos.pencil,
    "blur": photos.blur,
    "jpeg": photos.jpeg,
    "table": photos.table,
    "far": photos.far,
    "tilt": photos.tilt,
    "turned": photos.turned,
    "600dpi": photos.fine,
    "150dpi": photos.coarse,
    "ruled": stationery.ruled,
    "squared": stationery.squared,
    "line": stationery.line,
    "box": stationery.box,
    "stamp": stationery.stamp,
    "cheque": documents.cheque,
    "form": documents.form,
    "form-photo": documents.form_photo,
    "pdf": documents.pdf,
    "pad-black": pads.black,
    "pad-white": pads.white,
    "pad-negative": pads.negative,
    "pad-even": pads.even,
}

__all__ = ["SCENES", "Scene"]
