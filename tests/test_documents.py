"""Files with several signatures, through the whole chain."""

import io
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import paraph
from paraph.check.ownership import signers_groups
from paraph.preprocessing.document import Document
from paraph.preprocessing.signature import clean
from paraph.reading.picture import read_picture
from paraph.samples.writers import random_writer
from tests.pictures import rescaled, saved

SIGNER, PARTNER, WITNESS = (random_writer(seed) for seed in (3, 4, 6))
PLACES = [(x, y) for y in (200, 750, 1300, 1850) for x in (100, 1100)]


def page_of(*signatures, places=PLACES[::2]):
    page = np.full((2400, 2000, 3), 250.0)
    for pixels, (x, y) in zip(signatures, places, strict=False):
        small = rescaled(pixels, 0.8)
        page[y : y + small.shape[0], x : x + small.shape[1]] *= small / np.median(small, axis=(0, 1))
    return page.clip(0, 255).astype(np.uint8)


def contract(*pages):
    file = io.BytesIO()
    first, *rest = map(Image.fromarray, pages)
    first.save(file, "PDF", save_all=True, append_images=rest, resolution=250, quality=90)
    return file.getvalue()


def row_of(signature):
    return round((signature.box[1] + signature.box[3] / 2 - 350) / 550)


@pytest.fixture(scope="module")
def signer():
    return paraph.enroll([SIGNER.genuine(i) for i in range(5)])


def test_a_sheet_enrols_all_eight_and_so_do_its_regions():
    sheet = saved(page_of(*map(SIGNER.genuine, range(8)), places=PLACES), "sheet.png", compress_level=1)
    for references in (sheet, paraph.find_signatures(sheet)):
        result = paraph.enroll(references).verify(SIGNER.genuine(20))
        assert (len(result.references), result.verdict) == (8, "match")


@pytest.mark.parametrize(
    ("pixels", "verdict"),
    [(SIGNER.genuine(20), "match"), (SIGNER.imitation(0), "no_match")],
    ids=["genuine", "imitation"],
)
def test_the_signature_that_resembles_the_references_is_judged_and_its_place_named(signer, pixels, verdict):
    result = signer.verify(page_of(PARTNER.genuine(0), pixels, WITNESS.genuine(0)))
    assert (result.verdict, row_of(result.questioned), len(result.candidates)) == (verdict, 1, 3)
    assert any(str(result.questioned.place) in note for note in result.notes)


def test_a_genuine_page_does_not_vouch_for_another(signer):
    pdf = contract(page_of(SIGNER.genuine(20)), page_of(PARTNER.genuine(0), SIGNER.imitation(0)))
    result = signer.verify(pdf)
    assert (result.status, result.verdict, result.log10_lr) == ("several", "inconclusive", 0)
    assert all(words in result.notes[0] for words in ("Choose", "page 1, box", "page 2, box"))
    assert [signer.verify(pdf, page=page).verdict for page in (1, 2)] == ["match", "no_match"]
    last = result.candidates[-1]
    assert row_of(signer.verify(pdf, page=last.page, box=last.box).questioned) == 1


def test_letters_enrol_only_the_signature_that_they_share():
    letters = [page_of(PARTNER.genuine(0), SIGNER.genuine(0)), page_of(WITNESS.genuine(0), SIGNER.genuine(1))]
    signer = paraph.enroll(letters)
    assert [row_of(each) for each in signer.verify(SIGNER.genuine(20)).references] == [1, 1]
    assert signer.verify(PARTNER.genuine(5)).verdict == "no_match"


def test_letters_that_two_people_signed_need_a_choice():
    letters = [page_of(PARTNER.genuine(i), SIGNER.genuine(i)) for i in range(2)]
    with pytest.raises(paraph.InputError, match=r"unclear which is the signer's.*Choosing it in one file"):
        paraph.enroll(letters)
    assert len(paraph.enroll([*letters, SIGNER.genuine(2)]).verify(SIGNER.genuine(20)).references) == 3


