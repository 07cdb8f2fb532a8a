"""Which way up a signature is, judged by the references: a photo has no fixed horizontal."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from ..preprocessing.cache import once
from ..preprocessing.signature import Signature, turned
from .description import Strokes, strokes_of
from .rose import SECTORS

# Measured on the corpora.
SLIGHT = 7.5  # degrees; up to here only the description is turned, which is quicker and leaves the picture sharp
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
    turns = {central: float(ANGLES[usual])}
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
    return float(ANGLES[curve.argmax()]) if best.max() >= ALIKE else 0.0


def lined_up(signature: Signature, degrees: float, model: Model) -> tuple[Signature, Strokes]:
    """The signature turned anticlockwise, and its description."""
    if abs(degrees) <= SLIGHT:
        return signature, strokes_of(signature, model, degrees)
    upright = _turned(signature, degrees)
    return upright, strokes_of(upright, model)


_turned = once(turned)
