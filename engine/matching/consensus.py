"""The thesis's matcher (5.2), for any things that can be given keys: points that lie close when the things are alike.

A set of keys is a (count, dimensions) array. Keys that are 1 or more apart are never paired.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ..errors import InputError

Keys = NDArray[np.float64]
Indices = NDArray[np.intp]
Matcher = Callable[[Keys, Keys], tuple[Indices, Indices]]  # two sets, to the partners' indices in each

MISSING = -1
PRESENCE = 0.8  # share of the references that must have a feature; thesis 5.2.2
QUORUM = 0.2  # share of a group's members that must vote for a key; judgement: one stray vote of ten is no match
ANCHORS = 11  # sets that are paired with all the others; one more than may lack a common feature, of 50


def pair(first: Keys, second: Keys) -> tuple[Indices, Indices]:
    """The indices of the pairs with the least total squared distance, where leaving two keys unpaired costs 1."""
    cost = np.minimum(cdist(first, second, "sqeuclidean"), 1)
    rows, columns = linear_sum_assignment(cost)
    near = cost[rows, columns] < 1
    return rows[near], columns[near]


def pair_mutual(first: Keys, second: Keys) -> tuple[Indices, Indices]:
    """The indices of the keys that are each other's nearest. It makes fewer pairs than `pair`, and no compromises."""
    cost = cdist(first, second, "sqeuclidean")
    rows, columns = np.arange(len(first)), cost.argmin(axis=1)
    mutual = (cost.argmin(axis=0)[columns] == rows) & (cost[rows, columns] < 1)
    return rows[mutual], columns[mutual]


DEFAULT_MATCHER = "hungarian"
MATCHERS: Mapping[str, Matcher] = {DEFAULT_MATCHER: pair, "mutual": pair_mutual}


def consensus(sets: Sequence[Keys], matcher: Matcher = pair) -> Indices:
    """The groups of keys that most sets share, the best connected first.

    Returns (groups, sets): the index of each group's member in each set, or MISSING.
    """
    partners = _partners(sets, matcher)
    anchors, least = len(partners), math.ceil(PRESENCE * len(sets))
    groups: list[Indices] = []
    while True:
        # Each key of an anchor proposes a group: itself and its partners.
        proposals = partners.reshape(-1, len(sets))
        proposals = proposals[np.count_nonzero(proposals != MISSING, axis=1) >= least]
        if not len(proposals):
            return np.array(groups, np.intp).reshape(-1, len(sets))
        theirs = partners[np.arange(anchors), proposals[:, :anchors]]
        edges = np.count_nonzero((theirs == proposals[:, None]) & (theirs != MISSING), axis=(1, 2))
        group = proposals[edges.argmax()]
        groups.append(group)
        partners[partners == group] = MISSING
        partners[np.arange(anchors), group[:anchors]] = MISSING


def vote(sets: Sequence[Keys], groups: Indices, keys: Keys, matcher: Matcher = pair) -> Indices:
    """For each of the `groups` of `sets`, the index of the key that its members are most often paired with.

    No key joins two groups, and a group that too few members link to any key gets MISSING.
    """
    # The spare last entry of `partner` and column of `votes` are where MISSING, as an index, lands.
    votes = np.zeros((len(groups), len(keys) + 1))
    for others, members in zip(sets, groups.T, strict=True):
        partner = np.full(len(others) + 1, MISSING)
        rows, columns = _pairs(others, keys, matcher)
        partner[rows] = columns
        votes[np.arange(len(groups)), partner[members]] += 1
    shares = votes[:, :MISSING] / np.count_nonzero(groups != MISSING, axis=1, keepdims=True)
    shares[shares < QUORUM] = 0
    rows, columns = linear_sum_assignment(shares, maximize=True)
    chosen = np.full(len(groups), MISSING)
    chosen[rows] = np.where(shares[rows, columns] > 0, columns, MISSING)
    return chosen


def _pairs(first: Keys, second: Keys, matcher: Matcher) -> tuple[Indices, Indices]:
    """A matcher is spared empty sets, and a user's own is held to pairing each key once."""
    if not (len(first) and len(second)):
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    if matcher in MATCHERS.values():
        return matcher(first, second)
    given = matcher(first, second)
    with suppress(TypeError, ValueError):
        rows, columns = np.array(given, float)
        if _are_indices(rows, first) and _are_indices(columns, second):
            return rows.astype(np.intp), columns.astype(np.intp)
    raise InputError("The matcher gave unusable pairs. Return two equally long lists of indices, none twice.")


def _are_indices(values: np.ndarray, keys: Keys) -> bool:
    return values.shape == np.intersect1d(values, np.arange(len(keys))).shape


def _partners(sets: Sequence[Keys], matcher: Matcher) -> Indices:
    """[a, i, b] is the partner in set b of key i of anchor a. A spare last row makes MISSING its own partner."""
    anchors = min(len(sets), ANCHORS)
    partners = np.full((anchors, max(map(len, sets)) + 1, len(sets)), MISSING)
    for a in range(anchors):
        partners[a, : len(sets[a]), a] = np.arange(len(sets[a]))
        for b in range(a + 1, len(sets)):
            rows, columns = _pairs(sets[a], sets[b], matcher)
            partners[a, rows, b] = columns
            if b < anchors:
                partners[b, columns, a] = rows
    return partners
