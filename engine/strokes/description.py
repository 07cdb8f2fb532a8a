"""A signature as points along its strokes, each with a description of the writing round it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import RADIUS, Signature
from .directions import direction_descriptors
from .layout import Layout, lay_out, rotation
from .learned import learned_descriptors
from .pressure import pressure_maps, shading


@dataclass(frozen=True, eq=False)
class Strokes:
    layout: Layout
    tilt: float  # degrees anticlockwise by which the points and all descriptors are turned from the frame
    points: NDArray[np.float32]  # (POINTS, 2): about the centre, in sizes
    learned: NDArray[np.float32]  # (POINTS, 64), unit length
    shapes: NDArray[np.float32]  # (POINTS, 168), unit length
    importance: NDArray[np.float32]  # (POINTS,): how well each place tells a writer from an imitator; adds up to 1
    pressure: NDArray[np.float32]  # (POINTS,): the rank of the ink's mass, −1 to 1
    length: float  # of all strokes, in sizes
    pen: float  # width, in sizes
    shading: float  # how much the line's darkness varies, from 0 for a marker to about 0.4 for a pencil
    resolution: float  # pixels of the picture per size
    tonal: bool
    overprint: float  # share of the strokes that lay on or against print


@once
def strokes_of(signature: Signature, model: Model, tilt: float = 0.0) -> Strokes:
    """A signature may meet many sets of references, and is described once for each tilt."""
    layout = lay_out(signature)
    learned, importance = learned_descriptors(signature, tilt, model)
    x, y = layout.pixels.astype(np.intp).T
    return Strokes(
        layout=layout,
        tilt=tilt,
        points=layout.points @ rotation(tilt).T,
        learned=learned,
        shapes=direction_descriptors(signature, tilt),
        importance=importance / importance.sum(),
        pressure=pressure_maps(signature)[y, x, 1],
        length=len(points_of(signature)) / layout.size,
        pen=signature.pen_width / layout.size,
        shading=shading(signature),
        resolution=layout.size * signature.resolution / RADIUS,
        tonal=signature.tonal,
        overprint=signature.region.overprint,
    )
