"""A signature as points along its strokes, each with a description of the writing round it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from ..preprocessing.cache import once
from ..preprocessing.signature import RADIUS, Signature
from .canvas import draw_canvas
from .directions import direction_descriptors, direction_shares, stroke_directions, wobble
from .layout import Layout, lay_out
from .learned import learned_descriptors
from .pressure import pressure_maps, shading


@dataclass(frozen=True, eq=False)
class Strokes:
    layout: Layout
    shapes: NDArray[np.float32]  # (4, POINTS, 168), fine to coarse, unit length
    learned: NDArray[np.float32]  # (2, POINTS, 64): form and flow, unit length
    importance: NDArray[np.float32]  # (POINTS,): how well each place tells a writer from an imitator; adds up to 1
    pressure: NDArray[np.float32]  # (POINTS, 2): ranks of darkness and of ink mass, −1 to 1
    wobble: NDArray[np.float32]  # (POINTS,)
    slant: NDArray[np.float32]  # (8,): root of the share of the line that runs in each direction
    length: float  # of all strokes, in sizes
    pen: float  # width, in sizes
    shading: float  # how much the line's darkness varies, from 0 for a marker to about 0.4 for a pencil
    resolution: float  # pixels of the picture per size
    tonal: bool
    overprint: float  # share of the strokes that lay on or against print


@once
def strokes_of(signature: Signature, model: Model) -> Strokes:
    """A signature may meet many sets of references, and is described once."""
    layout = lay_out(signature)
    directions = stroke_directions(signature)
    shares = direction_shares(directions)
    pressure = pressure_maps(signature)
    learned, importance = learned_descriptors(*draw_canvas(signature, layout, pressure), model)
    x, y = layout.pixels.astype(np.intp).T
    return Strokes(
        layout=layout,
        shapes=direction_descriptors(signature, layout, shares),
        learned=learned,
        importance=(importance / importance.sum(axis=1, keepdims=True)).mean(axis=0),
        pressure=pressure[y, x],
        wobble=wobble(signature, layout, directions),
        slant=np.sqrt(shares.mean(axis=0)),
        length=len(directions) / layout.size,
        pen=signature.pen_width / layout.size,
        shading=shading(signature),
        resolution=layout.size * signature.resolution / RADIUS,
        tonal=signature.tonal,
        overprint=signature.region.overprint,
    )
