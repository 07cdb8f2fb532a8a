"""Which way up a signature is, judged by the references: a photo has no fixed horizontal."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .rose import SECTORS

# Measured on the corpora.
OWN_TILT = 7.5  # degrees; up to here a tilt is the writer's own, and the alignment takes it up
ALIKE = 0.7  # cosine between roses below which signatures are too unlike to say which way up one is
NEARLY = 0.08  # references whose cosine is within this of the best have a say
UPRIGHT = 0.03  # what the cosine must gain from a turn of more than 30 degrees

ANGLES = (np.arange(SECTORS) * 360 / SECTORS + 180) % 360 - 180

Roses = Sequence[NDArray[np.float32]]


def resemblance(roses: Roses, others: Roses) -> NDArray[np.float32]:
    """(len(roses), len(others), SECTORS): the cosine between two roses with the first turned by each of ANGLES."""
    own, other = (np.fft.rfft(np.array(each), axis=1).transpose(1, 0, 2) for each in (roses, others))
    return np.fft.irfft(own @ other.conj().transpose(0, 2, 1), SECTORS, axis=0).transpose(1, 2, 0).astype(np.float32)


def reference_turns(resemblances: NDArray[np.float32]) -> list[float]:
    """The anticlockwise turn that lines each reference up with the way that most of them lie."""
    best = resemblances.max(axis=2)
    central = int(best.sum(axis=0).argmax())
    shifts = resemblances[central, best[central] >= ALIKE].argmax(axis=1)
    usual = shifts[np.abs(ANGLES[shifts[:, None] - shifts]).sum(axis=0).argmin()]
    turns = {central: _beyond_own_tilt(ANGLES[usual])}
    # Each joins those that it is most like, so that a second style is lined up within itself.
    while waiting := [index for index in range(len(best)) if index not in turns]:
        placed = list(turns)
        index = waiting[best[np.ix_(waiting, placed)].max(axis=1).argmax()]
        turns[index] = turn_towards(resemblances[index, placed], list(turns.values()))
    return [turns[index] for index in range(len(best))]


def turn_towards(resemblances: NDArray[np.float32], turns: Sequence[float]) -> float:
    """The turn for one signature, from (references, SECTORS) against references that have been given `turns`."""
    best = resemblances.max(axis=1)
    curves = [np.roll(curve, round(turn * SECTORS / 360)) for curve, turn in zip(resemblances, turns, strict=True)]
    curve = np.mean(curves, axis=0, where=(best >= best.max() - NEARLY)[:, None]) - UPRIGHT * (np.abs(ANGLES) > 30)
    return _beyond_own_tilt(ANGLES[curve.argmax()]) if best.max() >= ALIKE else 0.0


def _beyond_own_tilt(angle: float) -> float:
    return float(angle) if abs(angle) > OWN_TILT else 0.0
