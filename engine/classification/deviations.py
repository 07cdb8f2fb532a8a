"""The feature table as arrays, one set for each kind of feature, on a scale that any count of references shares."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtr

from ..matching.common import kind_of
from .properties import PropertyTest

FARTHEST = 4.0  # standard deviations; judgement: beyond it lie features that were matched wrongly
FENCE = 1.5  # interquartile ranges beyond the quartiles; Tukey's inner fences


@dataclass(frozen=True, eq=False)
class Deviations:
    """Of one kind. The arrays are (features, properties), and 0 or False where there is nothing to say."""

    kind: str
    properties: tuple[str, ...]
    tested: NDArray[np.bool_]  # two references or more have it
    missing: NDArray[np.bool_]  # tested, but the questioned signature lacks it
    normal: NDArray[np.float64]  # the deviation, made standard normal for a genuine value of a normal property
    outside: NDArray[np.bool_]  # beyond the fences of the references


def deviations_of(rows: Sequence[PropertyTest]) -> list[Deviations]:
    """In the order of the rows. A kind with no tested row is left out."""
    kinds = defaultdict(list)
    for row in rows:
        if row.spread is not None:
            kinds[kind_of(row.feature)].append(row)
    return [_of_kind(kind, own) for kind, own in kinds.items()]


def _of_kind(kind: str, rows: Sequence[PropertyTest]) -> Deviations:
    features: dict[str, int] = {}
    properties: dict[str, int] = {}
    down = [features.setdefault(row.feature, len(features)) for row in rows]
    across = [properties.setdefault(row.property, len(properties)) for row in rows]

    def laid_out(values: np.ndarray) -> np.ndarray:
        grid = np.zeros((len(features), len(properties)), values.dtype)
        grid[down, across] = values
        return grid

    references = np.sort(np.array([row.references for row in rows], float))  # None becomes NaN, which sorts last
    value, deviation, spread = np.array([(row.value, row.deviation, row.spread) for row in rows], float).T
    n = np.count_nonzero(~np.isnan(references), axis=1)
    # A new value's deviation from a sample follows Student's distribution, whose tails depend on n (thesis 3.7).
    normal = ndtri(stdtr(n - 1, np.nan_to_num(deviation) / np.sqrt(1 + 1 / n))).clip(-FARTHEST, FARTHEST)
    low, high = (_quantile(references, n, share) for share in (0.25, 0.75))
    reach = FENCE * np.where(high > low, high - low, spread)  # equal values do not make a signer perfectly steady
    outside = (value < low - reach) | (value > high + reach)
    return Deviations(kind, tuple(properties), *map(laid_out, (n > 1, np.isnan(value), normal, outside)))


def _quantile(ordered: np.ndarray, n: np.ndarray, share: float) -> np.ndarray:
    """Of the first `n` values in each row, interpolated. numpy's nanquantile takes a hundred times as long."""
    rows, (part, below) = np.arange(len(n)), np.modf(share * (n - 1))
    return (1 - part) * ordered[rows, below.astype(int)] + part * ordered[rows, below.astype(int) + 1]
