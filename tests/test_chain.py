"""The library as a user calls it, on synthetic writers."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import paraph
from paraph.check import enrolment
from paraph.samples.writers import random_writer
from tests.pictures import rescaled, restyled, saved, tilted

WRITER, STRANGER = random_writer(3), random_writer(4)
GENUINE, IMITATION = WRITER.genuine(20), WRITER.imitation(0)


def files(writer, count, stem="known"):
    return [saved(writer.genuine(i), f"{stem}-{i}.png") for i in range(count)]


@pytest.fixture(scope="module")
def signer():
    return paraph.enroll(files(WRITER, 5))


def test_the_three_kinds_of_questioned_signature(signer):
    results = [signer.verify(pixels) for pixels in (GENUINE, IMITATION, STRANGER.genuine(0))]
    assert [result.verdict for result in results] == ["match", "no_match", "no_match"]
    assert results[0].score > results[1].score > results[2].score
    assert results[0].departures.degree.mean() < results[1].departures.degree.mean() / 2


@pytest.mark.parametrize("method", ["strokes", "statistical"])
def test_the_result_is_json_and_its_parts_add_up(method):
    result = paraph.enroll(files(WRITER, 5), method=method).verify(GENUINE)
    parsed = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert parsed.keys() >= {"verdict", "log10_lr", "score", "features", "notes"}
    assert parsed["features"][0].keys() >= {"mean", "spread", "interval", "value", "passed"}
    assert sum(part["log10_lr"] for part in parsed["evidence"]) == pytest.approx(parsed["score"])


def test_every_kind_of_source_gives_the_same_score(signer, tmp_path):
    path = tmp_path / "questioned.png"
    path.write_bytes(saved(GENUINE).read())
    sources = [path, str(path), path.read_bytes(), saved(GENUINE, "a.bmp"), Image.fromarray(GENUINE), GENUINE]
    assert len({signer.verify(source).score for source in sources}) == 1


@settings(max_examples=4)
@given(st.permutations(range(5)))
def test_the_order_of_the_references_changes_nothing(signer, order):
    references = files(WRITER, 5)
    shuffled = paraph.enroll([references[i] for i in order])
    assert shuffled.verify(GENUINE).to_dict() == signer.verify(GENUINE).to_dict()


@settings(max_examples=8)
@given(st.floats(0.6, 1), st.floats(0.4, 1), st.integers(0, 300), st.sampled_from(["png", "jpg", "webp", "tiff"]))
def test_paper_ink_margin_and_format_are_no_evidence(signer, paper, ink, margin, kind):
    for pixels in (GENUINE, IMITATION):
        other = saved(restyled(pixels, paper=paper, ink=ink, margin=margin), f"a.{kind}")
        assert signer.verify(other).score == pytest.approx(signer.verify(pixels).score, abs=0.4, rel=0.15)


@pytest.mark.parametrize(("scale", "degrees"), [(0.5, 0), (2.5, 0), (1, 18), (1, 90), (1, 180)])
def test_scale_and_turn_change_no_verdict(signer, scale, degrees):
    results = [signer.verify(tilted(rescaled(pixels, scale), degrees)) for pixels in (GENUINE, IMITATION)]
    assert [result.verdict for result in results] == ["match", "no_match"]
    assert any("was turned" in note for note in results[0].notes) == (degrees != 0)


@settings(max_examples=10)
@given(st.integers(0, 4), st.floats(0.4, 2), st.floats(-15, 15), st.integers(30, 95))
def test_a_copy_of_a_reference_is_inconclusive_and_named(signer, which, scale, degrees, quality):
    result = signer.verify(saved(tilted(rescaled(WRITER.genuine(which), scale), degrees), "q.jpg", quality=quality))
    assert (result.verdict, result.log10_lr, result.copy_of) == ("inconclusive", 0, f"known-{which}.png")
    assert f"copy of the reference known-{which}.png" in result.notes[0]


@pytest.mark.parametrize("name", ["again.png", "again.jpg", "again.webp"])
def test_a_repeated_reference_counts_once(signer, name):
    result = paraph.enroll([*files(WRITER, 5), saved(rescaled(WRITER.genuine(2), 0.8), name)]).verify(GENUINE)
    assert result.score == signer.verify(GENUINE).score
    assert f"{name} shows the same signing as known-2.png, so they count once." in result.notes


def test_five_times_the_same_reference_is_one_reference():
    once, repeated = (paraph.enroll([WRITER.genuine(0)] * count).verify(GENUINE) for count in (1, 5))
    assert (repeated.score, len(repeated.references)) == (once.score, 1)


@pytest.mark.parametrize("count", [3, 5, 14])
def test_a_lone_stranger_among_the_references_is_named_and_left_out(count):
    signer = paraph.enroll([*files(WRITER, count), *files(STRANGER, 1, "stray")])
    assert [note for note in signer.notes if "left out" in note] == [
        "stray-0.png is plainly another signature than the other references, and was left out."
    ]
    assert signer.verify(GENUINE).score == paraph.enroll(files(WRITER, count)).verify(GENUINE).score
    assert signer.verify(STRANGER.genuine(7)).verdict == "no_match"


def test_a_second_style_that_is_vouched_for_is_kept_and_makes_neither_easier_to_imitate():
    signer = paraph.enroll([*files(WRITER, 6), *files(STRANGER, 2, "short")], same_person=True)
    assert any("2 different signatures" in note for note in signer.notes)
    for writer, count in ((WRITER, 6), (STRANGER, 2)):
        alone = paraph.enroll(files(writer, count))
        for pixels in (writer.genuine(20), writer.imitation(0)):
            assert signer.verify(pixels).score == pytest.approx(alone.verify(pixels).score, abs=0.5)
        assert signer.verify(writer.genuine(20)).verdict == "match"


@pytest.mark.parametrize(("own", "strangers"), [(2, 1), (5, 2), (2, 2)])
def test_a_likeness_to_references_that_may_be_a_stranger_s_is_no_match_until_they_are_vouched_for(own, strangers):
    references = [*map(WRITER.genuine, range(own)), *map(STRANGER.genuine, range(strangers))]
    result = paraph.enroll(references).verify(STRANGER.genuine(20))
    assert (result.status, result.verdict, result.log10_lr) == ("unconfirmed_style", "inconclusive", 0)
    assert result.notes[0].code == "unconfirmed_style"
    assert (paraph.enroll(references).verify(GENUINE).status == "judged") == (own > strangers)
    vouched = paraph.enroll(references, same_person=True).verify(STRANGER.genuine(20))
    assert (vouched.status, vouched.score > 1) == ("judged", True)


def test_a_lone_reference_that_is_vouched_for_is_kept():
    assert len(paraph.enroll([*files(WRITER, 5), *files(STRANGER, 1, "short")], same_person=True).references) == 6


def test_the_feature_table_is_made_once_and_only_when_it_is_asked_for(monkeypatch):
    measured, extract = [], enrolment.extract_features
    monkeypatch.setattr(enrolment, "extract_features", lambda *given: measured.append(given) or extract(*given))
    result = paraph.enroll(files(WRITER, 3)).verify(GENUINE)
    assert (result.verdict, measured) == ("match", [])
    assert result.features is result.features and result.matched
    assert len(measured) == 4


def test_one_reference_works_and_is_less_sure(signer):
    result = paraph.enroll(WRITER.genuine(0)).verify(GENUINE)
    assert 0 < result.score < signer.verify(GENUINE).score
    assert any("One reference" in note for note in result.notes)
    assert {row.passed for row in result.features} == {None}


def test_an_unusable_reference_is_skipped_with_a_note(signer):
    result = paraph.enroll([*files(WRITER, 5), saved(np.full((200, 300), 255, np.uint8), "empty.png")]).verify(GENUINE)
    assert result.score == signer.verify(GENUINE).score
    assert any("left out" in note and "empty.png" in note for note in result.notes)


@pytest.mark.parametrize(
    ("references", "method", "message"),
    [
        ([], "strokes", "no usable reference"),
        ([b"plain text"], "strokes", "reference 1: .*no usable reference"),
        ([GENUINE], "statistical", "at least 2"),
        ([GENUINE, GENUINE], "statistical", "count once.*at least 2"),
        ([GENUINE], "guess", "no method 'guess'"),
        ([GENUINE] * 51, "strokes", "50"),
    ],
)
def test_enrolment_is_refused_with_the_cause(references, method, message):
    with pytest.raises(paraph.InputError, match=message):
        paraph.enroll(references, method=method)
