"""Which pieces of handwriting belong together. Only proportions count, so any size and any way up will do."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

# The widest gaps that are bridged, chosen on the fitting signers of the corpora.
TOUCHING = 0.18  # heights, in any direction
STRAY = 0.55  # heights, to a dot, an accent or an underline
SPACE = (1.6, 0.55)  # heights and lengths, whichever is less, to the next word of the line
MINOR = 0.25  # share of its neighbour's ink below which a piece is such a stray
IN_LINE = 1.45  # two words are on one line if together they are at most this much taller than the taller
GENEROUS = 2.2  # factor on the gaps where the picture seems to be of one signature


@dataclass(frozen=True, eq=False)
class Group:
    pieces: tuple[int, ...]
    ink: int  # pixels
    hull: np.ndarray
    length: float  # the sides of the smallest rectangle round it, in pixels
    height: float


def groups_of(pieces: NDArray[np.int32]) -> list[Group]:
    """The signatures, words and loose marks among the numbered `pieces`, the one with most ink first."""
    rows, columns = np.divmod(np.flatnonzero(pieces), pieces.shape[1])
    if not rows.size:
        return []
    numbers = pieces[rows, columns]
    order = np.argsort(numbers, kind="stable")
    found, starts = np.unique(numbers[order], return_index=True)
    outlines = np.split(np.column_stack([columns, rows]).astype(np.int32)[order], starts[1:])
    owner = {int(n): _group((int(n),), len(points), points) for n, points in zip(found, outlines, strict=True)}
    gaps = _gaps(pieces, numbers) if len(owner) > 1 else []
    groups = _joined(owner, gaps, 1)
    major = [group for group in groups if group.ink > MINOR * groups[0].ink]
    span = merged(*major).length
    return _joined(owner, gaps, GENEROUS) if len(major) <= 4 and span > 0.4 * max(pieces.shape) else groups


def _joined(owner: dict[int, Group], gaps: list[tuple[float, int, int]], generosity: float) -> list[Group]:
    """Bridge the gaps, narrowest first, until none is left that can be. `owner` follows each piece's group."""
    changed = True
    while changed:
        changed = False
        for gap, first, second in gaps:
            one, other = owner[first], owner[second]
            if one is not other and _belong(one, other, gap, generosity):
                both = merged(one, other)
                owner.update(dict.fromkeys(both.pieces, both))
                changed = True
    return sorted(dict.fromkeys(owner.values()), key=lambda group: -group.ink)


def _belong(one: Group, other: Group, gap: float, generosity: float) -> bool:
    small, large = sorted((one, other), key=lambda group: group.ink)
    height, length = max(one.height, other.height), max(one.length, other.length)
    if gap < TOUCHING * height or (small.ink < MINOR * large.ink and gap < generosity * STRAY * height):
        return True
    near = gap < generosity * min(SPACE[0] * height, SPACE[1] * length)
    return near and merged(one, other).height < IN_LINE * height


def _gaps(pieces: NDArray[np.int32], numbers: NDArray[np.int32]) -> list[tuple[float, int, int]]:
    """The gap between each two neighbouring pieces, measured where their Voronoi cells meet; narrowest first."""
    distance, nearest = cv2.distanceTransformWithLabels(
        (pieces == 0).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    cells, base = numbers[nearest - 1].ravel(), int(numbers.max()) + 1
    meetings = []
    for step in (1, pieces.shape[1]):
        at = np.flatnonzero(cells[step:] != cells[:-step])
        at = at[(at + step) % pieces.shape[1] >= at % pieces.shape[1]]  # not from a row's end to the next row
        meetings.append(np.stack([at, at + step]))
    sides = np.hstack(meetings)
    widths, pairs = distance.ravel()[sides].sum(axis=0), np.sort(cells[sides], axis=0)
    order = np.argsort(widths, kind="stable")
    narrowest = order[np.sort(np.unique((pairs[0] * base + pairs[1])[order], return_index=True)[1])]
    return list(zip(widths[narrowest].tolist(), *pairs[:, narrowest].tolist(), strict=True))


def merged(*groups: Group) -> Group:
    pieces = tuple(piece for group in groups for piece in group.pieces)
    return _group(pieces, sum(group.ink for group in groups), np.vstack([group.hull for group in groups]))


def _group(pieces: tuple[int, ...], ink: int, points: np.ndarray) -> Group:
    hull = cv2.convexHull(points).reshape(-1, 2)
    height, length = sorted(cv2.minAreaRect(hull)[1])
    return Group(pieces, ink, hull, length + 1, height + 1)