@pytest.mark.parametrize(
    ("groups", "files", "pages", "own"),
    [
        ([0, 0, 0, 1], [0, 0, 0, 0], [1, 1, 1, 1], {0}),  # a sheet with a heading
        ([0, 0, 0, 1], [0, 0, 0, 0], [1, 2, 3, 3], set()),  # one party initials every page
        ([0, 1], [0, 0], [1, 1], set()),
        ([0, 0], [0, 0], [1, 1], {0}),
        ([0, 0, 0, 0], [0, 0, 1, 1], [1] * 4, {0}),
        ([0, 1, 0, 2, 3, 4], [0, 0, 1, 1, 2, 2], [1] * 6, {0}),  # a third letter does not undo what two showed
        ([0, 1, 0, 2, 0, 1], [0, 0, 1, 1, 2, 2], [1] * 6, {0}),  # nor does a co-signer who comes again
        ([0, 1, 2, 3], [0, 0, 1, 1], [1] * 4, set()),
        ([0, 1, 0, 2], [0, 0, 1, 2], [1] * 4, {0, 2}),
        ([0, 1, 0, 2, 3], [0, 0, 1, 1, 2], [1] * 5, {0, 3}),  # nor does a crop in another style
        ([0, 1, 0, 1, 0], [0, 0, 1, 1, 2], [1] * 5, {0}),  # one choice settles both letters
    ],
)
def test_whose_signature_a_file_shows(groups, files, pages, own):
    assert signers_groups(groups, files, pages) == own


@given(st.lists(st.sets(st.integers(1, 4), max_size=2), min_size=1, max_size=6), st.sets(st.integers(5, 6)))
def test_adding_a_good_file_never_loses_the_signer(others, newcomers):
    """The signer is group 0, and on every file."""

    def own(files):
        groups, numbers = zip(*((group, n) for n, file in enumerate(files) for group in file), strict=True)
        return signers_groups(groups, numbers, [1] * len(groups))

    files = [{0, *each} for each in others]
    assert own(files) <= own([*files, {0, *newcomers}]) <= {0}


@pytest.mark.parametrize("file", ["bengali/004/genuine/13.png", "utsig/049/genuine/21.jpg", "utsig/011/genuine/03.jpg"])
def test_a_long_name_and_a_plain_flourish_are_each_one_signature(corpora, file):
    [region] = paraph.find_signatures(corpora / file)
    whole = clean(read_picture(corpora / file, name=file))
    assert clean(region).skeleton.sum() == pytest.approx(whole.skeleton.sum(), rel=0.03)


def side_by_side(*signatures, gap):
    height = max(len(pixels) for pixels in signatures)
    even = [(pixels / np.median(pixels, axis=(0, 1))).clip(0, 1) * 245 for pixels in signatures]
    return np.hstack([np.pad(each, ((0, height - len(each)), (0, gap), (0, 0)), constant_values=245) for each in even])


def as_one_region(pixels):
    """What the finder gives where it takes several people's writing for one signature."""
    height, width = pixels.shape[:2]
    return paraph.Region("page", "", 1, (100, 100, width, height), pixels.astype(np.uint8), (4000, 3000), None)


def test_a_signature_that_was_found_joined_to_other_writing_is_judged_alone(signer):
    other, own = PARTNER.genuine(0), SIGNER.genuine(20)
    result = signer.verify(as_one_region(side_by_side(other, own, gap=20)))
    assert result.verdict == "match"
    assert result.questioned.box[0] > 100 + other.shape[1]
    assert any(str(result.questioned.place) in note for note in result.notes)


def test_a_genuine_signature_does_not_vouch_for_one_that_it_was_found_joined_to(signer):
    result = signer.verify(as_one_region(side_by_side(SIGNER.imitation(0), SIGNER.genuine(20), gap=20)))
    assert (result.verdict, len(result.candidates)) == ("inconclusive", 2)


@pytest.mark.parametrize("cut", [0.35, 0.5])
@pytest.mark.parametrize(
    ("pixels", "verdict"),
    [(SIGNER.genuine(20), "match"), (SIGNER.imitation(0), "no_match")],
    ids=["genuine", "imitation"],
)
def test_a_signature_that_was_found_in_two_parts_is_judged_whole(signer, pixels, verdict, cut):
    whole = as_one_region(side_by_side(pixels, gap=0))
    x, y, width, height = whole.box
    parts = [
        replace(whole, box=(x + left, y, right - left, height), pixels=whole.pixels[:, left:right])
        for left, right in pairwise((0, int(cut * width), width))
    ]
    result = signer.verify(Document("page", tuple(map(clean, parts))))
    assert (result.verdict, len(result.candidates)) == (verdict, 1)
