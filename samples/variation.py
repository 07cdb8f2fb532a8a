"""How a plan changes: from the copybook to a person, from one signing to the next, and in another's hand."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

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
NATURAL = Spread(slant=0.05, tilt=0.025, aspect=0.05, stretch=0.1, wander=0.08, aim=0.05, bend=0.13, force=0.07)
MISREAD = Spread(slant=0.16, tilt=0.04, aspect=0.13, stretch=0.22, wander=0.13, aim=0.1, bend=0.28, force=0)
DRIFT = 3.0  # x-heights between independent values of a local change: about two letters
IMITATOR_FORCE = 0.12  # standard deviation of an imitator's log pressure; a signer's is about 0.3
IMITATOR_LIFTS = 3  # pauses to look at the model


def vary(plan: Plan, spread: Spread, rng: np.random.Generator) -> Plan:
    """The same moves, with other proportions, aims, bends and pressures."""
    x, y, count = plan.target.real, plan.target.imag, len(plan.target)

    # The changes are smooth functions of position, so that a dot or a bar stays with its letter.
    grid = np.arange(x.min(), x.max() + 1, 0.25)
    knots = rng.normal(size=(3, len(grid)))
    sigma = DRIFT / 0.25 / 2
    spacing, height, baseline = gaussian_filter1d(knots, sigma, mode="wrap") * np.sqrt(2 * np.sqrt(np.pi) * sigma)
    across = grid[0] + 0.25 * np.cumsum(np.exp(spread.stretch * spacing))
    y = y * np.exp(spread.stretch * np.interp(x, grid, height) + rng.normal(0, spread.aspect))
    y += spread.wander * np.interp(x, grid, baseline)
    target = np.interp(x, grid, across) + rng.normal(0, spread.slant) * y + 1j * y

    # Longer moves miss by more, and a straight line is far easier to spoil when it is short.
    length = np.abs(plan.chord)
    target += spread.aim * np.sqrt(np.clip(length, 0.3, 4)) * (rng.normal(size=count) + 1j * rng.normal(size=count))
    bend = plan.bend * np.exp(rng.normal(0, spread.bend, count) / np.maximum(np.abs(plan.bend), 1))
    bend += rng.normal(0, spread.bend, count) / (1 + length)
    force = plan.force + rng.normal(0, spread.force, count)
    return Plan(target * np.exp(1j * rng.normal(0, spread.tilt)), bend, plan.down, force)


def misread(plan: Plan, rng: np.random.Generator) -> Plan:
    """What an imitator takes the plan to be. A picture shows the shape, but hardly the pressure or the pen lifts."""
    seen = vary(plan, MISREAD, rng)
    force = rng.normal(0, IMITATOR_FORCE, len(plan.force))

    # A pause is a short move in the air, put in before an upstroke: the line breaks and loses none of its length.
    chord = seen.chord
    upstrokes = np.flatnonzero(plan.down & np.roll(plan.down, 1) & (chord.real > 0) & (chord.imag > 0))
    pauses = rng.permutation(upstrokes)[:IMITATOR_LIFTS]
    return replace(
        seen,
        target=np.insert(seen.target, pauses, seen.target[pauses - 1] + 0.22 * np.sign(chord[pauses].real)),
        bend=np.insert(seen.bend, pauses, 0),
        down=np.insert(seen.down, pauses, False),
        force=np.insert(force, pauses, 0),
    )
