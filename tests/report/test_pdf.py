import hashlib
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import paraph
from paraph.report import numbers, rows, wording


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def named(result, name):
    return replace(result, questioned=replace(result.questioned, name=name), features=result.features[:8])


@pytest.fixture(scope="module")
def pdf(result):
    return result.to_pdf()


def test_page_one_stands_alone(result):
    first = pages_of(replace(result, notes=("One reference was left out.",)).to_pdf())[0]
    for words in (wording.headline(result), wording.support(result), wording.advice(result), *wording.LIMITS):
        assert words in first
    assert "One reference was left out." in first
    assert f"{numbers.ratio(result.log10_lr)} (log10 {numbers.signed(result.log10_lr)})" in first


def test_every_property_has_its_whole_row(result, pdf):
    text = " ".join(pages_of(pdf))
    assert len(result.features) > 30
    for row in rows.feature_rows(result):
        figures = (*row.references, row.mean, row.spread, row.interval, row.value, row.deviation, row.outcome)
        assert " ".join((row.property, *figures)) in text


def test_every_file_is_identified_and_shown_twice(demo, pdf):
    text = " ".join(pages_of(pdf))
    for file in (*demo.references, demo.imitations[0]):
        assert file.name in text
        assert hashlib.sha256(file.data).hexdigest() in text
    assert pdf.count(b"/Subtype /Image") == 2 * 6 + 1  # as found and with features; and the departure map


def test_pages_are_numbered_and_the_file_is_small(pdf):
    pages = pages_of(pdf)
    assert len(pages) > 2
    assert all(f"page {number} of {len(pages)}" in page for number, page in enumerate(pages, start=1))
    assert len(pdf) < 2_000_000


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Erdős Ωμέγα Жуков.png", "Erdős Ωμέγα Жуков.png"),
        ('a<b &amp; <img src="x"/> ![x](y).png', 'a<b &amp; <img src="x"/> ![x](y).png'),
        ("Zoe\u0308 山\udcff\u05d0.png", "Zoë [U+5C71][U+DCFF][U+05D0].png"),
    ],
)
def test_names_and_notes_stay_text(result, name, printed):
    first = pages_of(replace(named(result, name), notes=(f"{name} is a copy.",)).to_pdf())[0]
    assert f"Questioned: {printed}" in first
    assert f"{printed} is a copy." in first


def test_a_long_name_wraps_within_the_margins(result):
    with pypdfium2.PdfDocument(named(result, "W" * 250 + ".png").to_pdf()) as document:
        for page in document:
            assert np.asarray(page.render(scale=1).to_pil())[:, -40:].min() == 255
        assert document[0].get_textpage().get_text_range().count("W") >= 250


def test_one_reference_is_measured_but_not_tested(demo):
    text = " ".join(pages_of(paraph.enroll([demo.references[0].open()]).verify(demo.genuine[0].open()).to_pdf()))
    assert "Based on 1 reference;" in text
    assert "not tested" in text
    assert "✓ within" not in text


@pytest.mark.parametrize(("copy_of", "advice"), [("a.png", "given twice"), (None, "choose the signature")])
def test_a_withheld_verdict_gives_its_reason_and_no_ratio(result, copy_of, advice):
    bare = replace(named(result, "b.png"), matched=(), copy_of=copy_of)
    text = " ".join(pages_of(bare.withheld("This is the reason.").to_pdf()))
    assert "This is the reason." in text
    assert advice in text
    for untrue in ("more references", "either side", "as likely", "1 : 1", "does not settle", "parts of the evidence"):
        assert untrue not in text


def test_each_item_has_its_page_box_and_turn(result):
    placed = replace(named(result, "deed.pdf").questioned, page=3, box=(10, 20, 300, 140), turn=-90.0)
    text = " ".join(pages_of(replace(result, questioned=placed, features=()).to_pdf()))
    assert "deed.pdf Page 3, box of 300 × 140 pixels from x = 10, y = 20 deed.pdf was turned 90° clockwise" in text
    assert text.count("Page 1, box of") == len(result.references)
    assert text.count("was turned") == 1


def test_no_metadata_of_a_photo_reaches_the_report(demo):
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x013B] = "A. Photographer"
    Image.open(demo.genuine[0].open()).save(photo, "JPEG", exif=exif)
    pdf = paraph.enroll([demo.references[0].open()]).verify(photo.getvalue()).to_pdf()
    with pypdfium2.PdfDocument(pdf) as document:
        images = [
            bytes(each.get_data(decode_simple=True))
            for page in document
            for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        ]
    assert len(images) == 5
    assert all(image.startswith(b"\xff\xd8") and b"Photographer" not in image for image in images)


def test_reports_made_at_once_are_each_their_own(result):
    names = ["Ωμέγα.png", "Жуков.png", "Erdős.png", "plain.png"]
    with ThreadPoolExecutor(len(names)) as pool:
        pdfs = list(pool.map(lambda name: named(result, name).to_pdf(), names))
    assert [[name for name in names if name in pages_of(pdf)[0]] for pdf in pdfs] == [[name] for name in names]
