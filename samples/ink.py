"""A ballpoint on paper: any pen trajectory, from the motor model or a tablet, turned into a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from .paper import Paper

# All by judgement, beside scans of ballpoint signatures.
STEP = 0.8  # pixels between dabs of ink
SOFTNESS = 1.2  # pixels over which the edge of a line fades
THINNING = 0.18  # ink flow falls as this power of the speed
FLOW_NOISE = 0.15  # standard deviation of the log flow, as the ball picks up ink unevenly
FLOW_LENGTH = 4.0  # pixels over which that noise is smoothed
GRAIN = 0.55  # standard deviation of the log density that the paper's tooth gives the lightest line


class Stroke(NamedTuple):
    """The pen from landing to lift, sampled at equal times: the spacing of the samples is its speed."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    pressure: NDArray[np.float64]  # 0 to 1; an ordinary line is about 0.5


@dataclass(frozen=True)
class Pen:
    absorption: tuple[float, float, float]  # optical density (natural log) of an ordinary line in red, green and blue
    width: float = 3.8  # of an ordinary line, in pixels


BLUE = Pen((1.3, 1.2, 0.5))
BLACK = Pen((1.25, 1.25, 1.15))


def fit(strokes: Sequence[Stroke], box: tuple[float, float, float, float]) -> list[Stroke]:
    """Strokes with y upwards, as large as fits in the middle of `box` = (x, y, width, height), with y downwards."""
    left, top, width, height = box
    x, y = np.concatenate([s.x for s in strokes]), np.concatenate([s.y for s in strokes])
    scale = 1 / max(np.ptp(x) / width, np.ptp(y) / height, 1e-9)
    middle_x, middle_y = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
    return [
        Stroke(left + width / 2 + scale * (s.x - middle_x), top + height / 2 - scale * (s.y - middle_y), s.pressure)
        for s in strokes
    ]


def render(strokes: Sequence[Stroke], pen: Pen, paper: Paper, rng: np.random.Generator) -> NDArray[np.uint8]:
    """The sheet with the strokes on it, as (height, width, 3) RGB.

    Strokes are in pixels, y downwards; what falls off the sheet is lost. A line is wider and darker where the pen
    presses, and where it is slower than in the rest of these strokes, so the sampling rate does not matter.
    """
    picture = paper.colour.copy()
    traced = [dabs(stroke) for stroke in strokes if len(stroke.x)]
    if traced:
        x, y, pressure, speed = np.concatenate(traced, axis=1)
        haste = np.clip(speed / max(np.median(speed), 1e-9), 0.15, 4) ** THINNING
        noise = gaussian_filter1d(rng.normal(size=len(x)), FLOW_LENGTH / STEP)
        flow = (2 * pressure) ** 0.9 / haste * np.exp(FLOW_NOISE * noise / max(noise.std(), 0.1))
        radius = pen.width / 2 * (0.55 + 0.45 * np.sqrt(2 * pressure) / haste)

        density = _deposit(x, y, radius, flow, paper.tooth.shape)
        inked = np.nonzero(density)
        # A light line touches only the peaks of the paper; a heavy one fills the valleys too.
        amount = density[inked] * np.exp(GRAIN * paper.tooth[inked] / (1 + 2 * density[inked]))
        picture[inked] *= np.exp(-amount[:, None] * np.array(pen.absorption))
    return np.minimum(picture + 0.5, 255).astype(np.uint8)


def dabs(stroke: Stroke) -> NDArray[np.float64]:
    """Rows of x, y, pressure and speed, at equal distances along a smooth curve through the samples."""
    points = np.column_stack([stroke.x, stroke.y]).astype(float)
    pressure = np.clip(stroke.pressure, 0, 1)
    if np.ptp(points, axis=0).max() < STEP:  # a pen set down and lifted still leaves a dot
        return np.tile([[*points[0], pressure.max(), 0]], (4, 1)).T

    samples = np.arange(len(points))
    curve = CubicSpline(samples, points)
    fine = np.linspace(0, samples[-1], 4 * len(points))
    speed = np.hypot(*curve(fine, 1).T)
    distance = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(curve(fine), axis=0).T))])
    time = np.interp(np.arange(0, distance[-1], STEP), distance, fine)
    return np.vstack([curve(time).T, np.interp(time, samples, pressure), np.interp(time, fine, speed)])


def _deposit(
    x: NDArray[np.float64],
    y: NDArray[np.float64],
    radius: NDArray[np.float64],
    flow: NDArray[np.float64],
    shape: tuple[int, ...],
) -> NDArray[np.float64]:
    """The ink at each pixel: `flow` on the middle of a line, and the sum where lines cross."""
    reach = int(radius.max() + SOFTNESS / 2 + 0.5)
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, 1, -1)
    row, column = np.rint(y).astype(int)[:, None] + down, np.rint(x).astype(int)[:, None] + across
    distance = np.sqrt((row - y[:, None]) ** 2 + (column - x[:, None]) ** 2)
    ink = np.clip((radius[:, None] - distance) / SOFTNESS + 0.5, 0, 1) * (flow * STEP / (2 * radius))[:, None]
    kept = (ink > 0) & (row >= 0) & (row < shape[0]) & (column >= 0) & (column < shape[1])
    return np.bincount((row * shape[1] + column)[kept], ink[kept], shape[0] * shape[1]).astype(float).reshape(shape)
