"""The hand: Plamondon's sigma-lognormal model, in which arcs with lognormal speed profiles overlap and add up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.special import ndtr

from .ink import Stroke
from .plan import Plan

# Time is in beats: a move one x-height long takes one. All by judgement.
TICK = 1 / 20  # beats between samples
SPREAD = 0.7  # a speed profile widens as this power of the duration, or a long move would swallow its short neighbours
AIR = 1.5  # factor on the duration of a move in the air
SIGMA = 0.25  # the lognormal's log response time
TIMING = 0.07  # standard deviation of the log duration of a move
TREMOR_PERIOD = 0.055  # beats over which tremor is smoothed
MEAN_PRESSURE = 0.55  # along the line, on the ink model's scale; the same for every hand, so darkness tells nothing


@dataclass(frozen=True)
class Hand:
    """How a plan is carried out."""

    pacing: float  # duration grows as this power of length: 0 is a practised rhythm, 1 drawing at a steady speed
    overlap: float  # standard deviation of a move's speed profile, in beats: more is rounder and quicker
    tremor: float  # standard deviation of the pen's shake, in x-heights
    taper: float  # beats that pressure takes to die away before a lift; it builds up in half that


FLUENT = Hand(pacing=0.3, overlap=0.35, tremor=0.002, taper=0.7)
CAREFUL = Hand(pacing=0.65, overlap=0.33, tremor=0.015, taper=0.03)


def perform(plan: Plan, hand: Hand, rng: np.random.Generator) -> list[Stroke]:
    """The pen's strokes, in x-heights with y upwards."""
    duration = np.maximum(np.abs(plan.chord), 0.2) ** hand.pacing * np.where(plan.down, 1, AIR)
    duration *= np.exp(rng.normal(0, TIMING, len(duration)))
    end = np.cumsum(duration)
    time = np.arange(0, end[-1], TICK)

    # Each lognormal has its median in the middle of its move's turn.
    latency = (hand.overlap * np.minimum(duration, duration**SPREAD) / SIGMA)[:, None]
    elapsed = 1 + (time - (end - duration / 2)[:, None]) / latency
    progress = ndtr(np.log(np.maximum(elapsed, 1e-9)) / SIGMA)
    position = plan.target[0] + plan.chord @ _arc(plan.bend[:, None], progress)
    position *= np.exp(1j * plan.tilt)
    position += hand.tremor * (_shake(len(time), rng) + 1j * _shake(len(time), rng))

    pressure = np.exp(np.interp(time, end - duration / 2, plan.force))
    touching = plan.down[np.searchsorted(end, time)]
    spans = np.flatnonzero(np.diff(touching, prepend=False, append=False)).reshape(-1, 2)
    for first, stop in spans:
        since = time[first:stop] - time[first] + TICK
        taper = min(hand.taper, since[-1] / 3)  # or a dot would leave no ink
        pressure[first:stop] *= np.sqrt(np.minimum(2 * since / taper, 1) * np.minimum(since[::-1] / taper, 1))
    pressure *= MEAN_PRESSURE / np.average(pressure, weights=np.abs(np.gradient(position)) * touching)
    return [Stroke(position[a:b].real, position[a:b].imag, np.minimum(pressure[a:b], 1)) for a, b in spans]


def _arc(bend: NDArray[np.float64], progress: NDArray[np.float64]) -> NDArray[np.complex128]:
    """The point that share of the way along a circular arc from 0 to 1. The sinc form holds for a straight line too."""
    turns = bend / (2 * np.pi)
    distance = progress * np.sinc(turns * progress) / np.sinc(turns)
    return np.asarray(distance * np.exp(0.5j * bend * (progress - 1)), np.complex128)


def _shake(count: int, rng: np.random.Generator) -> NDArray[np.float64]:
    noise = gaussian_filter1d(rng.normal(size=count), TREMOR_PERIOD / TICK)
    return noise / noise.std()
