import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from paraph.finding.groups import groups_of
from paraph.finding.layout import in_reading_order, without_headings


def written(*words):
    """A page of scribbles, each (seed, x, y, width, height), as numbered pieces."""
    page = np.zeros((1000, 1000), np.uint8)
    for seed, x, y, width, height in words:
        points = np.random.default_rng(seed).random((14, 2))
        points = (points - points.min(axis=0)) / np.ptp(points, axis=0) * (width, height) + (x, y)
        cv2.polylines(page, [points.astype(np.int32)], False, 1)
    return cv2.connectedComponents(page)[1]


def grouped(pieces, printed=None):
    return groups_of(pieces, np.zeros(pieces.shape, bool) if printed is None else printed, generous=False)


def test_an_empty_page_has_no_groups():
    assert grouped(written()) == []


@given(st.integers(5, 55), st.integers(0, 3))
def test_two_names_and_a_dot_are_one_signature_any_way_up(gap, turns):
    pieces = written((1, 100, 100, 100, 40), (2, 200 + gap, 105, 130, 40), (3, 140, 92, 3, 3), (4, 100, 220, 200, 40))
    assert sorted(len(group.pieces) for group in grouped(np.rot90(pieces, turns).copy())) == [1, 3]


def test_a_cell_wall_parts_neighbours_but_squared_paper_does_not():
    pieces, printed = written((1, 100, 100, 100, 40), (2, 240, 100, 100, 40)), np.zeros((1000, 1000), bool)
    printed[:, 220] = True
    assert len(grouped(pieces, printed)) == 2
    printed[:, ::20] = True
    assert len(grouped(pieces, printed)) == 1


def test_a_crowded_sheet_is_cut_between_signings_and_not_between_names():
    places = [(100 + 250 * column, 100 + 90 * row) for row in range(4) for column in range(2)]
    pieces = written(*[(seed, x + shift, y, 90, 40) for x, y in places for seed, shift in ((1, 0), (2, 110))])
    assert [len(group.pieces) for group in grouped(pieces)] == [2] * 8


def test_a_heading_is_dropped_only_from_a_sheet_of_specimens():
    def kept(seeds):
        block = [(seed, 100 + 400 * (i % 2), 300 + 200 * (i // 2), 150, 80) for i, seed in enumerate(seeds)]
        return len(without_headings(grouped(written((9, 300, 50, 200, 25), *block))))

    assert kept([1] * 6) == 6
    assert kept(range(6)) == 7


def test_reading_order_forgives_uneven_rows():
    assert in_reading_order([(500, 0, 90, 50), (0, 110, 90, 50), (0, 15, 90, 50), (500, 100, 90, 50)]) == [2, 0, 1, 3]
