"""No verdict without grounds: each status, and what the views say of it."""

import json
import pickle
from importlib.resources import files
from typing import get_args

import cv2
import jsonschema
import numpy as np
import pytest

import paraph
from benchmarks.finding import FOUND, overlap, regions_in
from paraph.check.notes import Code
from paraph.check.result import Status
from paraph.cli import main
from paraph.reading.picture import read_picture
from paraph.samples.writers import random_writer
from tests.report.test_pdf import pages_of
from tests.test_documents import contract, page_of
from training import documents
from training.finder.stock import Sheet
from training.scenes.documents import prose
from training.scenes.scene import BLUE, ink_of, paper, signed

SIGNER, STRANGER = random_writer(3), random_writer(4)
SCHEMA = json.loads(files("paraph.check").joinpath("result.schema.json").read_text())


@pytest.fixture(scope="module")
def signer():
    return paraph.enroll([SIGNER.genuine(i) for i in range(5)])


@pytest.fixture(scope="module")
def reported(corpora):
    folder = corpora.parent / "faults/reported"
    return folder, paraph.enroll(sorted((folder / "references").iterdir()))


def outcome(signer, source, **where):
    """The status, of a result that is held to the published schema."""
    try:
        result = signer.verify(source, **where)
    except paraph.InputError:
        return "refused"
    jsonschema.validate(json.loads(json.dumps(result.to_dict(), allow_nan=False)), SCHEMA)
    return result.status


def test_the_schema_has_every_key_status_and_code(signer):
    known = SCHEMA["properties"]
    assert list(signer.verify(SIGNER.genuine(20)).to_dict()) == list(known) == SCHEMA["required"]
    assert (known["status"]["enum"], known["note_codes"]["items"]["enum"]) == ([*get_args(Status)], [*get_args(Code)])
    assert [outcome(signer, SIGNER.genuine(number)) for number in (20, 0)] == ["judged", "copy"]


def test_a_note_is_a_sentence_with_a_code_in_any_process(signer):
    [note] = pickle.loads(pickle.dumps(signer.verify(SIGNER.genuine(0)).notes))
    assert (isinstance(note, str), note.code) == (True, "copy")


@pytest.mark.parametrize("seed", range(3))
def test_a_large_line_drawing_is_no_signature(signer, seed):
    page, rng = paper(2400, 2000), np.random.default_rng(seed)
    for _ in range(8):
        corners = cv2.resize(rng.uniform(200, 1800, (6, 2)), (2, 200), interpolation=cv2.INTER_CUBIC)
        cv2.polylines(page, [corners.astype(np.int32)], False, BLUE, 6, cv2.LINE_AA)
    assert outcome(signer, page) == "not_found"


def test_two_strangers_give_no_verdict_until_one_is_marked(signer):
    result = signer.verify(page := page_of(STRANGER.genuine(0), random_writer(6).genuine(0)))
    assert (result.status, [place.state for place in result.places]) == ("not_found", ["passed_over"] * 2)
    marked = signer.verify(page, box=result.places[0].box)
    assert (marked.verdict, [place.state for place in marked.places]) == ("no_match", ["judged"])
    assert "narrowed" in [note.code for note in marked.notes]


def test_real_cheques_without_their_signature_get_no_verdict(signer, corpora):
    cheques = documents.cheques("held out")[::2]
    unsigned = (Sheet(read_picture(each.path, name="").pixels, each.signatures).unsigned for each in cheques)
    assert [outcome(signer, sheet.pixels) for sheet in unsigned] == ["not_found"] * len(cheques)


def test_a_cheque_has_its_entries_labelled_as_other_handwriting(corpora):
    assert {(bool(each.writing), each.clear) for each in documents.cheques("fitting")} == {(True, ())}


def test_real_unsigned_letters_seldom_get_a_verdict(signer, corpora):
    outcomes = [outcome(signer, each.path) for each in documents.letters("held out") if not each.signatures]
    assert outcomes.count("not_found") > 5
    assert outcomes.count("judged") <= 0.05 * len(outcomes)


@pytest.mark.parametrize("page", ["0271.tif", "0895.tif"])
def test_a_table_or_a_chart_that_fills_its_page_gets_no_verdict(signer, corpora, page):
    assert outcome(signer, corpora / "letters" / page) in ("not_found", "refused")


def test_real_signatures_are_found_on_letters_and_sheets(corpora):
    sheets = json.loads((corpora / "sheets/boxes.json").read_text())
    pages = [(each.path, each.signatures) for each in documents.letters("held out") if each.signatures][::3]
    pages += [(corpora / "sheets" / name, boxes) for name, boxes in list(sheets.items())[::5]]
    finds = [(regions_in(path), boxes) for path, boxes in pages]
    found = [any(overlap(each.box, box) >= FOUND for each in regions) for regions, boxes in finds for box in boxes]
    assert np.mean(found) >= 0.93


