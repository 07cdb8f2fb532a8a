"""Which pieces of handwriting belong together. Only proportions count, so any size and any way up will do."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .shapes import ALIKE, Group, likenesses, merged, size_of

# The widest gaps that are bridged, chosen on the fitting signers of the corpora.
TOUCHING = 0.33  # heights, in any direction
BESIDE = 0.22  # lengths of a stroke, likewise; and heights, to a speck
STRAY = 0.55  # heights, to a dot, an accent or an underline
SPACE = (2.0, 0.85)  # heights and lengths, whichever is less, to the next word of the line
GENEROUS = {True: 2.5, False: 1.4}  # factor on the gaps, on bare paper and amid print, where the handwriting
FILLING = 0.2  # spans this share of the picture
SPRAWL = 1.8  # lengths of its longest stroke; hardly a signature is so tall, unless it is in rows of block letters
LETTER = 2.8  # lengths of stroke that few block letters exceed
MOST_WORDS = 6  # in no more groups than this
MINOR = 0.25  # share of its neighbour's ink below which a piece is a stray
SPECK = 0.015  # the same for a dot, which may well be dust
IN_LINE = 1.55  # two words are on one line if together they are at most this many times as tall as the taller
CAPITAL = 0.4  # share of its height that a tall capital counts with
# Among those signers, two signings correlate by 0.8 in the median, and the two halves of a name by 0.1.
TWINS = ((2, 3, 6), (0.88, 0.62, 0.3))  # numbers of groups, and the likeness that marks so many as separate signings
TWINS_IN_LINE = 0.75  # the least where they stand in one line, as the words of a long name do
NEARLY = 0.13  # likeness that a finer division may lack; rows of signatures resemble each other too
WORD = (2.2, 0.7)  # heights: a word is at least so long, and a gap narrower than this is a space between words
MOST_SIGNINGS = 60
INTRICATE = 2.2  # lengths of stroke that each of them needs; parallel strokes resemble each other too


@dataclass(frozen=True)
class Gap:
    width: float  # pixels
    sides: tuple[int, int]  # the pieces
    inks: tuple[int, int]  # their pixels
    walled: bool  # whether print runs through it


def groups_of(
    pieces: NDArray[np.int32], printed: NDArray[np.bool_], *, generous: bool = True, widest: float = np.inf
) -> list[Group]:
    """The signatures, words and loose marks among the numbered `pieces`, the one with most ink first.

    No gap of `widest` pixels is bridged. Without that limit, `generous` lets what fills the picture be one signature.
    """
    points = np.column_stack(np.divmod(np.flatnonzero(pieces), pieces.shape[1])[::-1]).astype(np.int32)
    numbers = pieces[points[:, 1], points[:, 0]]
    order = np.argsort(numbers, kind="stable")
    found, starts = np.unique(numbers[order], return_index=True)
    crossed = set(pieces[printed].tolist())
    owner = {
        number: Group((number,), own, cv2.convexHull(own), size_of(own)[0], number in crossed)
        for number, own in zip(found.tolist(), np.split(points[order], starts[1:]), strict=False)
    }
    if len(owner) < 2:
        return list(owner.values())
    gaps, side = _gaps(pieces, points, printed), max(pieces.shape)

    apart = _signings(dict(owner), gaps, side)
    single = dict(owner)
    _bridge(owner, [gap for gap in gaps if gap.width < widest], apart)
    groups = _largest_first(owner)
    if groups[0].height > SPRAWL * groups[0].reach and generous:  # rows and columns of signings that vary much
        _bridge(single, [gap for gap in gaps if gap.width < min(widest, TOUCHING * groups[0].reach)], apart)
        if np.median([group.path / group.length for group in major_among(_largest_first(single))]) > LETTER:
            return _largest_first(single)
    major = major_among(groups)
    generous = generous and widest == np.inf
    whole = merged(*major)
    if generous and whole.length > FILLING * side and len(major) <= MOST_WORDS and not whole.is_block:
        _bridge(owner, gaps, apart, GENEROUS[bool(np.count_nonzero(printed) < len(points))])
    return _largest_first(owner)


def _signings(owner: dict[int, Group], gaps: list[Gap], side: int) -> set[int]:
    """One piece of each signing, if most of the ink is one signature written several times.

    On a crowded sheet the signatures are as close as the words of one, so ever wider gaps are tried.
    """
    cuts = []
    for step, width in enumerate(np.geomspace(0.006, 0.25, 16) * side):
        if _bridge(owner, [gap for gap in gaps if gap.width < width], set()) or step == 0:
            groups = _largest_first(owner)
            major = [group for group in major_among(groups) if group.path > INTRICATE * group.length]
            if 2 <= len(major) <= MOST_SIGNINGS and sum(g.ink for g in major) > 0.7 * sum(g.ink for g in groups):
                likeness = float(np.median(likenesses(major)))
                in_line = merged(*major).height < IN_LINE * max(group.height for group in major)
                least = max(np.interp(len(major), *TWINS), in_line * TWINS_IN_LINE)
                if likeness > least and sum(_is_space(gap, owner, major) for gap in gaps) < 2:
                    cuts.append((likeness, major))
    if not cuts:
        return set()
    best = max(likeness for likeness, _ in cuts)
    signings = next(major for likeness, major in cuts if likeness > best - NEARLY)
    ink = np.median([group.ink for group in signings])
    return {group.pieces[0] for group in signings if group.ink > ink / ALIKE}


def _is_space(gap: Gap, owner: dict[int, Group], major: list[Group]) -> bool:
    """Whether the gap parts two of the `major` groups, though it is too narrow to lie between two signings."""
    one, other = (owner[side] for side in gap.sides)
    if one is other or one not in major or other not in major:
        return False
    words = min(one.length / one.height, other.length / other.height) > WORD[0]
    return gap.width < max(BESIDE * min(one.reach, other.reach), words * WORD[1] * _line_height(one, other))


def _bridge(owner: dict[int, Group], gaps: list[Gap], apart: set[int], generosity: float = 1) -> bool:
    """Join across the gaps, narrowest first, until no more can be, and tell whether any was.

    `owner` follows each piece's group. No two of the pieces in `apart` come into one group.
    """
    changed = False
    while True:
        gaps = [gap for gap in gaps if owner[gap.sides[0]] is not owner[gap.sides[1]]]
        joins = 0
        for gap in gaps:
            one, other = (owner[side] for side in gap.sides)
            if one is other or not (apart.isdisjoint(one.pieces) or apart.isdisjoint(other.pieces)):
                continue
            if _belong(one, other, gap, generosity):
                both = merged(one, other)
                owner.update(dict.fromkeys(both.pieces, both))
                joins += 1
        if not joins:
            return changed
        changed = True


def _belong(one: Group, other: Group, gap: Gap, generosity: float) -> bool:
    small, large = sorted((one.ink, other.ink))
    # No more than the longest stroke, or a block of lines would swallow the page.
    height = min(max(one.height, other.height), max(one.reach, other.reach))
    length = max(one.length, other.length)
    if small < SPECK * large:
        return gap.width < generosity * BESIDE * height and gap.inks[one.ink < other.ink] >= SPECK * large / 2
    if gap.inks[0] < SPECK * one.ink / 2 or gap.inks[1] < SPECK * other.ink / 2:  # dust is no stepping stone
        return gap.width < TOUCHING * height / 2
    if small < MINOR * large and gap.width < generosity * STRAY * height:
        return True
    if gap.walled and not (one.crossed or other.crossed):  # each in a cell of its own, unlike on squared paper
        return False
    if gap.width < max(generosity * TOUCHING * height, min(STRAY * height, BESIDE * max(one.reach, other.reach))):
        return True
    return gap.width < generosity * SPACE[1] * length and gap.width < generosity * SPACE[0] * _line_height(one, other)


def _line_height(one: Group, other: Group) -> float:
    """The height of the line that the two lie on, or 0 if they do not."""
    _, (width, height), degrees = cv2.minAreaRect(np.vstack([one.hull, other.hull]))
    up = np.radians(degrees + 90 * (height < width))
    heights = [float(np.ptp(group.hull @ (np.cos(up), np.sin(up)))) + 1 for group in (one, other)]
    lying = [heights[0] < IN_LINE * one.height, heights[1] < IN_LINE * other.height]
    if not any(lying) or min(width, height) > IN_LINE * max(heights):
        return 0
    # What stands across the line is a tall capital, which is close to its word, or else a line of its own.
    return max(heights) * (1 if all(lying) else CAPITAL)


def major_among(groups: list[Group]) -> list[Group]:
    """Those that are no strays beside the first, which has most ink."""
    return [group for group in groups if group.ink > MINOR * groups[0].ink]


def _largest_first(owner: dict[int, Group]) -> list[Group]:
    return sorted(dict.fromkeys(owner.values()), key=lambda group: -group.ink)


def _gaps(pieces: NDArray[np.int32], points: NDArray[np.int32], printed: NDArray[np.bool_]) -> list[Gap]:
    """The gap between each two neighbouring pieces, found where their Voronoi cells meet; narrowest first."""
    _, nearest = cv2.distanceTransformWithLabels(
        (pieces == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    numbers, nearest = pieces[points[:, 1], points[:, 0]], nearest - 1
    cells = numbers[nearest]
    meetings = []
    for one, other in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        border = cells[one] != cells[other]
        meetings.append([nearest[one][border], nearest[other][border]])
    ends = np.hstack(meetings)
    widths, sides = np.hypot(*(points[ends[0]] - points[ends[1]]).T), np.sort(numbers[ends], axis=0)
    order = np.argsort(widths, kind="stable")
    narrowest = order[np.sort(np.unique((sides[0] * (numbers.max() + 1) + sides[1])[order], return_index=True)[1])]
    starts, stops = points[ends[:, narrowest]]
    between = np.linspace(starts, stops, int(widths[narrowest].max()) + 2).round().astype(int)
    inks = np.bincount(numbers).tolist()
    walled = printed[between[..., 1], between[..., 0]].any(axis=0)
    return [
        Gap(width, (first, second), (inks[first], inks[second]), wall)
        for width, first, second, wall in zip(
            widths[narrowest].tolist(), *sides[:, narrowest].tolist(), walled.tolist(), strict=True
        )
    ]
