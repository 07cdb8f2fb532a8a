"""The camera, and the limits on what the page holds."""

import io

import pytest
from PIL import Image

from paraph.reading import limits
from paraph.samples import Sample
from paraph.service import held
from paraph.service.case import MOST_QUESTIONED
from tests.dashboard.documents import saved, sheet
from tests.dashboard.visits import QUESTIONED, REFERENCES, cards, drop, shown


@pytest.fixture
def decoded(monkeypatch):
    names, read = [], held.read_document
    monkeypatch.setattr(held, "read_document", lambda file, **how: names.append(file.name) or read(file, **how))
    return names


def test_the_camera_is_asked_for_only_once_chosen_and_serves_both_sides(app, demo):
    assert not app.camera_input
    for zone, files in (("references", demo.references[:2]), ("questioned", demo.genuine[:1])):
        app.button(key=f"use-camera-{zone}").click().run()
        for file in files:
            photo = io.BytesIO()
            Image.open(file.open()).save(photo, "JPEG")
            (camera,) = app.camera_input
            camera.set_value(("camera.jpg", photo.getvalue(), "image/jpeg")).run()
    assert cards(app) == ["reference-photo-1.jpg", "reference-photo-2.jpg", "questioned-photo-1.jpg"]
    assert shown(app, "verdict")
    assert not app.camera_input


def test_too_many_references_are_declined_unread_with_a_lasting_message(app, demo, decoded):
    drop(app, REFERENCES, demo.references[0])
    drop(app, REFERENCES, *(Sample(f"{number}.png", b"x") for number in range(limits.REFERENCES)))
    drop(app, QUESTIONED, demo.genuine[0])
    (message,) = shown(app, "problem")
    assert "50 files could not be added" in message
    assert "51 references, and the limit is 50" in message
    assert decoded == ["reference-1.png", "genuine-1.png"]
    assert not shown(app.button(key="remove-declined-references").click().run(), "problem")


def test_a_file_past_its_limit_is_named_and_the_others_stay(app, demo, decoded, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MB)
    drop(app, REFERENCES, Sample("huge.png", bytes(limits.MB + 1)), demo.references[0])
    assert shown(app, "problem")[0].startswith("huge.png: is larger than the limit")
    assert cards(app) == decoded == ["reference-1.png"]


def test_the_bytes_of_both_sides_count_together(app, demo, decoded, monkeypatch):
    monkeypatch.setattr(limits, "CHECK_BYTES", limits.MB)
    drop(app, REFERENCES, demo.references[0])
    drop(app, QUESTIONED, Sample("large.png", bytes(limits.MB)))
    assert "could not be added (large.png)" in shown(app, "problem")[0]
    assert "large.png" not in decoded


def test_too_many_questioned_files_and_a_file_given_twice_are_declined(app, demo, decoded):
    drop(app, QUESTIONED, demo.genuine[0])
    drop(app, QUESTIONED, demo.genuine[0], *(Sample(f"{number}.png", b"x") for number in range(MOST_QUESTIONED)))
    (message,) = shown(app, "problem")
    assert "genuine-1.png: is here already" in message
    assert "13 questioned files, and the limit is 12" in message
    assert decoded == ["genuine-1.png"]


def test_reading_stops_at_too_much_handwriting(app, demo, decoded, monkeypatch):
    monkeypatch.setattr(limits, "PIECES", 2)
    drop(app, REFERENCES, demo.references[0], saved("sheet.tif", sheet(*demo.genuine[:2])), demo.references[1])
    assert "could not be added (sheet.tif, reference-2.png)" in shown(app, "problem")[0]
    assert cards(app) == ["reference-1.png"]
    assert "reference-2.png" not in decoded
