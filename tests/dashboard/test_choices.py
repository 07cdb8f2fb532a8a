"""Sheets and documents on the page. AppTest cannot drag, so a box is handed to the file as the chart would."""

import json

import pytest

from paraph.dashboard import held
from paraph.samples import DEMO_NAMES, demo_set
from tests.dashboard.documents import cell, saved, sheet
from tests.dashboard.visits import QUESTIONED, REFERENCES, drop, shown


@pytest.fixture(scope="module")
def stranger():
    return demo_set(DEMO_NAMES[3]).references[0]


def case(app):
    return app.session_state["case"]


def labels(app):
    (chart,) = app.get("plotly_chart")
    notes = json.loads(chart.proto.spec)["layout"].get("annotations", [])
    return [note["text"].removeprefix("<b>").removesuffix("</b>") for note in notes]


def test_a_crop_has_its_page_folded_away(app, demo):
    drop(app, QUESTIONED, demo.genuine[0])
    assert not app.get("plotly_chart")
    assert labels(app.button(key="crop-questioned").click().run()) == ["1"]
    assert not app.button(key="crop-questioned").click().run().get("plotly_chart")


def test_each_signature_of_a_sheet_is_shown_and_can_be_removed_or_chosen(app, demo):
    drop(app, REFERENCES, saved("sheet.tif", sheet(*demo.references[:3])))
    assert shown(app, "figure") == ["#1", "#2", "#3"]
    first, _, third = (each.box for each in case(app).references[0].signatures)
    drop(app, QUESTIONED, demo.genuine[0])
    assert len(case(app).outcome().references) == 3

    app.button(key="remove-reference-0-2").click().run()
    assert {each.box for each in case(app).outcome().references} == {first, third}
    app.button(key="open-reference-0").click().run().radio(key="choice-references").set_value("2").run()
    assert [each.box for each in case(app).outcome().references] == [third]
    assert shown(app, "figure")[:2] == ["#1, not used", "#2"]
    assert labels(app) == ["1", "2: chosen"]

    app.button(key="undo-references").click().run()
    assert len(case(app).outcome().references) == 3


def test_an_unclear_letter_is_used_once_its_signature_is_chosen(app, demo, stranger):
    drop(app, REFERENCES, saved("letter.tif", sheet(stranger, demo.references[0])))
    drop(app, QUESTIONED, demo.genuine[0])
    assert "Choose the signature" in shown(app, "problem")[-1]
    app.button(key="open-reference-0").click().run().radio(key="choice-references").set_value("2").run()
    assert shown(app, "verdict")
    assert [each.box[0] > cell(1)[0] for each in case(app).outcome().references] == [True]


def test_a_document_opens_at_the_judged_box_and_another_can_be_picked(app, demo, stranger):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, saved("<i>deed.tif", sheet(stranger), sheet(demo.genuine[0])))
    assert labels(app) == ["2: judged"]
    assert "box 2 on page 2" in shown(app, "verdict")[0]
    assert "deed" not in app.get("plotly_chart")[0].proto.spec
    result = case(app).outcome()
    assert labels(app.selectbox(key="page-questioned").set_value(1).run()) == ["1"]
    assert case(app).outcome() is result

    app.radio(key="choice-questioned").set_value("1 (page 1)").run()
    assert labels(app) == ["1: judged"]
    assert case(app).outcome().questioned.page == 1


def test_of_two_that_resemble_the_references_neither_is_judged_until_chosen(app, demo):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, saved("deed.tif", sheet(*demo.genuine[:2])))
    (verdict,) = shown(app, "verdict")
    assert "box 1 on page 1; box 2 on page 1" in verdict
    assert "more references" not in verdict
    assert not shown(app, "ratio")
    assert labels(app) == ["1", "2"]
    app.radio(key="choice-questioned").set_value("2").run()
    assert shown(app, "ratio")


def test_a_drawn_box_takes_the_place_of_the_found_one_and_an_empty_one_takes_the_verdict(app, demo):
    drop(app, REFERENCES, demo.references[0])
    drop(app, QUESTIONED, saved("deed.tif", sheet(*demo.genuine[:2])))
    case(app).questioned.draw(1, cell(0))
    assert case(app).pending()
    assert labels(app.run()) == ["1: judged", "2"]

    case(app).questioned.draw(1, cell(2))
    assert labels(app.run()) == ["1", "2"]
    assert not shown(app, "verdict")
    assert "the chosen box" in shown(app, "problem")[0]
    assert shown(app.radio(key="choice-questioned").set_value("2").run(), "verdict")


def test_a_box_can_be_drawn_where_nothing_was_found(app, demo, monkeypatch):
    drop(app, REFERENCES, demo.references[0])
    read = held.read_document
    blank = saved("deed.tif", sheet())
    monkeypatch.setattr(held, "read_document", lambda file, **how: read(file if how["box"] else blank.open(), **how))
    drop(app, QUESTIONED, saved("deed.tif", sheet(demo.genuine[0])))
    assert "is blank" in shown(app, "problem")[0]
    assert labels(app) == []
    case(app).questioned.draw(1, cell(0))
    assert labels(app.run()) == ["1: judged"]
    assert not shown(app, "problem")
