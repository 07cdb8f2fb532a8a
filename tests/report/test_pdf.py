import hashlib
import io
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import get_args

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import paraph
from paraph.check.notes import Note, chosen
from paraph.check.result import Status
from paraph.classification.methods import METHODS
from paraph.cli import main
from paraph.features.feature import Feature
from paraph.finding.places import Place
from paraph.report import numbers, rows, wording
from paraph.report.particulars import LONGEST
from paraph.report.pdf import report_pdf
from paraph.report.pdf.text import printable
from paraph.report.statuses import WITHHELD
from paraph.report.validation import validation_for
from tests.report.results import REASON, altered


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def within_margins(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return all(np.asarray(page.render(scale=0.5).to_pil())[:, -20:].min() == 255 for page in document)


def brief(result, **changes):
    """With few rows, which is quicker to print."""
    return altered(result, features=result.features[:2], **changes)


def named(result, name):
    return brief(result, questioned=replace(result.questioned, name=name))


@pytest.fixture(scope="module")
def pdf(result):
    return result.to_pdf()


def test_page_one_stands_alone(result):
    first = pages_of(brief(result, notes=(Note("method", "One reference was left out."),)).to_pdf())[0]
    verdict = (wording.headline(result), wording.support(result), wording.track_record(result))
    for words in (*verdict, *wording.reasons(result), *wording.next_steps(result), *wording.LIMITS):
        assert words in first
    assert "One reference was left out." in first
    assert numbers.ratio(result.log10_lr) in first


def test_the_evaluation_can_be_checked(result, pdf):
    text, tested = text_of(pdf), validation_for(result)
    assert f"{numbers.ratio(result.log10_lr)} (log10 {numbers.signed(result.log10_lr)})" in text
    for part in result.evidence:
        assert f"{part.name} {part.meaning} {numbers.signed(part.log10_lr)}" in text
    for words in ("H1: the signer", "H2: an imitator", "Method strokes (default)", "1,000 to 10,000", "▲ this result"):
        assert words in text
    assert re.search(r"Program Paraph \d", text)
    assert re.search(r"Date \d{4}-\d\d-\d\d", text)
    for outcomes, wrong in ((tested.genuine, "no_match"), (tested.imitations, "match")):
        assert f"{numbers.share(outcomes.shares[wrong])} ({outcomes.counts[wrong]:,}), wrong" in text
    assert not re.search("Case reference|Examiner|was edited|not the default|Other handwriting", text)


def test_the_particulars_are_printed_and_the_case_is_on_every_page(result):
    pages = pages_of(report_pdf(brief(result), case="K <7>\n& 8", examiner="Zoë Жук", notes="First\n\n<b>second\tline"))
    assert all("UTC · K <7> & 8 page" in page for page in pages)
    assert "Examiner: Zoë Жук" in pages[0]
    assert "Examiner's notes First <b>second line" in pages[1]


@pytest.mark.parametrize("part", LONGEST)
def test_particulars_past_their_limit_are_refused(result, part):
    with pytest.raises(paraph.InputError, match=f"limit is {LONGEST[part]:,}. Shorten"):
        report_pdf(result, **{part: "x" * (LONGEST[part] + 1)})


@settings(max_examples=8)
@given(st.text(st.characters() | st.sampled_from("<>&;#/\"'()\\"), min_size=1, max_size=60))
def test_any_text_is_printed_as_it_is_or_as_its_codes(result, words):
    first = pages_of(report_pdf(named(result, f"[{words}]"), case=words, notes=words))[0]
    assert "".join(printable(f"[{words}]").split()) in "".join(first.split())


def test_edits_are_on_page_one_and_void_the_error_rates(result):
    first, *rest = pages_of(brief(result, edits=("Loop 1 was <excluded>.",)).to_pdf())
    assert f"{wording.EDITED} • Loop 1 was <excluded>." in first
    assert "No error rate is given" in first
    assert "Loop 1 was <excluded>." in rest[0]
    assert ", wrong" not in " ".join(rest)


def test_a_crowded_case_keeps_to_one_first_page_and_loses_nothing(result):
    edits, notes = ([f"{kind} {number}." for number in range(60)] for kind in ("Edit", "Note"))
    crowded = replace(
        named(result, "山" * 2000),
        edits=tuple(edits),
        notes=tuple(Note("method", each) for each in ("long " * 3000, *notes)),
    )
    pdf = report_pdf(crowded, case="山" * 200, examiner="W" * 200, notes="line\n" * 150 + "Ж" * 4250)
    first, *rest = pages_of(pdf)
    assert wording.LIMITS[-1] in first
    assert "The whole list, of 60, is in section 1." in first
    assert rest[0].startswith("1. Case")
    text = " ".join(rest)
    assert all(f"• {sentence}" in text for sentence in (*edits, *notes))
    assert text.count("Ж") == 4250
    assert within_margins(pdf)


def test_every_property_has_its_whole_row(result, pdf):
    text = text_of(pdf)
    assert len(result.features) > 30
    for row in rows.feature_rows(result):
        figures = (*row.references, row.mean, row.spread, row.interval, row.value, row.deviation, row.outcome)
        assert " ".join((row.property, *figures)) in text


def test_every_file_is_identified(demo, pdf):
    text = text_of(pdf)
    for file in (*demo.references, demo.imitations[0]):
        width, height = Image.open(file.open()).size
        item = f"{file.name} {len(file.data):,} bytes. Page 1, {width} × {height} pixels. Region used: [^A-Z]*"
        assert re.search(f"{item}SHA-256: {hashlib.sha256(file.data).hexdigest()}", text)


def test_only_signatures_are_bitmaps_and_each_is_stored_once(pdf):
    assert pdf.count(b"/Subtype /Image") == 6 + 3 + 3 * 4  # as found; overlay and two maps; details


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
    first = pages_of(replace(named(result, name), notes=(Note("copy", f"{name} is a copy."),)).to_pdf())[0]
    assert f"Questioned: {printed}" in first
    assert f"{printed} is a copy." in first


def test_a_long_name_wraps_within_the_margins(result):
    pdf = named(result, "W" * 250 + ".png").to_pdf()
    assert within_margins(pdf)
    assert pages_of(pdf)[0].count("W") >= 250


def test_fifty_references_are_all_listed(result):
    def tenfold(rows):
        return tuple(replace(row, references=row.references * 10) for row in rows)

    found = result.departures
    many = altered(
        result,
        references=tuple(replace(each, name=f"r{n}.png") for n, each in enumerate(result.references * 10, start=1)),
        features=tenfold(result.features[:12]),
        matched=tenfold(result.matched),
        departures=replace(found, partners=np.tile(found.partners, (10, 1, 1)), nearest=tuple(range(50))),
    )
    text = text_of(many.to_pdf())
    assert all(f"Reference {n}: r{n}.png" in text for n in range(1, 51))
    assert " ".join(rows.feature_rows(many)[0].references) in text
    assert "tested with 10 references, the nearest number tested that does not exceed these 50" in text


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"strokes"}))
def test_another_method_is_named_and_borrows_no_error_rate(demo, method):
    signer = paraph.enroll([each.open() for each in demo.references], method=method, features="global")
    text = text_of(signer.verify(demo.genuine[0].open()).to_pdf())
    assert f"Method {method} (not the default)" in text
    assert "No error rate is given" in text
    assert not re.search("In test|logistic regression", text)


