"""The references sorted out: repeats dropped, other people's writing left out, and the rest grouped by style."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from ..model import Model
from ..preprocessing.signature import Signature
from ..strokes.comparison import Comparison, compare
from ..strokes.copies import is_copy
from ..strokes.description import Strokes, strokes_of
from ..strokes.likeness import SAME_STYLE, limit, unlikeness
from ..strokes.style import Style, style_of
from .ownership import signers_groups

NEIGHBOURS = 3  # a reference is searched for repeats and relatives among this many that resemble it most
REACH = 5  # it is measured against this many on either side in the canonical order, which bounds the work
ENOUGH_TO_OUTVOTE = 4  # references

Pair = Callable[[int, int], Comparison]


@dataclass(frozen=True, eq=False)
class Sorted:
    """All by index into the signatures given. One that is in no field is other handwriting on a document."""

    groups: tuple[tuple[int, ...], ...]  # the references of each style
    styles: tuple[Style, ...]
    repeats: dict[int, int]  # a dropped reference, and the one that it repeats
    strangers: tuple[int, ...]


def sort_references(
    signatures: Sequence[Signature],
    files: Sequence[int],
    likeness: NDArray[np.float32],
    model: Model,
    *,
    same_person: bool,
) -> Sorted:
    """`likeness` is a cheap (count, count) guide to which pairs deserve a comparison. Of repeats, the first stays."""
    strokes = [strokes_of(signature, model) for signature in signatures]

    @cache
    def pair(i: int, j: int) -> Comparison:
        return compare(strokes[i], strokes[j]) if i < j else pair(j, i).swapped()

    def nearest(i: int, among: Sequence[int]) -> list[int]:
        return sorted((j for j in among if j != i), key=lambda j: -likeness[i, j])[:NEIGHBOURS]

    related = np.zeros(likeness.shape, bool)
    kept: list[int] = []
    repeats = {}
    for i in range(len(signatures)):
        for j in nearest(i, kept):
            if is_copy((signatures[i], signatures[j]), (strokes[i].layout, strokes[j].layout), pair(i, j).partners[0]):
                repeats[i], related[i, j] = j, True
                break
        else:
            kept.append(i)
    apart = np.full(likeness.shape, np.inf)
    for i in kept:
        for j in nearest(i, kept):
            apart[i, j] = unlikeness(pair(i, j))
    related |= apart < limit(SAME_STYLE, apart[kept].min(axis=1).tolist(), model)

    labels = connected_components(related, directed=False)[1].tolist()
    own = signers_groups(labels, files, [signature.page for signature in signatures])
    sizes = Counter(labels[i] for i in kept if labels[i] in own)
    lone = tuple(i for i in kept if sizes[labels[i]] == 1 and not same_person)
    strangers = lone if sizes.total() >= ENOUGH_TO_OUTVOTE and 2 * len(lone) < sizes.total() else ()
    groups = [
        group for label in sizes if (group := tuple(i for i in kept if labels[i] == label and i not in strangers))
    ]
    repeats = {i: j for i, j in repeats.items() if labels[i] in own}
    return Sorted(tuple(groups), tuple(_style(group, strokes, pair, model) for group in groups), repeats, strangers)


def _style(group: Sequence[int], strokes: Sequence[Strokes], pair: Pair, model: Model) -> Style:
    count = len(group)
    close = [(a, b) for a in range(count) for b in range(count) if 0 < min((a - b) % count, (b - a) % count) <= REACH]
    return style_of([strokes[i] for i in group], {(a, b): pair(group[a], group[b]) for a, b in close}, model)
