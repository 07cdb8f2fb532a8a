"""A set of references in one style: how much they differ among themselves, and how far a signature is from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .comparison import FORM, LOCAL, OVERALL, Comparison
from .description import Strokes
from .likeness import ATTEMPT, limit, unlikeness

# A local difference is summed up twice: what the signature adds to the references, and what it lacks of them.
FIGURES = (*(f"{name}, {side}" for side in ("added", "lacking") for name in LOCAL), *OVERALL)
FLOOR = 1e-3  # keeps the log of a difference finite
USUAL = (60, 99)  # percentiles; judgement: a genuine signature should show a few marked places, not none
STABILITY_FLOOR = 0.1  # form distance; judgement: bounds the say of a point that happens to repeat exactly

Pairs = Mapping[tuple[int, int], Comparison]  # by the indices of two references, both ways round


@dataclass(frozen=True, eq=False)
class Style:
    references: tuple[Strokes, ...]
    stability: NDArray[np.float32]  # (references, POINTS): the say of each point; a row adds up to 1
    level: NDArray[np.float64] | None  # FIGURES of a reference against the rest, on average; None for one reference
    usual: tuple[float, float] | None  # the USUAL percentiles of the form difference at the references' own points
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


def style_of(references: Sequence[Strokes], pairs: Pairs, model: Model) -> Style:
    """`pairs` need not be complete, but each of several references has to be in one."""
    if len(references) == 1:
        return Style(tuple(references), references[0].importance[None], None, None, limit(ATTEMPT, [], model))
    partners = [[j for j in range(len(references)) if (i, j) in pairs] for i in range(len(references))]

    def stability(i: int, *, without: int | None = None) -> NDArray[np.float32]:
        spread = [pairs[i, j].forward[:, FORM] for j in partners[i] if j != without]
        say = references[i].importance / (STABILITY_FLOOR + (np.mean(spread, axis=0) if spread else 0))
        return say / say.sum()

    levels, usual = [], []
    for i, others in enumerate(partners):
        comparisons = [pairs[i, j] for j in others]
        levels.append(figures(references[i], comparisons, np.array([stability(j, without=i) for j in others])))
        usual.append(point_differences(comparisons)[:, FORM])
    every = np.array([stability(i) for i in range(len(references))])
    low, high = np.percentile(usual, USUAL).tolist()
    nearest = [min(unlikeness(pairs[i, j]) for j in others) for i, others in enumerate(partners)]
    return Style(tuple(references), every, np.mean(levels, axis=0), (low, high), limit(ATTEMPT, nearest, model))


def figures(strokes: Strokes, comparisons: Sequence[Comparison], stability: NDArray[np.float32]) -> NDArray[np.float64]:
    """The logs of FIGURES for a signature, from its comparison with each reference and that reference's stability."""
    added = strokes.importance @ point_differences(comparisons)
    each = [np.append(say @ pair.backward, pair.overall) for pair, say in zip(comparisons, stability, strict=True)]
    return np.log(np.append(added, best_half(np.array(each))) + FLOOR, dtype=float)


def point_differences(comparisons: Sequence[Comparison]) -> NDArray[np.float32]:
    """(POINTS, len(LOCAL)): each point against the references that it is most like there."""
    return best_half(np.array([pair.forward for pair in comparisons]))


def best_half(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean of the lowest half along the first axis: a signer need not repeat every variant every time."""
    shares = np.clip(len(values) / 2 - np.arange(len(values), dtype=np.float32), 0, 1)
    return np.sort(np.moveaxis(values, 0, -1)) @ (shares / shares.sum())
