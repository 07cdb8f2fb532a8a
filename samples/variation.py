"""How a plan changes: from the copybook to a person, from one signing to the next, and in another's hand."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .plan import Plan


@dataclass(frozen=True)
class Spread:
    """Standard deviations of the changes to a plan."""

    slant: float  # horizontal shift per unit of height
    tilt: float  # radians
    aspect: float  # log of height over width
    stretch: float  # log of the local spacing and of the local height
    wander: float  # of the baseline, in x-heights
    aim: float  # of each target, in x-heights, for a move one x-height long
    bend: float  # log of each bend
    force: float  # log of each move's pressure


# All by judgement, beside real signers' repeats and imitations.
PERSONAL = Spread(slant=0, tilt=0, aspect=0, stretch=0.1, wander=0.08, aim=0.06, bend=0.15, force=0)
NATURAL = Spread(slant=0.06, tilt=0.028, aspect=0.05, stretch=0.11, wander=0.09, aim=0.055, bend=0.16, force=0.07)
MISREAD = Spread(slant=0.2, tilt=0.03, aspect=0.12, stretch=0.2, wander=0.14, aim=0.12, bend=0.38, force=0)
DRIFT = (4.0, 16.0)  # shortest and longest wavelength of a local change, in x-heights: three letters to a whole name
IMITATOR_FORCE = 0.12  # standard deviation of an imitator's log pressure; a signer's is about 0.3
IMITATOR_LIFTS = 3  # pauses to look at the model
PAUSE_GAP = 0.2  # x-heights between where the pen stops and where it resumes


def vary(plan: Plan, spread: Spread, rng: np.random.Generator) -> Plan:
    """The same moves, with other proportions, aims, bends and pressures."""
    x, y, count = plan.target.real, plan.target.imag, len(plan.target)

    # The changes are smooth functions of position, so that a dot or a bar stays with its letter.
    grid, step = np.linspace(x.min(), x.max(), 100, retstep=True)
    across = grid[0] + step * np.cumsum(np.exp(spread.stretch * _drift(grid, rng)))
    y = y * np.exp(spread.stretch * _drift(x, rng) + rng.normal(0, spread.aspect)) + spread.wander * _drift(x, rng)
    slant = spread.slant * (rng.normal() + _drift(x, rng)) / np.sqrt(2)
    target = np.interp(x, grid, across) + slant * y + 1j * y

    # Longer moves miss by more, but keep straighter.
    length = np.abs(plan.chord)
    target += spread.aim * np.sqrt(np.clip(length, 0.3, 4)) * (rng.normal(size=count) + 1j * rng.normal(size=count))
    bend = plan.bend * np.exp(rng.normal(0, spread.bend, count) / np.maximum(np.abs(plan.bend), 1))
    bend += rng.normal(0, spread.bend, count) / (1 + length)
    force = plan.force + rng.normal(0, spread.force, count)
    return Plan(target, bend, plan.down, force, plan.tilt + rng.normal(0, spread.tilt))


def misread(plan: Plan, rng: np.random.Generator) -> Plan:
    """What an imitator takes the plan to be. A picture shows the shape, but hardly the pressure or the pen lifts."""
    seen = vary(plan, MISREAD, rng)
    force = rng.normal(0, IMITATOR_FORCE, len(plan.force))

    # A pause is a short move in the air, put in before an upstroke, where a letter starts or turns.
    chord = seen.chord
    upstrokes = np.flatnonzero(plan.down & np.roll(plan.down, 1) & (chord.real > 0) & (chord.imag > 0))
    pauses = rng.permutation(upstrokes)[:IMITATOR_LIFTS]
    return Plan(
        target=np.insert(seen.target, pauses, seen.target[pauses - 1] + PAUSE_GAP),
        bend=np.insert(seen.bend, pauses, 0),
        down=np.insert(seen.down, pauses, False),
        force=np.insert(force, pauses, 0),
        tilt=seen.tilt,
    )


def _drift(x: NDArray[np.float64], rng: np.random.Generator) -> NDArray[np.float64]:
    """A random smooth function of unit variance. A sum of a few waves is bounded, so it never tears a letter apart."""
    waves = 3
    phase = 2 * np.pi * (x[:, None] / rng.uniform(*DRIFT, waves) + rng.random(waves))
    return np.sqrt(2 / waves) * np.sin(phase).sum(axis=1)
