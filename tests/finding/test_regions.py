import io
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from benchmarks.finding import overlap
from paraph import InputError
from paraph.finding import regions
from paraph.finding.regions import find_signatures
from paraph.preprocessing.document import read_document
from paraph.samples.writers import random_writer
from training.scenes import SCENES
from training.scenes.documents import grid_photo, loose_sheet, prose
from training.scenes.scene import BLUE, alone, ink_of, paper, signed
from training.scenes.stationery import signing_line
from training.scenes.unsigned import UNSIGNED


@cache
def signature(writer, index=0):
    return random_writer(writer).genuine(index)


def on_page(region, shape):
    """The region's darkness, put back where it came from."""
    x, y, width, height = region.box
    grey = cv2.cvtColor(region.pixels, cv2.COLOR_RGB2GRAY)
    dark = np.zeros(shape[:2])
    dark[y : y + height, x : x + width] = 1 - grey / np.median(grey)
    return dark


@pytest.mark.parametrize("writer", range(8))
def test_a_tidy_crop_comes_back_as_it_is(writer):
    (region,) = find_signatures(signature(writer), name="crop")
    assert (region.name, region.page, region.box) == ("crop", 1, (0, 0, 840, 360))
    assert np.array_equal(region.pixels, signature(writer))
    assert not len(region.hidden)
    assert not np.shares_memory(region.pixels, signature(writer))


@given(st.integers(0, 7), st.floats(0.4, 2), st.floats(0, 1), st.integers(0, 3))
def test_any_size_margin_and_way_up_gives_one_whole_signature(writer, scale, margin, turns):
    sheet = alone(np.rot90(ink_of(signature(writer)), turns), margin=margin).scaled(scale)
    (region,) = find_signatures(sheet.pixels)
    x, y, width, height = region.box
    strokes = sheet.pixels[..., 1] < 180
    assert strokes[y : y + height, x : x + width].sum() > 0.99 * strokes.sum()


@pytest.mark.parametrize("kind", [kind for kind in SCENES if kind != "cheque"])  # cheques need the corpora
def test_the_signature_is_found_in_every_scene(kind):
    scene = SCENES[kind](signature(20), np.random.default_rng(0))
    found = find_signatures(scene.data)
    assert len(found) == 1 or kind in ("form", "form-photo", "pdf")
    boxes = [region.box for region in found if region.page == scene.page]
    assert any(overlap(box, scene.box) > 0.75 or box[:2] == (0, 0) for box in boxes)
    assert all(np.median(region.pixels) > region.pixels.min() + 30 for region in found)


@pytest.mark.parametrize("writer", range(3))
def test_rules_go_and_the_strokes_that_cross_them_keep_their_shades(writer):
    sheet = alone(ink_of(signature(writer)), BLUE)
    true = 1 - cv2.cvtColor(sheet.pixels, cv2.COLOR_RGB2GRAY) / 248
    rules = np.zeros(true.shape, bool)
    rules[np.arange(len(rules)) % 70 < 2] = True
    signed(sheet.pixels, rules * np.float32(0.6), 0, 0)
    (region,) = find_signatures(sheet.pixels)
    dark, strokes = on_page(region, true.shape), true > 0.25
    clear = cv2.dilate((true > 0.05).view(np.uint8), np.ones((9, 9))) == 0
    assert (dark[rules & clear] > 0.1).mean() < 0.02
    assert (dark[rules & strokes] > 0.15).mean() > 0.8
    assert np.median(abs(dark - true)[strokes & ~rules]) < 0.02
    x, y = region.hidden.astype(int).T
    assert len(x) > 100 and cv2.dilate(rules.view(np.uint8), np.ones((25, 1)))[y, x].mean() > 0.9


def test_a_signer_keeps_their_underline_above_a_signing_line():
    sheet = alone(ink_of(signature(0)), margin=0.3)
    x, y, width, height = sheet.box
    strokes = sheet.pixels[..., 1] < 160
    signing_line(sheet.pixels, x - 100, y + height + 15, width + 200, np.random.default_rng(0))
    (region,) = find_signatures(sheet.pixels)
    dark = on_page(region, strokes.shape)
    assert (dark[strokes] > 0.2).mean() > 0.95
    assert not (dark[y + height + 10 :] > 0.2).any()


def test_a_sheet_gives_its_signatures_in_reading_order_and_not_its_heading():
    page, boxes = loose_sheet([signature(2, index) for index in range(8)], np.random.default_rng(1))
    found = find_signatures(page)
    assert min(overlap(region.box, box) for region, box in zip(found, boxes, strict=True)) > 0.8


