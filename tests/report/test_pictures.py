import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import paraph
from paraph.preprocessing.signature import coordinates
from paraph.reading.picture import Picture
from paraph.report import pictures, places
from paraph.strokes.departures import Departures
from tests.report.results import altered


def channels(jpeg):
    return np.moveaxis(np.asarray(Image.open(io.BytesIO(jpeg.data))).astype(int), 2, 0)


def purple(jpeg):
    red, green, blue = channels(jpeg)
    return (red > green + 50) & (blue > green + 50)


def test_strokes_are_red_where_they_depart_and_blue_elsewhere(result):
    points = coordinates(result.questioned.skeleton)[::5]
    right = points[:, 0] > result.questioned.mask.shape[1] / 2
    jpeg = pictures.departure_map(
        replace(result, departures=replace(result.departures, points=points, excess=right * 1.0))
    )
    red, _, blue = channels(jpeg)
    assert np.nonzero(red > blue + 80)[1].min() > 0.45 * jpeg.width
    assert np.nonzero(blue > red + 80)[1].max() < 0.55 * jpeg.width


def test_a_chosen_loop_is_drawn_alone_and_in_its_place(result):
    loop = next(each for each in result.matched if each.name.startswith("loop") and each.questioned)
    alone = pictures.feature_overlays(result, loop.name, width=pictures.LARGE)[0]
    drawn = coordinates(purple(alone)) * result.questioned.mask.shape[1] / alone.width
    outline = loop.questioned.outline
    assert np.abs(drawn.min(axis=0) - outline.min(axis=0)).max() < 25  # its label stands above it
    assert np.abs(drawn.max(axis=0) - outline.max(axis=0)).max() < 25
    assert purple(pictures.feature_overlays(result, "loop", width=pictures.LARGE)[0]).sum() > 2 * len(drawn)


def test_each_reference_shows_its_own_features(result):
    loop = next(each for each in result.matched if each.name.startswith("loop") and all(each.references))
    lacking = replace(loop, references=(loop.references[0], None, *loop.references[2:]))
    _, *overlays = pictures.feature_overlays(altered(result, matched=(lacking,)), loop.name)
    assert [purple(jpeg).any() for jpeg in overlays] == [True, False, True, True, True]


def test_a_preview_is_small_and_measured_in_the_pixels_of_the_file():
    halved = Picture("huge.png", np.zeros((3000, 1500, 3), np.uint8), "", scale=0.5)
    preview = pictures.preview(halved)
    assert (preview.width, preview.height) == (3000, 6000)
    assert (preview.jpeg.width, preview.jpeg.height) == (pictures.LARGE / 2, pictures.LARGE)


def curve():
    x = np.linspace(0, 500, 200)
    return np.column_stack([x, 100 + 60 * np.sin(x / 25)]).astype(np.float32)


@given(st.floats(-0.4, 0.4), st.floats(0.8, 1.25), st.floats(-80, 80))
def test_the_placement_is_found_despite_some_wrong_partners(angle, scale, shift):
    turn = scale * np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    truth = curve() @ turn.T + shift
    partners = truth.copy()
    partners[::10] = truth[::-10]
    found = places.placement(Departures(curve(), np.zeros(200), partners[None], (0,)), 0)
    assert np.abs(curve() @ found[:, :2].T + found[:, 2] - truth).max() < 3


def test_the_worst_places_are_stretches_in_order_and_not_single_points():
    excess = np.zeros(200)
    excess[150:170], excess[20:40], excess[90:110], excess[65] = 3, 2, 1, 4
    found = Departures(curve(), excess, curve()[None] + (30, -10), (0,))
    worst = places.worst_places(found, 3)
    assert np.abs(np.subtract(worst, (160, 30, 100))).max() < 10
    assert places.counterpart(found, worst[0], 0) == pytest.approx(curve()[worst[0]] + (30, -10))


def test_a_copy_lies_on_its_original_and_an_imitation_beside_the_reference(demo, result):
    def apart(jpeg):
        """The share of the ink that is blue alone."""
        red, _, blue = channels(jpeg)
        return (blue > red + 70).sum() / (red + blue < 420).sum()

    copy = paraph.enroll([each.open() for each in demo.references]).verify(demo.references[3].open())
    assert copy.references[copy.departures.nearest[0]].name == demo.references[3].name
    assert apart(pictures.overlay(copy)) < 0.02
    assert apart(pictures.overlay(result)) > 0.15
    for detail in pictures.details(copy):
        assert np.abs(channels(detail.questioned) - channels(detail.references[0][1])).mean() < 1
        assert np.abs(channels(detail.questioned) - channels(detail.references[1][1])).mean() > 3


def test_details_come_from_the_nearest_references_and_are_boxed_on_the_map(result):
    details = pictures.details(result, references=2)
    assert [detail.number for detail in details] == [1, 2, 3]
    assert {tuple(number - 1 for number, _ in each.references) for each in details} == {result.departures.nearest[:2]}
    boxes = [channels(pictures.detail_map(result, count=count)) for count in (1, 3)]
    one, three = ((red > blue + 120).mean() for red, _, blue in boxes)
    assert three > 2.2 * one > 0