def test_a_users_own_features_are_printed_as_text(demo):
    def own(signature):
        yield Feature("<mass> 山", {"a<b " + "n" * 60: 1e7 * signature.ink.sum(), "山": 1234.5678})
        yield Feature("dot", {"x": 1.0}, np.array([[40, 40]]), key=(0.0, 0.0))

    signer = paraph.enroll([each.open() for each in demo.references[:2]], features=own)
    pdf = signer.verify(demo.genuine[0].open()).to_pdf()
    for words in ("Features own (not the default)", "<mass> [U+5C71]", "a<b", "[U+5C71] 1235 1235", "Dot 1", "D1"):
        assert words in text_of(pdf)
    assert within_margins(pdf)


def test_other_candidates_are_shown_as_not_judged(result):
    others = [replace(result.references[0], page=2, box=(n, 0, 90, 40)) for n in range(14)]
    places = (*result.places, Place(3, (1, 2, 3, 4), "unreadable"), *(each.place for each in others))
    text = text_of(brief(result, candidates=(result.questioned, *others), places=places).to_pdf())
    assert "no verdict on the 15 other places found. The first 12 are shown." in text
    assert "page 2, box 10 0 90 40: passed over" in text
    assert "page 3, box 1 2 3 4: unreadable" in text


def test_page_one_names_the_place_without_pixels(result):
    judged = result.questioned
    first, *rest = pages_of(brief(result, notes=(chosen(judged, 3),)).to_pdf())
    assert "on page 1, pictured below." in first and str(judged.place) not in first
    assert str(judged.place) in " ".join(rest)


