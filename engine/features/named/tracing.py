"""The skeleton as strokes: spurs dropped, and branches joined where the line runs on through a junction."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from ...preprocessing.cache import once, points_of
from ...preprocessing.signature import Signature
from ..geometry import origin_of
from .branches import NONE, Branches, branches_of

SPUR = 0.04  # radii beyond the pen's width; judgement: a shorter dead end is a bump on the line's edge
MERGE = 0.04  # radii beyond the pen's width; judgement: thinning splits one crossing into forks about this far apart
ARM = 0.1  # radii of a branch that give its direction at a junction; judgement: past the bend that thinning makes
STRAIGHT = 120.0  # degrees; judgement: two arms at least this far apart are one stroke
SHORTEST = 0.1  # radii; judgement: anything shorter is a dot
FEWEST = 5  # pixels that show a direction, however small a step has made the frame


@dataclass(frozen=True)
class Junction:
    place: complex  # x + iy in the frame
    arms: int
    sharpest: float  # degrees between the two closest arms


@dataclass(frozen=True, eq=False)
class Tracing:
    """Every stroke's pixels, one stroke after another. Which way the pen ran is not known."""

    pixels: NDArray[np.intp]  # their numbers in the skeleton's reading order
    places: NDArray[np.complex128]  # their x + iy
    spans: NDArray[np.intp]  # (strokes, 2): where each stroke has its first and its last pixel
    tips: NDArray[np.bool_]  # (strokes, 2): whether it ends in the open there, and not on another stroke
    junctions: tuple[Junction, ...]

    def running_mean(self, values: np.ndarray, reach: int) -> np.ndarray:
        """Of a value at each pixel, over `reach` pixels either way, or as many as its stroke has on both sides."""
        at, sizes = np.arange(len(values)), self.spans[:, 1] - self.spans[:, 0] + 1
        first, last = np.repeat(self.spans.T, sizes, axis=1)
        room = np.minimum(np.minimum(at - first, last - at), reach)
        sums = np.concatenate([[0], np.cumsum(values)])
        return (sums[at + room + 1] - sums[at - room]) / (2 * room + 1)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Of a value at each pixel, over each stroke."""
        return np.add.reduceat(values, self.spans[:, 0])


@once
def trace(signature: Signature) -> Tracing:
    points, radius = points_of(signature), origin_of(signature).radius
    places, branches = points.view(np.complex64).ravel().astype(complex), branches_of(points)
    reach = MERGE * radius + signature.pen_width
    nodes, centres = _nodes(points, branches, reach)
    sizes = branches.spans[:, 1] - branches.spans[:, 0] + 1
    attached = np.count_nonzero(nodes != NONE, axis=1)
    spur = (attached == 1) & (sizes < SPUR * radius + signature.pen_width)
    within_node = (attached == 2) & (nodes[:, 0] == nodes[:, 1]) & (sizes < 2 * reach)
    kept = ~(spur | within_node)
    spans, nodes, sizes, tips = branches.spans[kept], nodes[kept], sizes[kept], branches.tips[kept].ravel()

    # An arm is one end of a branch: 2b is the first end of branch b, and 2b + 1 its last.
    inward = spans + np.minimum(sizes - 1, round(ARM * radius))[:, None] * (1, -1)
    bearings = np.angle(places[branches.order[inward]] - centres[nodes], deg=True)
    partners, junctions = _meetings(nodes.ravel(), bearings.ravel().tolist(), centres.tolist())
    tips |= (nodes.ravel() != NONE) & (np.bincount(nodes.ravel() + 1)[nodes.ravel() + 1] == 1)  # a frayed end
    counts, least = sizes.tolist(), max(SHORTEST * radius, FEWEST)
    walks = [walk for walk in _walks(partners) if sum(counts[arm // 2] for arm in walk) >= least]

    entries = np.array([arm for walk in walks for arm in walk], np.intp)
    lengths = sizes[entries // 2]
    bounds = np.concatenate([[0], np.cumsum(lengths)])
    start, way, offset = np.repeat([spans.ravel()[entries], 1 - 2 * (entries % 2), bounds[:-1]], lengths, axis=1)
    pixels = branches.order[start + way * (np.arange(bounds[-1]) - offset)]
    bounds = bounds[np.cumsum([0, *map(len, walks)])]
    outer = np.array([(walk[0], walk[-1] ^ 1) for walk in walks], np.intp).reshape(-1, 2)
    return Tracing(pixels, places[pixels], np.column_stack([bounds[:-1], bounds[1:] - 1]), tips[outer], junctions)


def _nodes(points: NDArray[np.float32], branches: Branches, reach: float) -> tuple[NDArray[np.intp], np.ndarray]:
    """The node at both ends of each branch, or NONE, and each node's place. A node is the forks round a first one."""
    forks = branches.fork_pixels
    leaders = np.arange(len(forks))
    earlier, later = KDTree(points[forks]).query_pairs(reach, output_type="ndarray").T
    np.minimum.at(leaders, later, earlier)
    leaders = leaders[leaders]
    node_of = np.full(len(points) + 1, NONE)  # the spare entries here and below are for NONE
    node_of[forks] = leaders
    members, x, y = (np.bincount(leaders, each, len(forks) + 1) for each in (None, *points[forks].T))
    return node_of[branches.forks], (x + 1j * y) / np.maximum(members, 1)


def _meetings(
    nodes: NDArray[np.intp], bearings: list[float], centres: list[complex]
) -> tuple[list[int], tuple[Junction, ...]]:
    """The arm into which each arm runs on, or NONE, and the nodes where three or more meet."""
    arms_at = defaultdict(list)
    for arm, node in enumerate(nodes.tolist()):
        arms_at[node].append(arm)
    arms_at.pop(NONE, None)
    partners, junctions = [NONE] * len(nodes), []
    for node, arms in arms_at.items():
        pairs = sorted((180 - abs(abs(bearings[a] - bearings[b]) - 180), a, b) for a, b in combinations(arms, 2))
        for angle, a, b in reversed(pairs):
            if partners[a] == partners[b] == NONE and (angle >= STRAIGHT or len(arms) == 2):
                partners[a], partners[b] = b, a
        if len(arms) > 2:
            junctions.append(Junction(centres[node], len(arms), pairs[0][0]))
    return partners, tuple(junctions)


def _walks(partners: list[int]) -> list[list[int]]:
    """Each stroke as the arms by which it enters its branches. Those that close on themselves come last."""
    walks, seen = [], set()
    for arm in sorted(range(len(partners)), key=lambda arm: partners[arm] != NONE):
        walk = []
        while arm != NONE and arm // 2 not in seen:
            seen.add(arm // 2)
            walk.append(arm)
            arm = partners[arm ^ 1]
        if walk:
            walks.append(walk)
    return walks
