import numpy as np
import pytest

from paraph.matching.common import common_features, kind_of, match_questioned
from tests.features.shapes import ellipse, features_of, word

WORD = word(100, 330, 600)
LEFT, MIDDLE, RIGHT = ellipse(180, 200, 40, 60), ellipse(400, 200, 30, 40), ellipse(620, 200, 30, 50)


def loops(references, questioned):
    common = common_features([features_of([*WORD, *strokes]) for strokes in references])
    matched = match_questioned(common, features_of([*WORD, *questioned]))
    assert matched[0].name == "signature"
    assert matched[0].questioned
    return [feature for feature in matched if kind_of(feature.name) == "loop"]


@pytest.mark.parametrize("n", [1, 3])
def test_loops_are_matched_by_place_and_not_by_size(n):
    first, second = loops([[LEFT, RIGHT]] * n, [ellipse(180, 200, 30, 50), ellipse(620, 200, 40, 60)])
    assert (first.name, second.name) == ("loop 1", "loop 2")
    assert first.questioned.properties["centre x"] < 0 < second.questioned.properties["centre x"]


def test_a_missing_loop_is_not_replaced_by_another():
    left, right = loops([[LEFT, RIGHT]] * 3, [LEFT, MIDDLE])
    assert left.questioned
    assert right.questioned is None


def test_a_signature_without_loops_lacks_them_all():
    assert [loop.questioned for loop in loops([[LEFT, RIGHT]] * 2, [])] == [None, None]


def test_a_rare_loop_is_not_common_and_a_usual_one_is():
    _, right = loops([[LEFT], [LEFT, MIDDLE, RIGHT], *[[LEFT, RIGHT]] * 3], [LEFT, RIGHT])
    assert [found is not None for found in right.references] == [False, True, True, True, True]


def test_references_without_loops_have_none_in_common():
    assert loops([[], []], [LEFT]) == []


def test_strokes_endpoints_and_junctions_find_their_own_and_are_few():
    def crosses(seed, scale=1.0):
        rng = np.random.default_rng(seed)
        arms = np.array([[(-50, -70), (50, 70)], [(-60, 40), (60, -40)]])
        strokes = [np.add(arm, (x, 250)) + rng.uniform(-8, 8, (2, 2)) for x in (100, 300, 500, 700) for arm in arms]
        return features_of(strokes, scale=scale)

    matched = match_questioned(common_features([crosses(seed) for seed in range(3)]), crosses(3, scale=1.5))
    for kind in ("stroke", "endpoint", "junction"):
        own = [feature for feature in matched if kind_of(feature.name) == kind]
        assert [feature.name for feature in own] == [f"{kind} {number}" for number in (1, 2, 3)]
        for feature in own:
            keys = [each.key for each in (*feature.references, feature.questioned)]
            assert np.ptp(keys, axis=0).max() < 0.3
