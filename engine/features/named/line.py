"""How the line behaves along the strokes: its length, its weight, its steadiness, and how it ends."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...preprocessing.cache import once
from ...preprocessing.signature import Signature
from ...strokes.directions import TREMOR, stroke_directions
from ...strokes.pressure import pressure_ranks
from ..geometry import origin_of
from .tracing import trace

STAIRS = 2  # pixels either way over which a stroke is smoothed, or the grid's steps would lengthen it by 5%
TAIL = 0.2  # radii of a stroke that make its ending; judgement: about a small letter's height
TIP, BODY = (0.1, 0.2, 0.3), (0.8, 0.9, 1.0)  # shares of the tail at which the ink is weighed; judgement


@dataclass(frozen=True, eq=False)
class Line:
    """A value for each pixel of the tracing."""

    length: NDArray[np.float64]  # radii from the pixel before it in the stroke
    intensity: NDArray[np.float64]  # the rank of the ink per length within this signature, −1 to 1
    waver: NDArray[np.float64]  # degrees between the direction and its running mean; an even curve has none
    clarity: NDArray[np.float64]  # 1 on a lone line, and near 0 at a crossing or an end, which has no direction


@dataclass(frozen=True, eq=False)
class Ending:
    tail: NDArray[np.complex128]  # x + iy, from the tip inwards
    taper: float  # the share of its ink that the line has lost at the tip: 0 is blunt, and below 0 a blot


@once
def line_of(signature: Signature) -> Line:
    tracing, radius = trace(signature), origin_of(signature).radius
    smooth = tracing.running_mean(tracing.places, STAIRS)
    length = np.abs(np.diff(smooth, prepend=0)) / radius
    length[tracing.spans[:, 0]] = 0
    directions = stroke_directions(signature)[tracing.pixels].astype(complex)
    turn = directions * tracing.running_mean(directions, round(2 * TREMOR * radius)).conj()
    waver = np.abs(np.angle(turn.astype(np.complex64), deg=True), dtype=float) / 2
    # Ink per length, unlike darkness, is there in a black-and-white scan too.
    intensity = pressure_ranks(signature)[tracing.pixels, 1].astype(float)
    return Line(length, intensity, waver, np.square(directions.real**2 + directions.imag**2) + 1e-9)


@once
def endings_of(signature: Signature) -> list[Ending]:
    """Where strokes end in the open; those of longer strokes first."""
    tracing, reach = trace(signature), round(TAIL * origin_of(signature).radius)
    strokes, sides = np.nonzero(tracing.tips)
    sizes = tracing.spans[strokes, 1] - tracing.spans[strokes, 0]
    tips, ways, reaches = tracing.spans[strokes, sides], 1 - 2 * sides, np.minimum(sizes // 2, reach)

    at = tips[:, None] + ways[:, None] * np.rint(np.outer(reaches, TIP + BODY)).astype(np.intp)
    first, last = tracing.spans[strokes].T[..., None]
    along = tracing.places[np.minimum(at + STAIRS, last)] - tracing.places[np.maximum(at - STAIRS, first)]
    across = 1j * np.exp(1j * np.angle(along))[..., None] * np.linspace(-1, 1, 15) * (signature.pen_width + 1)
    spots = tracing.places[at][..., None] + across
    height, width = signature.ink.shape
    rows, columns = (np.rint(each).astype(np.intp) for each in (spots.imag, spots.real))
    ink = signature.ink[rows.clip(0, height - 1), columns.clip(0, width - 1)].sum(axis=2) + 1e-6
    tapers = np.maximum(1 - ink[:, : len(TIP)].sum(axis=1) / ink[:, len(TIP) :].sum(axis=1), -1)

    each = sorted(zip(*(values.tolist() for values in (-sizes, tips, ways, reaches, tapers)), strict=True))
    return [Ending(tracing.places[tip : tip + way * reach : way], taper) for _, tip, way, reach, taper in each]
