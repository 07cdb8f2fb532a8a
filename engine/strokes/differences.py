"""How far a signature is from a set of references, and at which of its points that distance arises."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .comparison import FORM, Comparison
from .description import Strokes

FLOOR = 1e-3  # keeps the log of a difference finite
PREFERENCE = 5  # how much more a closer partner counts in their mean, per unit of distance; chosen in training


@dataclass(frozen=True, eq=False)
class Differences:
    """A row for each pair of matched points, and a column for each of MEASURES."""

    values: NDArray[np.float32]
    weights: NDArray[np.float32]  # a column adds up to 1
    points: NDArray[np.intp]  # the signature's own point in each row

    @property
    def means(self) -> NDArray[np.float64]:
        return np.einsum("pm,pm->m", self.values, self.weights, dtype=float) + FLOOR


Sides = tuple[Differences, Differences]  # what a signature adds to the references, and what it lacks of them


def differences(strokes: Strokes, references: Sequence[Strokes], comparisons: Sequence[Comparison]) -> Sides:
    """From the signature's comparison with each reference."""
    return _added(strokes, references, comparisons), _lacking(references, comparisons)


def figures(sides: Sides) -> NDArray[np.float64]:
    """(2, len(MEASURES)): the logs of the mean differences."""
    return np.log([side.means for side in sides])


def best_half(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean of the lowest half along the first axis: a signer need not repeat every variant every time."""
    return np.sort(np.moveaxis(values, 0, -1)) @ _rank_weights(len(values))


def _rank_weights(count: int) -> NDArray[np.float32]:
    return np.clip(count / 2 - np.arange(count, dtype=np.float32), 0, 1) / np.float32(count / 2)


def _added(strokes: Strokes, references: Sequence[Strokes], comparisons: Sequence[Comparison]) -> Differences:
    """Each point against the references most like it there. The mean of its partners' forms has less of their noise."""
    each = np.array([pair.forward for pair in comparisons])
    partners = np.array([own.learned[pair.partners[0]] for own, pair in zip(references, comparisons, strict=True)])
    mean = np.einsum("rp,rpd->pd", np.exp(-PREFERENCE * each[..., FORM]), partners)
    values = best_half(each)
    values[:, FORM] = (1 - np.vecdot(mean, strokes.learned) / np.linalg.norm(mean, axis=1)).clip(0)
    return Differences(values, np.broadcast_to(strokes.importance[:, None], values.shape), np.arange(len(values)))


def _lacking(references: Sequence[Strokes], comparisons: Sequence[Comparison]) -> Differences:
    """The points of the closest half of the references, each laid at its partner."""
    values = np.array([pair.backward for pair in comparisons])
    importance = np.array([own.importance for own in references])
    ranks = np.einsum("rpm,rp->rm", values, importance).argsort(axis=0).argsort(axis=0)
    weights = importance[..., None] * _rank_weights(len(references))[ranks][:, None]
    partners = np.concatenate([pair.partners[1] for pair in comparisons])
    return Differences(values.reshape(len(partners), -1), weights.reshape(len(partners), -1), partners)