@pytest.mark.parametrize("seed", range(3))
def test_a_photographed_grid_gives_each_signature_alone(seed):
    page = grid_photo([signature(seed, index) for index in range(6)], np.random.default_rng(seed))
    assert 46 <= len(find_signatures(page)) <= 48


@pytest.mark.parametrize("turns", [1, 3])
def test_a_sideways_page_gives_the_same_place(turns):
    sheet = signed(prose(0).copy(), ink_of(signature(5)), 1300, 2400).scaled(0.5)
    [upright], [sideways] = (find_signatures(np.rot90(sheet.pixels, each)) for each in (0, turns))
    place = np.rot90(on_page(upright, sheet.pixels.shape) > 0.3, turns)
    assert (on_page(sideways, place.shape) > 0.2)[place].mean() > 0.95
    assert sideways.confidence == pytest.approx(upright.confidence, abs=0.1)


def test_a_box_gives_the_one_signature_in_it_without_its_neighbour():
    page = paper(1400, 1000)
    signed(page, upper := ink_of(signature(3)), 200, 100)
    x, y, width, height = lower = signed(page, ink_of(signature(4)), 200, 130 + len(upper)).box
    (region,) = find_signatures(page, box=(x - 40, y - 45, width + 80, height + 90))
    assert not (on_page(region, page.shape)[: y - 5] > 0.2).any()
    assert overlap(region.box, lower) > 0.8


@pytest.mark.parametrize("box", [(900, 0, 50, 50), (10, 10, 0, 50), (10, 10, 50, -5), (-90, -90, 50, 50)])
def test_a_box_off_the_page_is_refused(box):
    with pytest.raises(InputError, match="within 840 × 360"):
        find_signatures(signature(0), box=box)


def test_pages_are_numbered_and_their_regions_are_bounded(monkeypatch):
    file, pages = io.BytesIO(), [Image.fromarray(each) for each in (signature(0), paper(800, 400), signature(1))]
    pages[0].save(file, "TIFF", save_all=True, append_images=pages[1:])
    assert [region.page for region in find_signatures(file.getvalue())] == [1, 3]
    with pytest.raises(InputError, match="page 2: is blank"):
        find_signatures(file.getvalue(), page=2)
    monkeypatch.setattr(regions, "MOST_REGIONS", 1)
    with pytest.raises(InputError, match="Choose a page"):
        find_signatures(file.getvalue())


@pytest.mark.parametrize("kind", UNSIGNED)
@pytest.mark.parametrize("seed", range(3))
def test_what_cannot_be_judged_is_refused_by_name(kind, seed):
    with pytest.raises(InputError, match=r"^scan: .+\. (Use|Take|Scan|Draw) "):
        find_signatures(UNSIGNED[kind](signature(seed), np.random.default_rng(seed)), name="scan")


def test_a_refusal_gives_the_cause():
    sheet = alone(ink_of(signature(0)))
    for pixels, cause in [
        (paper(800, 400), "blank"),
        (prose(0), "shows print"),
        (sheet.scaled(0.06).pixels, "too small"),
        (cv2.GaussianBlur(sheet.pixels, (0, 0), 12), "blur"),
    ]:
        with pytest.raises(InputError, match=cause):
            find_signatures(pixels)


@given(st.sampled_from([1, 2, 7, 40, 300]), st.sampled_from([1, 3, 33, 500, 3000]), st.sampled_from([1, 2, 256]))
def test_noise_of_any_shape_is_refused(height, width, levels):
    noise = np.random.default_rng(0).integers(levels, size=(height, width, 3)) * (255 // max(levels - 1, 1))
    with pytest.raises(InputError):
        find_signatures(noise.astype(np.uint8))


def test_signings_that_vary_much_do_not_merge_into_one_block(corpora):
    files = sorted((corpora / "utsig/029/genuine").iterdir())[:8]
    page, _ = loose_sheet([cv2.imread(str(file), cv2.IMREAD_COLOR_RGB) for file in files], np.random.default_rng(17))
    assert len(read_document(page, name="sheet").signatures) == 8


def test_a_plain_line_is_refused_as_too_simple():
    page, x = paper(700, 300), np.arange(90, 610)
    cv2.polylines(page, [np.column_stack([x, 150 + 12 * np.sin(x / 45)]).astype(np.int32)], False, BLUE, 3, cv2.LINE_AA)
    with pytest.raises(InputError, match="too simple"):
        find_signatures(page)
