"""Sheets and documents on the page. AppTest cannot drag, so a box is handed to the file as the chart would."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from paraph import Region
from paraph.preprocessing.document import Document
from paraph.preprocessing.signature import clean
from paraph.samples import DEMO_NAMES, demo_set
from paraph.service import held
from tests.dashboard.documents import cell, saved, sheet
from tests.dashboard.visits import QUESTIONED, REFERENCES, cards, case, drop, press, result, shown


@pytest.fixture(scope="module")
def stranger():
    return demo_set(DEMO_NAMES[3]).references[0]


def labels(app):
    (chart,) = app.get("plotly_chart")
    notes = json.loads(chart.proto.spec)["layout"].get("annotations", [])
    return [note["text"].removeprefix("<b>").removesuffix("</b>") for note in notes]


def test_pages_are_decoded_only_for_the_file_that_is_opened(app, demo):
    drop(app, QUESTIONED, demo.genuine[0])
    assert case(app).shown.pages is None
    assert labels(press(app, "crop-")) == ["1"]
    assert not press(app, "close").get("plotly_chart")
    assert case(app).shown.pages is None


def test_each_signature_of_a_sheet_is_shown_and_can_be_removed_cropped_or_chosen(app, demo):
    drop(app, REFERENCES, saved("sheet.tif", sheet(*demo.references[:3])))
    assert cards(app) == ["#1 of sheet.tif", "#2 of sheet.tif", "#3 of sheet.tif"]
    (file,) = case(app).references
    first, _, third = file.signatures
    press(app, f"remove-{file.serial}-2")
    assert case(app).in_use(file) == [first, third]

    press(app, "crop-").session_state["sliders"] = True
    app.run().session_state["sliders"] = True
    press(app, "use-box")
    assert labels(app) == ["1: used", "2: used"]
    assert file.signatures[0] is not first

    app.radio[0].set_value("2").run()
    assert case(app).in_use(file) == [third]
    assert labels(app) == ["1", "2: used"]
    assert len(cards(press(app, "undo"))) == 3


def test_an_unclear_letter_is_used_once_its_signature_is_chosen(app, demo, stranger):
    drop(app, REFERENCES, saved("letter.tif", sheet(stranger, demo.references[0])))
    assert cards(app) == ["Handwriting in 2 places letter.tif"]
    assert "Choose the signature" in shown(app, "advice")[0]
    press(app, "crop-").radio[0].set_value("2").run()
    drop(app, QUESTIONED, demo.genuine[0])
    assert [each.box[0] > cell(1)[0] for each in result(app).references] == [True]


def test_a_document_opens_at_the_judged_box_and_another_can_be_picked(app, demo, stranger):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, saved("<i>deed.tif", sheet(stranger), sheet(demo.genuine[0])))
    assert "box 2 on page 2" in shown(app, "verdict")[0]
    before = result(app)
    assert labels(press(app, f"crop-{case(app).shown.serial}")) == ["2: used"]
    assert "deed" not in app.get("plotly_chart")[0].proto.spec
    assert labels(app.selectbox(key="turned-to").set_value(1).run()) == ["1"]
    assert result(app) is before

    app.radio[0].set_value("1 (page 1)").run()
    assert labels(app) == ["1: used"]
    assert result(app).questioned.page == 1
    assert "chosen by hand: box 1 on page 1" in shown(app, "verdict")[0]


def test_of_two_that_resemble_the_references_neither_is_judged_until_one_is_marked(app, demo):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, saved("deed.tif", sheet(*demo.genuine[:2])))
    assert "box 1 on page 1; box 2 on page 1" in shown(app, "verdict")[0]
    assert not shown(app, "(ratio|large)")
    assert labels(app) == ["1", "2"]

    case(app).shown.draw(1, cell(2))  # blank paper
    assert labels(app.run()) == ["1", "2"]
    assert not shown(app, "verdict")
    assert "the chosen box" in shown(app, "problem")[0]

    case(app).shown.draw(1, cell(0))
    assert result(app) is None
    assert labels(app.run()) == ["1: used", "2"]
    assert shown(app, "ratio")


def test_a_box_can_be_drawn_where_nothing_was_found(app, demo, monkeypatch):
    read, blank = held.read_document, saved("deed.tif", sheet())
    monkeypatch.setattr(held, "read_document", lambda file, **how: read(file if how["box"] else blank.open(), **how))
    drop(app, QUESTIONED, saved("deed.tif", sheet(demo.genuine[0])))
    assert "is blank" in shown(app, "problem")[0]
    assert labels(press(app, "mark-")) == []
    case(app).shown.draw(1, cell(0))
    assert labels(app.run()) == ["1: used"]
    assert not shown(app, "problem")


def found_as(monkeypatch, page, *boxes):
    """The file, in which the finder is made to see these boxes."""
    pixels, read = np.asarray(page.convert("RGB")), held.read_document
    whole = Region("deed.tif", "", 1, (0, 0, *page.size), pixels, page.size, None)
    regions = [replace(whole, box=(x, y, w, h), pixels=pixels[y : y + h, x : x + w]) for x, y, w, h in boxes]
    document = Document("deed.tif", tuple(map(clean, regions)))
    monkeypatch.setattr(
        held, "read_document", lambda file, **how: document if how["name"] == "deed.tif" else read(file, **how)
    )
    return saved("deed.tif", page)


def in_a_row(*files):
    page = Image.new("L", (1500, 500), "white")
    for index, file in enumerate(files):
        page.paste(sheet(file).crop((80, 80, 680, 400)), (100 + 620 * index, 100))
    return page


def test_the_part_that_was_judged_is_shown_and_other_references_get_the_other_part(app, demo, monkeypatch):
    other = demo_set(DEMO_NAMES[3])
    drop(app, REFERENCES, *demo.references[:3])
    drop(app, QUESTIONED, found_as(monkeypatch, in_a_row(other.genuine[0], demo.genuine[0]), (80, 80, 1300, 360)))
    file = case(app).shown
    assert cards(app)[-1] == "deed.tif"
    assert [each.box for each in case(app).in_use(file)] == [result(app).questioned.box]
    assert result(app).questioned.box[0] > 650
    assert "box 1 on page 1" in shown(app, "verdict")[0]
    assert labels(press(app, f"crop-{file.serial}")) == ["1: used"]

    for each in case(app).references:
        case(app).remove(each.serial)
    drop(app, REFERENCES, *other.references[:3])
    (used,) = case(app).in_use(file)
    assert used.box[0] + used.box[2] < 750


@pytest.mark.parametrize("chosen", [False, True])
def test_rivals_that_were_found_as_one_can_be_chosen_between(app, demo, monkeypatch, chosen):
    drop(app, QUESTIONED, found_as(monkeypatch, in_a_row(*demo.genuine[:2]), (80, 80, 1300, 360)))
    file = case(app).shown
    file.choose(file.signatures[0] if chosen else None)  # as a drawn box is
    drop(app, REFERENCES, *demo.references[:3])
    assert cards(app)[-1] == "Handwriting in 2 places deed.tif"
    assert "box 1 on page 1; box 2 on page 1" in shown(app, "verdict")[0]
    assert labels(app) == ["1", "2"]
    boxes = [each.box for each in file.signatures]

    app.radio[0].set_value("2").run()
    assert labels(app) == ["1", "2: used"]
    assert result(app).questioned.box == boxes[1]
    assert labels(press(app, "undo")) == ["1", "2"]


def test_two_halves_that_were_judged_as_one_are_shown_as_one(app, demo, monkeypatch):
    drop(app, REFERENCES, *demo.references[:3])
    drop(app, QUESTIONED, found_as(monkeypatch, in_a_row(demo.genuine[0]), (80, 80, 320, 360), (400, 80, 320, 360)))
    assert cards(app)[-1] == "deed.tif"
    assert [each.box for each in case(app).in_use(case(app).shown)] == [pytest.approx((80, 80, 640, 360), abs=2)]
    assert labels(press(app, f"crop-{case(app).shown.serial}")) == ["1: used"]


def test_a_sideways_signature_is_shown_upright_once_it_has_been_compared(app, demo):
    drop(app, QUESTIONED, saved("side.tif", Image.open(demo.genuine[0].open()).rotate(90, expand=True)))
    (before,) = case(app).shown.thumbnails.values()
    assert "to-result" not in [each.key for each in app.button]
    drop(app, REFERENCES, *demo.references[:3])
    (after,) = case(app).shown.thumbnails.values()
    assert before.width < before.height and after.width > after.height
    assert any('querySelector(".st-key-verdicts")' in each.proto.body for each in press(app, "to-result").get("html"))


def test_a_second_style_counts_only_once_the_visitor_vouches_and_until_the_references_change(app, demo):
    other = demo_set(DEMO_NAMES[3])
    drop(app, REFERENCES, *demo.references[:4], *other.references[:3])
    drop(app, QUESTIONED, other.genuine[0])
    assert "References disagree" in shown(app, "verdict")[0]
    assert not shown(app, "ratio")
    assert (result(press(app, "vouch")).status, len(shown(app, "ratio"))) == ("judged", 1)
    drop(app, REFERENCES, demo.references[4])
    assert result(app).status == "unconfirmed_style"


def test_where_the_signature_is_not_found_the_file_opens_for_a_box(app, demo):
    drop(app, REFERENCES, *demo.references[:3])
    drop(app, QUESTIONED, saved("deed.tif", sheet(*(demo_set(name).genuine[0] for name in DEMO_NAMES[2:4]))))
    assert "Signature not found" in shown(app, "verdict")[0]
    assert labels(app) == ["1", "2"]
    app.radio[0].set_value("2").run()
    assert "The rest of the file was not looked at." in shown(app, "verdict")[0]
    assert result(app).verdict == "no_match"