def test_a_real_fax_has_its_labels_where_its_signatures_are(corpora):
    faxes = [each for each in documents.letters("tuning") if each.path.stem in ("0165", "0828")]
    for fax in faxes:
        (region,) = paraph.find_signatures(fax.path, box=fax.signatures[0])
        assert overlap(region.box, fax.signatures[0]) > 0.7 and region.overprint < 0.1
    assert len(faxes) == 2


@pytest.mark.parametrize("blur", [7, 12, 20])
def test_a_page_that_cannot_be_read_is_not_vouched_for(signer, blur):
    forged = signed(prose(0).copy(), ink_of(SIGNER.imitation(0)), 1300, 2400).pixels
    pdf = contract(page_of(SIGNER.genuine(20)), cv2.GaussianBlur(forged, (0, 0), blur))
    result = signer.verify(pdf)
    assert (result.status, [place.page for place in result.places][-1]) == ("several", 2)
    assert "page 2" in result.notes[0]


def test_the_reported_blurred_forgery_is_named(reported):
    folder, signer = reported
    result = signer.verify(folder / "genuine-then-blurred-forgery.pdf")
    assert (result.status, "page 2" in result.notes[0]) == ("several", True)


def test_every_view_says_which_pages_were_not_looked_at(tmp_path, capsys):
    cv2.imwrite(str(known := tmp_path / "known.png"), SIGNER.genuine(0))
    (deed := tmp_path / "deed.pdf").write_bytes(
        contract(*[paper(400, 400)] * 2, page_of(SIGNER.genuine(20)), paper(400, 400))
    )
    command, words = (
        ["verify", str(deed), "--references", str(known), "--page", "3"],
        "Pages 1 to 2 and 4 were not looked at.",
    )
    main([*command, "--report", str(tmp_path / "out.pdf")])
    assert words in capsys.readouterr().out
    assert words in pages_of((tmp_path / "out.pdf").read_bytes())[0]
    main([*command, "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert words in printed["notes"][printed["note_codes"].index("narrowed")]


def test_the_only_page_of_a_file_leaves_nothing_unseen(signer):
    assert signer.verify(SIGNER.genuine(20), page=1).notes == ()


@pytest.mark.parametrize("colour", [(255, 105, 180), (255, 190, 205), (40, 170, 70)])
def test_a_box_round_ink_of_any_colour_is_judged(signer, colour):
    sheet = signed(prose(0).copy(), ink_of(SIGNER.genuine(20)), 1300, 2400, colour)
    x, y, width, height = sheet.box
    result = signer.verify(sheet.pixels, box=(x - 20, y - 20, width + 40, height + 40))
    assert (result.status, result.score > 0) == ("judged", True)


@pytest.mark.parametrize("colour", [(110, 60, 170), (200, 40, 40), (30, 30, 30)])
def test_a_box_round_a_signature_over_a_stamp_is_judged(signer, colour):
    page = prose(0).copy()
    for radius in (120, 170):
        cv2.circle(page, (1600, 2520), radius, colour, 7, cv2.LINE_AA)
    cv2.putText(page, "RECEIVED", (1450, 2540), cv2.FONT_HERSHEY_SIMPLEX, 2, colour, 6, cv2.LINE_AA)
    x, y, width, height = signed(page, ink_of(SIGNER.genuine(20)), 1300, 2400, BLUE).box
    result = signer.verify(page, box=(x - 20, y - 20, width + 40, height + 40))
    assert (result.status, result.verdict != "no_match") == ("judged", True)


def test_a_box_is_refused_only_when_it_holds_no_ink(signer):
    assert outcome(signer, prose(0), box=(200, 2400, 800, 300)) == "refused"
    assert outcome(signer, prose(0), box=(200, 400, 800, 300)) != "refused"
    blurred = cv2.GaussianBlur(SIGNER.genuine(20), (0, 0), 10)
    assert outcome(signer, blurred, box=(5, 5, 830, 350)) == "incomplete"


@pytest.mark.parametrize(
    "name",
    [
        "right-half-cut-off.png",
        "swipe-after-signing.png",
        "stretched-by-a-pad.png",
        "navy-on-black.jpg",
        "stamp-across.png",
        "second-of-three-in-a-column.png",
    ],
)
def test_no_spoiled_genuine_signature_is_called_no_match(reported, name):
    folder, signer = reported
    result = signer.verify(folder / name)
    assert result.status in ("judged", "incomplete") and result.verdict != "no_match"


def test_a_forgery_on_a_letter_is(reported):
    folder, signer = reported
    assert signer.verify(folder / "forgery-on-a-letter.png").verdict == "no_match"


@pytest.mark.parametrize("kept", [np.s_[:, :430], np.s_[:, 380:]], ids=["left", "right"])
def test_half_a_signature_is_incomplete(signer, kept):
    assert outcome(signer, SIGNER.genuine(20)[kept]) == "incomplete"
