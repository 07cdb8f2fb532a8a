import io
import json
import socket

import pytest
from PIL import Image

import paraph
from paraph.dashboard.launch import serve
from paraph.report import numbers, wording
from paraph.samples import Sample
from tests.dashboard.visits import QUESTIONED, REFERENCES, drop, shown, visit


@pytest.fixture
def enrolments(monkeypatch):
    calls, enroll = [], paraph.enroll
    monkeypatch.setattr(paraph, "enroll", lambda *args, **options: calls.append(options) or enroll(*args, **options))
    return calls


def test_a_demo_set_is_one_click_away_and_computed_like_any_other(app, demo):
    assert not shown(app, "verdict")
    app.button(key=f"demo-{demo.name}").click().run()
    signer = paraph.enroll([each.open() for each in demo.references])
    for label, file in (("Genuine 1", demo.genuine[0]), ("Imitation 2", demo.imitations[1])):
        if label != app.pills(key="sample").value:
            app.pills(key="sample").set_value(label).run()
        result = signer.verify(file.open())
        (verdict,) = shown(app, "verdict")
        assert wording.headline(result) in verdict
        assert "synthetic" in verdict
        assert shown(app, "parts")[0].endswith(f"Sum {numbers.signed(result.score)}")
        assert list(app.dataframe[0].value["Value"]) == [
            numbers.measure(row.value, row.unit) for row in result.features
        ]


def test_an_upload_is_never_compared_with_demo_files(app, demo):
    app.button(key=f"demo-{demo.name}").click().run()
    drop(app, QUESTIONED, demo.genuine[1])
    assert not shown(app, "verdict")
    assert "no references" in app.info[0].value


def test_the_content_decides_and_not_the_extension(app, demo):
    webp = io.BytesIO()
    Image.open(demo.genuine[0].open()).save(webp, "WEBP")
    drop(app, REFERENCES, demo.references[0])
    drop(app, QUESTIONED, Sample("scan.txt", webp.getvalue()))
    assert shown(app, "verdict")
    assert not app.file_uploader[QUESTIONED].allowed_type


def test_a_changed_input_takes_the_verdict_with_it(app, demo):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, demo.genuine[0])
    assert any("2 references" in caption.value for caption in app.caption)
    app.button(key="remove-reference-0").click().run()
    assert any("1 reference;" in caption.value for caption in app.caption)

    drop(app, QUESTIONED, Sample("a<b.png", b"no picture"))
    assert not shown(app, "verdict")
    assert not app.get("download_button")
    assert shown(app, "problem")[-1].startswith("a<b.png: is not an image")

    app.button(key="clear").click().run()
    assert not shown(app, "problem") + shown(app, "figure")
    assert not app.session_state["case"]._derived


def test_an_unusable_reference_is_noted_beside_the_verdict(app, demo):
    drop(app, REFERENCES, Sample("cut.png", demo.references[0].data[:2000]))
    drop(app, QUESTIONED, demo.genuine[0])
    assert not shown(app, "verdict")
    assert "cut.png" in shown(app, "problem")[-1]
    drop(app, REFERENCES, demo.references[1])
    assert "cut.png" in shown(app, "verdict")[0]


def test_a_copy_of_a_reference_gets_its_reason_and_no_evidence(app, demo):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, demo.references[0])
    (verdict,) = shown(app, "verdict")
    assert "Inconclusive" in verdict
    assert "copy of the reference" in verdict
    assert "more references" not in verdict
    assert not shown(app, "parts") + shown(app, "ratio")


def test_nothing_is_lost_or_recomputed_on_a_change_of_page(app, demo, enrolments):
    drop(app, REFERENCES, *demo.references[:2])
    drop(app, QUESTIONED, demo.imitations[0])
    drop(app, QUESTIONED, demo.genuine[0])
    result, verdict = app.session_state["case"].outcome(), shown(app, "verdict")
    app.switch_page("model_page.py").run().slider(key="n").set_value(4).run()
    app.switch_page("check_page.py").run()
    assert shown(app, "verdict") == verdict != []
    assert app.session_state["case"].outcome() is result
    assert enrolments == [{"method": "strokes"}]
    assert app.switch_page("model_page.py").run().slider(key="n").value == 4


def test_the_expert_option_changes_the_method(app, demo):
    app.button(key=f"demo-{demo.name}").click().run()
    app.radio(key="method").set_value("statistical").run()
    assert any("method: statistical" in caption.value for caption in app.caption)
    assert "aspect ratio *" in list(app.dataframe[0].value["Property"])


def test_a_second_visitor_sees_nothing_of_the_first(app, demo):
    drop(app, REFERENCES, demo.references[0])
    assert shown(app, "figure")
    assert not shown(visit(), "figure")


def test_the_model_page_plots_error_against_n_k_and_q(app):
    app.switch_page("model_page.py").run()
    assert app.metric[0].value == "23.2%"
    app.slider(key="q").set_value(2.0).run()
    expected = paraph.predicted_error(q=2.0, n=10, k=10)
    assert app.metric[0].value == numbers.percent(expected.aer)
    for chart, chosen in zip(app.get("plotly_chart"), (10, 10, 2.0), strict=True):
        rates = [curve["y"][curve["x"].index(chosen)] for curve in json.loads(chart.proto.spec)["data"]]
        assert rates == [expected.aer, expected.far, expected.frr]


def test_a_port_in_use_is_refused_in_plain_words():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(paraph.InputError, match="in use"):
        serve(*taken.getsockname())
