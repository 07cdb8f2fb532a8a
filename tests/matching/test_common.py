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
