"""An analyst's edits, and the export that shows them."""

import json

import numpy as np
import pytest

import paraph
from paraph.check.notes import EDITED
from paraph.edits import correct, exclude, re_pair
from paraph.inspection import result_data, signature_data
from paraph.preprocessing.document import read_document
from paraph.samples.writers import random_writer


@pytest.fixture(scope="module")
def documents():
    return [read_document(random_writer(3).genuine(i), name=f"{i}.png") for i in range(5)]


@pytest.fixture(scope="module")
def signer(documents):
    return paraph.enroll(documents[:4], method="statistical")


@pytest.fixture(scope="module")
def result(signer, documents):
    return signer.verify(documents[4])


def row(result, feature, name):
    return next(row for row in result.features if (row.feature, row.property) == (feature, name))


def index_of(result, name):
    return next(each["index"] for each in result_data(result)["questioned"]["features"] if each["matched"] == name)


def test_a_corrected_value_moves_the_decision_and_is_listed(result):
    mean = row(result, "signature", "aspect ratio").mean
    near = correct(result, "signature", "aspect ratio", mean)
    far = correct(near, "signature", "aspect ratio", 99)
    assert [row(each, "signature", "aspect ratio").passed for each in (near, far)] == [True, False]
    assert far.score < near.score - 0.2
    assert far.score == pytest.approx(sum(part.log10_lr for part in far.evidence))
    sentence = f"On the questioned signature, the aspect ratio of “signature” was changed from {mean:.4g} to 99."
    assert far.to_dict()["edits"][1] == sentence
    assert far.notes.count(EDITED) == 1
    assert set(result.notes) < set(far.notes)
    assert result.edits == ()


def test_a_corrected_reference_moves_the_mean(result):
    before = row(result, "signature", "width")
    after = row(correct(result, "signature", "width", before.references[2] + 4, reference=2), "signature", "width")
    assert (after.mean, after.value) == pytest.approx((before.mean + 1, before.value))


def test_an_excluded_feature_leaves_the_table_and_the_evidence(result):
    edited = exclude(exclude(result, "loop 1"), "loop 2")
    assert edited.features == tuple(each for each in result.features if each.feature not in ("loop 1", "loop 2"))
    assert {part.name for part in result.evidence} - {part.name for part in edited.evidence} == {"Loops"}
    assert len(set(edited.notes)) == len(edited.notes) == len(result.notes) + 2


def test_re_pairing_takes_a_feature_from_its_holder_and_can_be_undone(result):
    first, second = index_of(result, "loop 1"), index_of(result, "loop 2")
    edited = re_pair(result, "loop 1", second)
    assert row(edited, "loop 1", "area").value == row(result, "loop 2", "area").value
    assert row(edited, "loop 2", "area").value is None
    assert "“loop 2”, which is now missing" in edited.edits[0]
    undone = re_pair(re_pair(edited, "loop 1", first), "loop 2", second)
    assert (undone.features, undone.score) == (result.features, result.score)


def test_a_feature_can_be_taken_off_references_but_not_off_all(result):
    for reference in range(3):
        result = re_pair(result, "signature", None, reference=reference)
    assert row(result, "signature", "width").references[:3] == (None,) * 3
    with pytest.raises(paraph.InputError, match="Exclude it"):
        re_pair(result, "signature", None, reference=3)


def test_edits_move_neither_the_default_verdict_nor_a_withheld_one(signer, documents):
    default, copy = paraph.enroll(documents[:4]).verify(documents[4]), signer.verify(documents[0])
    assert copy.copy_of == "0.png"
    for result in (default, copy):
        edited = exclude(result, "signature")
        assert (edited.verdict, edited.score, edited.notes) == (result.verdict, result.score, result.notes)
        assert len(edited.features) < len(result.features)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda result: exclude(result, "loop 99"), "loop 1"),
        (lambda result: re_pair(result, "loop 1", -1), "none is -1"),
        (lambda result: re_pair(result, "loop 1", 0, reference=4), "0 to 3"),
        (lambda result: correct(result, "loop 1", "colour", 1), "perimeter"),
        (lambda result: correct(result, "loop 1", "area", float("nan")), "number"),
        (lambda result: correct(re_pair(result, "loop 1", None), "loop 1", "area", 1), "Pair it first"),
    ],
)
def test_refusals(result, edit, cause):
    with pytest.raises(paraph.InputError, match=cause):
        edit(result)


def test_the_export_has_every_feature_where_it_lies_and_with_its_corrections(result):
    data = json.loads(json.dumps(result_data(correct(result, "loop 1", "area", 7)), allow_nan=False))
    features = data["questioned"]["features"]
    assert len(data["references"]) == 4
    assert {each["matched"] for each in features} == {None, *(each.name for each in result.matched if each.questioned)}
    assert next(each for each in features if each["matched"] == "loop 1")["properties"]["area"] == 7
    strokes = [each["outline"] for each in signature_data(result.questioned)["features"] if each["kind"] == "stroke"]
    x, y = np.concatenate(strokes).astype(int).T
    assert result.questioned.skeleton[y, x].all()
