import io
from dataclasses import replace

import numpy as np
from PIL import Image

from paraph.acquisition.picture import Picture
from paraph.preprocessing.signature import coordinates
from paraph.report import pictures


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
    alone = pictures.questioned_overlay(result, only=loop.name)
    drawn = coordinates(purple(alone)) * result.questioned.mask.shape[1] / alone.width
    outline = loop.questioned.outline
    assert np.abs(drawn.min(axis=0) - outline.min(axis=0)).max() < 25  # its label stands above it
    assert np.abs(drawn.max(axis=0) - outline.max(axis=0)).max() < 25
    assert purple(pictures.questioned_overlay(result)).sum() > 2 * len(drawn)


def test_each_reference_shows_its_own_features(result):
    loop = next(each for each in result.matched if each.name.startswith("loop") and all(each.references))
    lacking = replace(loop, references=(loop.references[0], None, *loop.references[2:]))
    overlays = pictures.reference_overlays(replace(result, matched=(lacking,)))
    assert [purple(jpeg).any() for jpeg in overlays] == [True, False, True, True, True]


def test_a_preview_is_small_and_measured_in_the_pixels_of_the_file():
    halved = Picture("huge.png", np.zeros((3000, 1500, 3), np.uint8), "", scale=0.5)
    preview = pictures.preview(halved)
    assert (preview.width, preview.height) == (3000, 6000)
    assert (preview.jpeg.width, preview.jpeg.height) == (pictures.LARGE / 2, pictures.LARGE)
