from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraph import InputError
from paraph.modules import Modules
from paraph.preprocessing.document import Document, read_document
from paraph.preprocessing.editing import edited
from paraph.preprocessing.signature import RADIUS, coordinates, turned
from paraph.preprocessing.steps import STEPS, apply_steps
from paraph.samples import DEMO_NAMES, demo_set
from tests.preprocessing.drawings import coil, oval, pieces, signature_of

COIL = signature_of(coil())


def after(signature, *steps):
    return apply_steps(signature, Modules(steps=steps).preparation)


def spread(signature):
    return coordinates(signature.mask).std(axis=0)


def test_crop_keeps_all_the_ink_and_a_pen_width_of_paper():
    cropped = after(COIL, "crop")
    assert cropped.mask.sum() == COIL.mask.sum()
    assert cropped.mask.size < 0.9 * COIL.mask.size
    assert coordinates(cropped.mask).min(axis=0).tolist() == [round(COIL.pen_width)] * 2


def test_noise_removes_dots_and_evens_out_the_grain():
    dotted = signature_of(coil(), [(100, 70), (108, 70)], [(250, 190), (250, 198)])
    grainy = replace(dotted, ink=dotted.ink * np.random.default_rng(0).uniform(0.7, 1.3, dotted.ink.shape).astype("f4"))
    smooth = after(grainy, "noise")
    assert (pieces(grainy.mask), pieces(smooth.mask)) == (3, 1)
    assert smooth.ink[smooth.skeleton].std() < 0.7 * grainy.ink[grainy.skeleton].std()


@pytest.mark.parametrize("down", [30, 50, 90])
def test_scale_gives_narrow_and_wide_writing_the_same_size(down):
    scaled = after(signature_of(oval(200, 150, 150, down)), "scale")
    assert spread(scaled) == pytest.approx(RADIUS * np.array([3, 1]) / np.sqrt(10), rel=0.04)


@settings(max_examples=8)
@given(degrees=st.floats(-80, 80))
def test_rotation_levels_the_main_axis(degrees):
    tilted = replace(turned(signature_of(oval(200, 150, 150, 50)), degrees), turn=0.0)
    level = after(tilted, "rotation")
    assert np.corrcoef(coordinates(level.mask).T)[0, 1] == pytest.approx(0, abs=0.02)
    assert spread(level)[0] > 2 * spread(level)[1]
    assert level.turn == 0


def test_rotation_leaves_a_round_signature_alone():
    ring = signature_of(oval(200, 150, 100, 105))
    assert after(ring, "rotation") is ring


@pytest.mark.parametrize("rise", [0, 40])
def test_an_underline_goes_and_a_stroke_that_crosses_it_stays(rise):
    tail = [(228, 170), (228, 280)]
    signature = signature_of(coil(), tail, [(50, 230), (200, 225 - rise / 2), (350, 230 - rise)])
    result = after(signature, "underline")
    gone = coordinates(signature.mask & ~result.mask)
    assert len(gone) * (signature.resolution / RADIUS) ** 2 == pytest.approx(300 * 4, rel=0.15)
    assert pieces(result.mask) == 1
    assert coordinates(result.mask)[:, 1].max() == coordinates(signature.mask)[:, 1].max()


@pytest.mark.parametrize(
    "lines",
    [
        [coil(), [(50, 60), (350, 60)]],
        [coil(), [(50, 130), (350, 130)]],
        [coil(40, 160), [(160, 170), (380, 175)]],
        [[(50, 150), (350, 150)]],
    ],
    ids=["above", "through", "trailing", "alone"],
)
def test_other_long_lines_are_no_underlines(lines):
    signature = signature_of(*lines)
    assert after(signature, "underline") is signature


def test_a_steep_underline_is_found_only_after_rotation():
    steep = turned(signature_of(coil(), [(50, 200), (350, 200)]), 55)
    assert pieces(after(steep, "rotation", "underline").mask) == 1
    assert pieces(after(steep, "underline", "rotation").mask) == 2


def test_the_order_matters():
    tilted = turned(COIL, 35)
    first, second = (spread(after(tilted, *steps)) for steps in (("rotation", "scale"), ("scale", "rotation")))
    assert first[0] / first[1] == pytest.approx(3, rel=0.02)
    assert second[0] / second[1] > 3.5


