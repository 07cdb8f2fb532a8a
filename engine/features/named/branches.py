"""A skeleton cut at its forks into branches, each with its pixels in order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import depth_first_order

NONE = -1


@dataclass(frozen=True, eq=False)
class Branches:
    """Pixels are numbered in reading order."""

    order: NDArray[np.intp]  # the pixels of each branch in turn
    spans: NDArray[np.intp]  # (branches, 2): where in `order` each has its first and its last pixel
    forks: NDArray[np.intp]  # (branches, 2): the fork pixel that each of those touches, or NONE
    tips: NDArray[np.bool_]  # (branches, 2): whether the line stops there; a ring has neither forks nor tips
    fork_pixels: NDArray[np.intp]


def branches_of(points: NDArray[np.float32]) -> Branches:
    """The branches of a skeleton, from its (count, 2) pixels."""
    count, neighbours = len(points), _neighbours(points)
    degree = np.count_nonzero(neighbours != NONE, axis=0)
    plain, fork = np.append(degree <= 2, False), np.append(degree > 2, False)  # the spare entry is for NONE
    linked = plain[neighbours] & plain[:NONE]
    links = np.count_nonzero(linked, axis=0)
    # One search walks every branch, from a root that leads to the branches' ends first and to the rings after them.
    seeds = np.concatenate([np.flatnonzero(plain[:NONE] & (links < 2)), np.flatnonzero(plain)])
    targets = np.concatenate([neighbours.T[linked.T], seeds])
    rows = np.concatenate([[0], np.cumsum(links), [len(targets)]])
    graph = csr_array((np.ones(len(targets)), targets.astype(np.int32), rows.astype(np.int32)), (count + 1,) * 2)
    visited, before = depth_first_order(graph, count)
    order = visited[1:].astype(np.intp)
    bounds = np.append(np.flatnonzero(before[order] == count), len(order))
    spans = np.column_stack([bounds[:-1], bounds[1:] - 1])

    round_ends = neighbours[:, order[spans]]
    touched = np.sort(np.where(fork[round_ends], round_ends, NONE), axis=0)
    forks = touched[-1]
    lone = spans[:, 0] == spans[:, 1]
    forks[lone, 1] = touched[-2, lone, 1]  # a single pixel is both ends, and may lie between two forks
    return Branches(order, spans, forks, (forks == NONE) & (degree[order[spans]] < 2), np.flatnonzero(fork))


def _neighbours(points: NDArray[np.float32]) -> NDArray[np.intp]:
    """(8, count): each pixel's neighbours, or NONE. A corner is not cut where a pixel leads round it."""
    x, y = points.astype(np.intp).T + 1
    width = x.max() + 2
    places = y * width + x
    numbers = np.full((y.max() + 2) * width, NONE, np.int32)
    numbers[places] = np.arange(len(places))
    sides = np.array([1, width, -1, -width])
    straight, corners = numbers[places + sides[:, None]], numbers[places + (sides + sides[[1, 2, 3, 0]])[:, None]]
    corners[(straight != NONE) | (straight[[1, 2, 3, 0]] != NONE)] = NONE
    return np.concatenate([straight, corners], dtype=np.intp)
