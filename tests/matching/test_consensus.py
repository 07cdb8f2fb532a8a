import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph import InputError
from paraph.matching import consensus as matcher
from paraph.matching.consensus import MISSING, consensus, pair, pair_mutual, vote


def keys(*places):
    return np.array(places, float).reshape(-1, 1)


def test_pairs_are_best_as_a_whole_and_not_one_by_one():
    assert np.transpose(pair(keys(0, 0.5), keys(0.9, 0.4))).tolist() == [[0, 1], [1, 0]]


def test_the_mutual_matcher_pairs_only_each_others_nearest():
    assert np.transpose(pair_mutual(keys(0, 0.5, 7), keys(0.9, 0.4, 9))).tolist() == [[1, 1]]


@pytest.mark.parametrize("pairs", [([0, 1], [0, 0]), ([0], [2]), ([-1], [0]), ([0, 1], [0]), ([0, 0], [0, 1])])
def test_a_matcher_that_gives_unusable_pairs_is_refused(pairs):
    with pytest.raises(InputError, match="matcher"):
        consensus([keys(0, 1)] * 2, lambda *_: pairs)


def test_distant_keys_stay_unpaired_and_do_not_disturb_the_rest():
    assert np.transpose(pair(keys(0, 5), keys(-5, 0.1))).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("n", "having", "common"), [(2, 1, 0), (5, 4, 1), (5, 3, 0), (15, 12, 1), (50, 40, 1), (50, 39, 0)]
)
def test_four_in_five_must_have_a_feature(n, having, common):
    assert len(consensus([keys()] * (n - having) + [keys(0)] * having)) == common


def test_the_best_connected_group_comes_first():
    assert consensus([keys(0, 5)] * 4 + [keys(5)]).tolist() == [[1, 1, 1, 1, 0], [0, 0, 0, 0, MISSING]]


def test_one_stray_vote_is_no_match():
    sets = [keys(0)] * 9 + [keys(0.8)]
    assert vote(sets, consensus(sets), keys(1.5)).tolist() == [MISSING]


def test_pairings_grow_linearly():
    calls = []
    consensus([keys(0)] * 50, lambda *both: calls.append(both) or pair(*both))
    assert 0 < len(calls) <= matcher.ANCHORS * 50


@given(st.integers(0, 10**6), st.integers(1, 50))
def test_shuffled_and_shaken_keys_find_each_other(seed, n):
    rng = np.random.default_rng(seed)
    *sets, questioned = (keys(*rng.permutation(6) + rng.uniform(-0.2, 0.2, 6)) for _ in range(n + 1))
    groups = consensus(sets)
    assert len(groups) == 6
    for group, index in zip(groups, vote(sets, groups, questioned), strict=True):
        assert {round(each[member, 0]) for each, member in zip(sets, group, strict=True)} == {
            round(questioned[index, 0])
        }


@given(st.integers(0, 10**6), st.integers(1, 20))
def test_no_key_is_used_twice(seed, n):
    rng = np.random.default_rng(seed)
    *sets, questioned = (rng.uniform(0, 2, (rng.integers(8), 2)) for _ in range(n + 1))
    groups = consensus(sets)
    for column in (*groups.T, vote(sets, groups, questioned)):
        used = column[column != MISSING]
        assert len(set(used)) == len(used)
