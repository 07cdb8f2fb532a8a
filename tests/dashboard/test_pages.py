import gc
import io
import socket
import weakref

import pytest
from PIL import Image
from streamlit.testing.v1 import AppTest

import paraph
from paraph.dashboard.launch import serve
from paraph.report import numbers, pictures, rows, wording
from paraph.samples import DEMO_CASES, DEMO_NAMES, Sample, demo_case, demo_set
from paraph.service import work
from tests.dashboard.visits import QUESTIONED, REFERENCES, cards, case, drop, press, result, shown


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **options: calls.append(name) or real(*args, **options))
    return calls


def resaved(file, name, kind, *, shrink=1):
    data = io.BytesIO()
    Image.open(file.open()).reduce(shrink).save(data, kind)
    return Sample(name, data.getvalue())


def latest_result_for(app):
    """As another page of the same session gets it."""
    other = AppTest.from_string(
        "import streamlit as st\n"
        "from paraph.dashboard.check.latest import latest_result\n"
        "st.session_state['got'] = latest_result()",
        default_timeout=300,
    )
    other.session_state["case"] = case(app)
    return other.run().session_state["got"]


def test_an_example_is_one_click_away_and_computed_like_any_other(app):
    assert not shown(app, "verdict")
    press(app, "example")
    demo = demo_case(next(iter(DEMO_CASES)))
    expected = paraph.enroll([each.open() for each in demo.references]).verify(demo.questioned.open())
    (verdict,) = shown(app, "verdict")
    assert all(words in verdict for words in (wording.ICONS[expected.verdict], wording.headline(expected), "synthetic"))
    assert shown(app, "reasons") == [" ".join(wording.reasons(expected))]
    assert " ".join(wording.next_steps(expected)) in shown(app, "list")
    assert all(words(expected) in shown(app, "ratio")[0] for words in (wording.track_record, wording.standing))
    assert shown(app, "parts")[0].endswith(f"Sum {numbers.signed(expected.score)}")

    app.session_state["features"] = True
    table = app.run().dataframe[0].value
    assert list(table["Value"]) == [row.value for row in rows.feature_rows(expected)]
    assert any(wording.disagreement(expected) in text for text in shown(app, "text"))

    drop(app, QUESTIONED, demo.questioned)  # a visitor's own file is never compared with the example's
    assert cards(app) == [demo.questioned.name]
    assert not shown(app, "verdict")
    assert app.button(key="example").disabled


def test_nothing_gives_the_answer_away_before_the_guess(app):
    app.toggle(key="guessing").set_value(True).run()
    app.menu_button(key="examples").click("The will").run()
    assert len(cards(app)) == 3
    assert not shown(app, "verdict")
    assert "truth" not in " ".join(shown(app, "story"))
    assert latest_result_for(app) is None
    press(app, "guess-True")
    assert shown(app, "story")[-1].endswith("It is a practised imitation. You guessed otherwise.")
    assert shown(app, "verdict")


def test_advice_on_the_references_comes_before_any_questioned_signature(app, demo):
    again, tiny = (
        resaved(demo.references[0], "again.txt", "WEBP"),
        resaved(demo.genuine[0], "tiny.png", "PNG", shrink=24),
    )
    small = resaved(demo.references[3], "small.png", "PNG", shrink=5)
    stranger = Sample("stranger.png", demo_set(DEMO_NAMES[3]).references[0].data)
    drop(app, REFERENCES, *demo.references[:3], small, again, tiny, stranger)
    (advice,) = shown(app, "advice")
    for words in ("same signing", "stranger.png is plainly another", "Only 4 references", "small in small.png."):
        assert words in advice
    assert shown(app, "problem")[0].startswith("tiny.png: the signature is too small")
    unused = {card.removeprefix("Not used ") for card in cards(app) if card.startswith("Not used")}
    assert unused in ({"stranger.png", "again.txt"}, {"stranger.png", "reference-1.png"})
    assert not app.file_uploader[REFERENCES].allowed_type  # the content decides, and not the extension


def test_several_questioned_signatures_are_checked_together(app, demo, monkeypatch):
    enrolments, checks = counted(monkeypatch, work, "enroll"), counted(monkeypatch, paraph.Signer, "verify")
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, demo.genuine[0], demo.imitations[0], Sample("a<b.png", b"no picture"))
    genuine, imitation, bad = case(app).questioned
    assert case(app).result(genuine).score > case(app).result(imitation).score
    for file, summary in zip((genuine, imitation), shown(app, "summary"), strict=False):
        assert summary.endswith(f"{wording.LABELS[case(app).result(file).verdict]} {file.name}")
        assert file.name in shown(press(app, f"show-{file.serial}"), "verdict")[0]
        assert latest_result_for(app) is case(app).result(file)

    press(app, f"show-{bad.serial}")
    assert not shown(app, "verdict")
    assert shown(app, "problem")[-1].startswith("a<b.png: is not an image")
    assert genuine.name in shown(press(app, f"remove-{bad.serial}"), "verdict")[0]
    assert (len(enrolments), len(checks)) == (1, 2)


def test_a_changed_input_takes_the_verdict_with_it(app, demo):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, demo.genuine[0])
    case(app).remove(case(app).references[0].serial)
    assert latest_result_for(app) is None
    assert len(result(app.run()).references) == 1
    press(app, "remove-")
    assert not shown(app, "verdict")
    assert "known to be genuine" in shown(app, "hint")[0]


def test_an_unusable_reference_is_noted_beside_the_verdict(app, demo):
    drop(app, REFERENCES, Sample("cut.png", demo.references[0].data[:2000]))
    drop(app, QUESTIONED, demo.genuine[0])
    assert not shown(app, "verdict")
    assert "cut.png" in shown(app, "problem")[-1]
    drop(app, REFERENCES, demo.references[1])
    assert "cut.png" in shown(app, "verdict")[0]


def test_a_copy_of_a_reference_gets_its_reason_and_no_evidence(app, demo):
    drop(app, REFERENCES, demo.references[0])
    drop(app, QUESTIONED, demo.references[0])
    (verdict,) = shown(app, "verdict")
    assert "Copy of a reference" in verdict
    assert "copy of the reference" in verdict
    assert not shown(app, "(parts|ratio|reasons|scale)")


def test_nothing_is_lost_or_recomputed_until_everything_is_deleted(app, demo, monkeypatch):
    drop(app, REFERENCES, demo.references[0])
    drop(app, QUESTIONED, demo.genuine[0])
    app.text_input(key="report-examiner").set_value("Ms Private").run()
    verdict, held = shown(app, "verdict"), [weakref.ref(each) for each in (result(app), *case(app).references)]
    work = [
        counted(monkeypatch, *each) for each in ((paraph.Signer, "verify"), (pictures, "overlay"), (pictures, "plain"))
    ]
    app.switch_page("model/page.py").run().switch_page("check/page.py").run()
    assert shown(app, "verdict") == verdict != []
    assert app.text_input(key="report-examiner").value == "Ms Private"
    assert not any(work)

    app.session_state["of another page"] = result(app)
    press(app, "clear")
    gc.collect()
    assert [each() for each in held] == [None, None]
    assert "Private" not in repr(app.session_state.to_dict())
    assert not shown(app, "(figure|verdict|advice)")


def test_a_port_in_use_is_refused_in_plain_words():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(paraph.InputError, match="in use"):
        serve(*taken.getsockname())
