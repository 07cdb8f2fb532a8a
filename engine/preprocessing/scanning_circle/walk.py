"""The scanning circle's walk along the ink, which leaves a graph of control points (thesis, 5.1.2.1 and 5.1.2.4)."""

from cmath import phase
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from .circle import INK, Arc, Sheet

RADII = (2.0, 1.5, 1.1, 0.8, 0.5)  # pen widths, from the thesis's largest to its smallest
# By judgement, checked on SVC2004's fitting signers.
WIDE = 1.9  # pen widths; an arc any longer holds more than one stroke, or a bend
SHARP = 0.4  # radians between successive segments, beyond which a smaller circle is tried
SPAN = 2.2  # radians; an arc any longer shows no direction
COVER = 0.7  # pen widths across a traced line in which no point is free
DETOUR = (1.6, 2.0)  # a way through the graph this many times the straight one, plus these pen widths, is no loop
BRIDGE = 4.0  # pen widths between parts of one piece of ink that are still linked


@dataclass
class Graph:
    places: list[complex] = field(default_factory=list)
    links: list[set[int]] = field(default_factory=list)

    def add(self, place: complex) -> int:
        self.places.append(place)
        self.links.append(set())
        return len(self.places) - 1

    def link(self, one: int, other: int) -> None:
        self.links[one].add(other)
        self.links[other].add(one)

    def within(self, start: int, reach: float) -> dict[int, float]:
        """How far each point is along the links, up to `reach` pixels."""
        far, waiting = {start: 0.0}, [start]
        for point in waiting:
            for other in self.links[point]:
                if (way := far[point] + abs(self.places[other] - self.places[point])) < far.get(other, reach):
                    far[other] = way
                    waiting.append(other)
        return far


def bend(before: complex, after: complex) -> float:
    """Radians between two directions; 0 if either is none."""
    return abs(phase(after / before)) if before and after else 0.0


def trace(sheet: Sheet, *, adaptive: bool = True) -> Graph:
    walk = _Walk(sheet, RADII if adaptive else RADII[:1])
    for seed in _seeds(sheet):
        if walk.free(seed):
            walk.follow(seed)
    _bridge(walk.graph, sheet)
    return walk.graph


def _bridge(graph: Graph, sheet: Sheet) -> None:
    """Link parts that lie on the same piece of ink where they come closest, as when two lines only touch."""
    places = np.array(graph.places, complex)
    pieces = cv2.connectedComponents(sheet.classes)[1][sheet.at(places)]
    parts = DisjointSet(range(len(places)))
    for point, links in enumerate(graph.links):
        for other in links:
            parts.merge(point, other)
    pairs = KDTree(places.view(float).reshape(-1, 2)).query_pairs(BRIDGE * sheet.pen, output_type="ndarray")
    pairs = pairs[pieces[pairs[:, 0]] == pieces[pairs[:, 1]]]
    for one, other in pairs[np.abs(places[pairs[:, 0]] - places[pairs[:, 1]]).argsort()].tolist():
        if parts.merge(one, other):
            graph.link(one, other)


def _seeds(sheet: Sheet) -> Iterator[complex]:
    """The signature points in the middle of a line, from the bottom up; then those of lines too thin to have any."""
    depth = cv2.GaussianBlur(sheet.depth, (0, 0), 1)
    middle = (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8)) - 0.1) & (sheet.classes == INK)
    sure = sheet.signature_points()
    for seeds in (middle & sure, middle & ~sure):
        rows, columns = np.nonzero(seeds[::-1])
        yield from (columns + 1j * (len(seeds) - 1 - rows)).tolist()


class _Walk:
    def __init__(self, sheet: Sheet, radii: tuple[float, ...]) -> None:
        self.sheet, self.radii, self.graph = sheet, radii, Graph()
        self.owners = np.full(sheet.ink.shape, -1, np.int32)  # the control point whose line covers each pixel

    def free(self, place: complex) -> bool:
        x, y, reach = round(place.real), round(place.imag), round(self.sheet.pen / 2)
        return bool(self.owners[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1].max() < 0)

    def follow(self, seed: complex) -> None:
        """Trace all that can be reached from the seed."""
        waiting = [(self.graph.add(seed), 0j, 0)]
        self._claim(waiting[0][0], seed)
        while waiting:
            point, heading, level = waiting.pop()
            here = self.graph.places[point]
            arcs, level = self._scan(point, heading, max(level - 1, 0))
            # The straightest way on is stacked last, and so followed first.
            for arc in sorted(arcs, key=lambda arc: -bend(heading, arc.middle - here)):
                met = self._met(point, arc.middle)
                if met is not None:  # the thesis stops here, which leaves every loop open
                    self.graph.link(point, met)
                elif not self._traced(arc.middle):
                    # A step across a traced line starts from that line, so that the two have a point in common.
                    start, new = [point, *self._owners(here, arc.middle)][-1], self.graph.add(arc.middle)
                    self.graph.link(start, new)
                    for each in (start, new):
                        self._claim(each, (self.graph.places[start] + arc.middle) / 2)
                    waiting.append((new, arc.middle - here, level))

    def _scan(self, point: int, heading: complex, first: int) -> tuple[list[Arc], int]:
        """The arcs that lead on, from the largest circle that shows them plainly, and its place in `radii`."""
        sheet, here = self.sheet, self.graph.places[point]
        least = float(sheet.depth[round(here.imag), round(here.real)]) + 1  # a circle inside the line sees nothing
        best: tuple[list[Arc], int] = ([], first)
        for level in range(first, len(self.radii)):
            radius = max(self.radii[level] * sheet.pen, least)
            onward = [
                arc
                for arc in sheet.arcs(here, radius)
                if not self._traced(arc.middle) or self._met(point, arc.middle) is not None
            ]
            joined = [arc for arc in onward if sheet.connected(here, arc.middle)]
            widest = max((arc.width for arc in joined), default=0)
            if best[0] and widest > SPAN * radius:
                break
            if joined:
                best = joined, level
                straight = len(onward) == 1 and bend(heading, joined[0].middle - here) <= SHARP
                if widest <= WIDE * sheet.pen and (straight or len(joined) > 1):
                    break
            if radius == least:
                break
        return best

    def _traced(self, place: complex) -> bool:
        return bool(self.owners[self.sheet.at(np.array(place))] >= 0)

    def _owners(self, start: complex, end: complex) -> list[int]:
        return [owner for owner in dict.fromkeys(self.owners[self.sheet.path(start, end)].tolist()) if owner >= 0]

    def _met(self, point: int, towards: complex) -> int | None:
        """The first control point on the way that the graph does not yet reach as directly."""
        here = self.graph.places[point]
        for owner in self._owners(here, towards):
            if owner != point and owner not in self.graph.links[point]:
                direct = abs(self.graph.places[owner] - here)
                if owner not in self.graph.within(point, DETOUR[0] * direct + DETOUR[1] * self.sheet.pen):
                    return owner
        return None

    def _claim(self, point: int, until: complex) -> None:
        place = self.graph.places[point]
        ends = [(round(each.real), round(each.imag)) for each in (place, until)]
        cv2.line(self.owners, ends[0], ends[1], point, max(round(COVER * self.sheet.pen), 2))
