"""A graph of control points to strokes: at each junction, the branches are paired by tangent (thesis, 5.1.2.3)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from .circle import Sheet
from .walk import Graph, bend

# In pen widths; by judgement, checked on SVC2004's fitting signers.
SPUR = 1.5  # a loose branch any shorter is a corner of the ink
LOOP = 6.0  # a loop any shorter is no loop of the pen's
SHARED = 5.0  # two forks any closer may be one crossing
TANGENT = 2.5  # a branch's direction is taken over this length
STAY = 0.3  # weight of a junction's own place against one branch's line; judgement

End = tuple[int, int]  # a branch, and 0 for its first point or -1 for its last


def strokes_in(graph: Graph, sheet: Sheet) -> list[list[complex]]:
    """Each stroke's control points. A closed one ends where it starts. The graph is tidied in place."""
    dots = [[place] for place, links in zip(graph.places, graph.links, strict=True) if not links]
    # A merged fork can leave a new double, or lie next to a third fork.
    for tidy in (_drop_doubles, _drop_spurs, _merge_forks, _drop_doubles, _merge_forks, _drop_spurs, _centre):
        tidy(graph, sheet)
    branches = _branches(graph)
    meeting: dict[int, list[End]] = defaultdict(list)
    for index, branch in enumerate(branches):
        for side in (0, -1):
            meeting[branch[side]].append((index, side))
    lines = [[graph.places[point] for point in branch] for branch in branches]
    partners: dict[End, End] = {}
    for ends in meeting.values():
        for one, other in paired([_tangent(_from(lines, end), sheet.pen) for end in ends]):
            partners |= {ends[one]: ends[other], ends[other]: ends[one]}
    return _joined(lines, partners) + dots


def paired(tangents: Sequence[complex]) -> tuple[tuple[int, int], ...]:
    """Of all ways to make ⌊n/2⌋ pairs of n branches that leave a point, the one that bends the pen's path least."""

    @cache
    def best(left: tuple[int, ...]) -> tuple[float, tuple[tuple[int, int], ...]]:
        if len(left) < 2:
            return 0, ()
        first, rest = left[0], left[1:]
        options = [best(rest)] if len(left) % 2 else []
        for other in rest:
            total, pairs = best(tuple(each for each in rest if each != other))
            options.append((total + bend(-tangents[first], tangents[other]), ((first, other), *pairs)))
        return min(options)

    return best(tuple(range(len(tangents))))[1]


def _branches(graph: Graph) -> list[list[int]]:
    """The runs of points between ends and junctions, then the rings that have neither."""
    branches, walked = [], set()
    for start in sorted(range(len(graph.links)), key=lambda point: len(graph.links[point]) == 2):
        for second in sorted(graph.links[start]):
            if (start, second) not in walked:
                branch = [start, second]
                while len(graph.links[branch[-1]]) == 2 and branch[-1] != start:
                    branch.append(min(graph.links[branch[-1]] - {branch[-2]}))
                walked |= {*pairwise(branch), *pairwise(branch[::-1])}
                branches.append(branch)
    return branches


def _length(graph: Graph, branch: list[int]) -> float:
    return sum(abs(graph.places[one] - graph.places[other]) for one, other in pairwise(branch))


def _unlink(graph: Graph, branch: Sequence[int]) -> None:
    for one, other in pairwise(branch):
        graph.links[one].discard(other)
        graph.links[other].discard(one)


def _drop_doubles(graph: Graph, sheet: Sheet) -> None:
    """Open the loops that are too small to hold paper: the same ink was traced twice."""
    for branch in sorted(_branches(graph), key=partial(_length, graph), reverse=True):
        length = _length(graph, branch)
        if length < LOOP * sheet.pen and min(len(graph.links[branch[side]]) for side in (0, -1)) > 2:
            _unlink(graph, branch)
            if branch[-1] not in graph.within(branch[0], LOOP * sheet.pen - length):
                for one, other in pairwise(branch):
                    graph.link(one, other)


def _drop_spurs(graph: Graph, sheet: Sheet) -> None:
    for branch in sorted(_branches(graph), key=partial(_length, graph)):
        fewer, more = sorted(len(graph.links[branch[side]]) for side in (0, -1))
        if fewer == 1 and more > 2 and _length(graph, branch) < SPUR * sheet.pen:
            _unlink(graph, branch)


def _merge_forks(graph: Graph, sheet: Sheet) -> None:
    """Lines that cross at a slant share their ink for a while, and are traced as two forks."""
    merged: set[int] = set()
    for branch in sorted(_branches(graph), key=partial(_length, graph)):
        one, other = branch[0], branch[-1]
        forks = one != other and min(len(graph.links[one]), len(graph.links[other])) > 2 and not merged & {one, other}
        close = _length(graph, branch) < SHARED * sheet.pen
        if forks and close and (middle := _meeting(graph, sheet, branch)) is not None:
            _unlink(graph, branch)
            for arm in graph.links[other] - {one}:
                _unlink(graph, (other, arm))
                graph.link(one, arm)
            _unlink(graph, (one, other))
            graph.places[one] = middle
            merged.add(one)


def _centre(graph: Graph, sheet: Sheet) -> None:
    for point, links in enumerate(graph.links):
        if len(links) > 2 and (middle := _meeting(graph, sheet, [point])) is not None:
            graph.places[point] = middle


def _meeting(graph: Graph, sheet: Sheet, inner: list[int]) -> complex | None:
    """Where the lines that lead to the inner points would meet, by least squares, if the ink allows it."""
    arms = (graph.links[inner[0]] | graph.links[inner[-1]]) - set(inner)
    middle = (graph.places[inner[0]] + graph.places[inner[-1]]) / 2
    rows = [(STAY, 0.0, 0.0), (0.0, STAY, 0.0)]
    for arm in arms:
        if len(beyond := graph.links[arm] - set(inner)) == 1:
            normal = 1j * np.sign(graph.places[min(beyond)] - graph.places[arm])
            rows.append((normal.real, normal.imag, ((graph.places[arm] - middle) * normal.conjugate()).real))
    table = np.array(rows)
    for place in (middle + complex(*np.linalg.lstsq(table[:, :2], table[:, 2])[0]), middle):
        if all(sheet.classes[sheet.path(place, graph.places[arm])].all() for arm in arms):
            return place
    return None


def _from(lines: list[list[complex]], end: End) -> list[complex]:
    return lines[end[0]][:: -1 if end[1] else 1]


def _tangent(line: list[complex], pen: float) -> complex:
    """The way that the line leaves its first point."""
    return next((place for place in line if abs(place - line[0]) >= TANGENT * pen), line[len(line) // 2]) - line[0]


def _joined(lines: list[list[complex]], partners: dict[End, End]) -> list[list[complex]]:
    strokes, used = [], set()
    ends = [(index, side) for index in range(len(lines)) for side in (0, -1)]
    for first in sorted(ends, key=lambda end: end in partners):
        stroke: list[complex] = []
        end: End | None = first
        while end and end[0] not in used:
            used.add(end[0])
            stroke[-1:] = _from(lines, end)
            end = partners.get((end[0], -1 - end[1]))
        if stroke:
            strokes.append(stroke)
    return strokes