@pytest.mark.parametrize("name", STEPS)
def test_a_step_changes_a_copy(name):
    signature = signature_of(coil(y=120) + np.linspace((0, 0), (0, 30), 400), [(50, 205), (350, 230)])
    before = {layer: getattr(signature, layer).copy() for layer in ("pixels", "ink", "mask", "skeleton")}
    result = after(signature, name)
    assert not np.array_equal(result.skeleton, signature.skeleton)
    for layer, values in before.items():
        assert np.array_equal(getattr(signature, layer), values)
        assert getattr(result, layer).dtype == values.dtype


def test_the_rest_follows_an_edited_mask():
    thick = edited(COIL, mask=cv2.dilate(COIL.mask.astype(np.uint8), np.ones((3, 3))))
    assert thick.pen_width == pytest.approx(COIL.pen_width + 2.5, abs=0.5)
    assert thick.ink[thick.mask & ~COIL.mask] == pytest.approx(1, abs=0.05)
    half = edited(COIL, mask=COIL.mask & (np.arange(COIL.mask.shape[1]) < 200))
    assert not half.skeleton[:, 200:].any()
    assert not half.ink[:, 201:].any()


def test_the_rest_follows_edited_ink():
    half = edited(COIL, ink=0.3 * COIL.ink * (np.arange(COIL.mask.shape[1]) < 200))
    assert not half.mask[:, 201:].any()
    assert half.skeleton.sum() == pytest.approx(COIL.skeleton[:, :200].sum(), rel=0.05)
    assert np.percentile(half.ink[half.skeleton], 70) == pytest.approx(1)


def test_steps_reach_a_file_and_a_document_alike():
    data = demo_set(DEMO_NAMES[0]).references[0].data
    plain, steps = read_document(data, name="a"), [STEPS["rotation"], STEPS["crop"]]
    assert read_document(plain, name="a").signatures[0] is plain.signatures[0]
    [first], [second] = (read_document(source, name="a", steps=steps).signatures for source in (data, plain))
    assert np.array_equal(first.ink, second.ink)
    assert first.ink.shape != plain.signatures[0].ink.shape


@pytest.mark.parametrize("layer", ["ink", "mask"])
def test_a_piece_that_a_step_wipes_out_is_dropped_and_the_last_is_refused(layer):
    def wipe(signature):
        return edited(signature, **{layer: getattr(signature, layer) * (signature.name != "drawing")})

    sheet = Document("sheet", (COIL, replace(COIL, name="other")))
    assert [each.name for each in read_document(sheet, name="", steps=[wipe]).signatures] == ["other"]
    with pytest.raises(InputError, match=r"drawing: .* too little writing"):
        read_document(Document("crop", (COIL,)), name="", steps=[wipe])


@pytest.mark.parametrize("step", ["thinning", "scanning-circle"])
def test_a_turn_keeps_the_chosen_kind_of_skeleton(step):
    assert np.array_equal(turned(after(COIL, step), 20).skeleton, after(turned(COIL, 20), step).skeleton)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("sharpen", "no step 'sharpen'.* crop"),
        (3, "no step 3"),
        (lambda signature: signature.ink, "must return a Signature"),
        (lambda signature: replace(signature, ink=signature.ink[1:]), "one frame"),
        (lambda signature: replace(signature, ink=signature.ink * np.nan), "finite"),
        (lambda signature: replace(signature, ink=signature.ink * 0), "too little writing"),
        (lambda signature: edited(signature, mask=signature.mask[1:]), "of shape"),
        (lambda signature: edited(signature, ink=signature.ink * np.nan, mask=signature.mask), "finite"),
    ],
)
def test_a_faulty_step_is_told_what_is_wrong(step, words):
    with pytest.raises(InputError, match=words):
        after(COIL, step)


def test_an_edited_mask_mends_a_broken_line():
    ring = signature_of(oval(200, 150, 100, 100), pen=8)
    broken = edited(ring, mask=ring.mask & (np.arange(ring.mask.shape[1]) // 2 != ring.mask.shape[1] // 4))
    assert (pieces(broken.skeleton), pieces(edited(broken, mask=ring.mask).skeleton)) == (2, 1)