def test_one_reference_is_measured_but_not_tested(demo):
    text = " ".join(pages_of(paraph.enroll([demo.references[0].open()]).verify(demo.genuine[0].open()).to_pdf()))
    assert "Based on 1 reference;" in text
    assert "not tested" in text
    assert "✓ within" not in text


@pytest.mark.parametrize("status", sorted(set(get_args(Status)) - {"judged"}))
def test_a_withheld_verdict_gives_its_reason_and_no_ratio(result, status):
    bare = altered(named(result, "b.png"), matched=())
    first, *rest = pages_of(bare.withheld(status, REASON, copy_of="a.png" if status == "copy" else None).to_pdf())
    text = " ".join([first, *rest])
    assert all(words in first for words in (REASON, WITHHELD[status].label, WITHHELD[status].next_steps[0]))
    assert all(words in text for words in (f"Status {status}", "[several]", f"Model {result.model}"))
    for untrue in (
        "more references",
        "either side",
        "as likely",
        "1 : 1",
        "does not settle",
        "parts of the evidence",
        "In test",
    ):
        assert untrue not in text


def test_an_item_has_its_page_region_and_turn(result):
    region = replace(result.questioned.region, page_size=(900, 700), file_bytes=None)
    placed = replace(result.questioned, page=3, box=(10, 20, 300, 140), turn=-90, region=region)
    text = text_of(altered(result, questioned=replace(placed, name="deed"), features=()).to_pdf())
    assert (
        "deed Given as pixels, not as a file. Page 3, 900 × 700 pixels. Region used: 300 × 140 from x = 10, y = 20. "
        "deed was turned 90° clockwise"
    ) in text
    assert text.count("was turned") == text.count("SHA-256 of the pixels") == 1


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
    assert len(images) >= 2 + 3 + 3 * 2
    assert all(image.startswith(b"\xff\xd8") and b"Photographer" not in image for image in images)


def test_reports_made_at_once_are_each_their_own(result):
    names = ["Ωμέγα.png", "Жуков.png", "Erdős.png", "plain.png"]
    with ThreadPoolExecutor(len(names)) as pool:
        pdfs = list(pool.map(lambda name: named(result, name).to_pdf(), names))
    assert [[name for name in names if name in pages_of(pdf)[0]] for pdf in pdfs] == [[name] for name in names]


def test_the_command_passes_the_particulars_on(demo, tmp_path, capsys):
    for file in (demo.references[0], demo.genuine[0]):
        (tmp_path / file.name).write_bytes(file.data)
    files = [str(tmp_path / demo.genuine[0].name), "--references", str(tmp_path / demo.references[0].name)]
    command, report = ["verify", *files, "--case", "K-7", "--examiner", "Zoë"], tmp_path / "out.pdf"
    assert main(command) == 2
    assert "Add --report" in capsys.readouterr().err
    assert main([*command, "--report", str(report), "--notes", "x" * 5001]) == 2
    assert capsys.readouterr().out == ""  # refused before any work
    assert main([*command, "--report", str(report), "--notes", "From the bank."]) == 0
    assert "Case reference K-7 Examiner Zoë Examiner's notes From the bank." in text_of(report.read_bytes())
