"""A set of references in one style: how much they differ among themselves, and how far a signature is from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .comparison import Comparison
from .description import Strokes
from .differences import Sides, differences, figures
from .likeness import ATTEMPT, limit, unlikeness

Pairs = Mapping[tuple[int, int], Comparison]  # by the indices of two references, both ways round


@dataclass(frozen=True, eq=False)
class Style:
    references: tuple[Strokes, ...]
    level: NDArray[np.float64] | None  # the figures of a reference against the rest, on average; None for one reference
    attempt: float  # the unlikeness up to which a signature is at least an attempt at this one


@dataclass(frozen=True, eq=False)
class Compared:
    """A questioned signature against one style."""

    style: Style
    questioned: Strokes
    comparisons: Sequence[Comparison]  # with each reference
    model: Model

    @property
    def unlikeness(self) -> float:
        """To the closest reference: below 1 it is this signature or an imitation of it, and above 1 another."""
        return min(map(unlikeness, self.comparisons)) / self.style.attempt

    @cached_property
    def differences(self) -> Sides:
        return differences(self.questioned, self.style.references, self.comparisons)


def style_of(references: Sequence[Strokes], pairs: Pairs, model: Model) -> Style:
    """`pairs` need not be complete, but each of several references has to be in one."""
    levels, nearest = [], []
    for i, own in enumerate(references):
        if others := [j for j in range(len(references)) if (i, j) in pairs]:
            comparisons = [pairs[i, j] for j in others]
            levels.append(figures(differences(own, [references[j] for j in others], comparisons)))
            nearest.append(min(map(unlikeness, comparisons)))
    return Style(tuple(references), np.mean(levels, axis=0) if levels else None, limit(ATTEMPT, nearest, model))
