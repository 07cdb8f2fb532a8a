import json
import re

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

import paraph
from paraph.classification.error_model import posterior, threshold
from paraph.dashboard.launch import APP
from paraph.dashboard.model.topics import TOPICS
from paraph.report import numbers


@pytest.fixture
def model():
    return AppTest.from_file(APP, default_timeout=120).run().switch_page("model/page.py").run()


def show(app, topic, **sliders):
    app.pills(key="model-topic").set_value(topic).run()
    for key, value in sliders.items():
        app.slider(key=key if key in "nkq" else f"model-{key}").set_value(value)
    assert not app.run().exception


def curves(app, index):
    return {trace.get("name"): trace for trace in json.loads(app.get("plotly_chart")[index].proto.spec)["data"]}


def test_it_says_which_method_it_describes(model):
    assert any("`statistical`" in each.value and "not describe the default" in each.value for each in model.markdown)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_plot_has_a_sentence_at_both_ends_of_every_slider(model, topic):
    show(model, topic)
    for end in ("min", "max"):
        for slider in model.slider:
            slider.set_value(type(slider.value)(getattr(slider, end)))
        assert not model.run().exception
        plotted = [column for column in model.columns if column.get("plotly_chart")]
        assert len(plotted) == len(model.get("plotly_chart")) > 0
        assert all(column.subheader and column.caption[0].value.endswith(".") for column in plotted)
        assert not re.search(r"\b(nan|inf)\b", " ".join(each.value for each in (*model.caption, *model.info)))


def test_the_curves_pass_through_the_figures_on_show(model):
    show(model, "Predicted error", n=4, k=7, q=2.0)
    expected = paraph.predicted_error(q=2.0, n=4, k=7)
    rates = [expected.aer, expected.far, expected.frr]
    assert [metric.value for metric in model.metric] == list(map(numbers.percent, rates))
    for index, chosen in enumerate((4, 7, 2.0)):
        assert [each["y"][each["x"].index(chosen)] for each in curves(model, index).values()] == pytest.approx(rates)


def test_the_interval_follows_w_and_can_be_sent_to_its_best(model):
    show(model, "One test", w=2.5)
    shapes = json.loads(model.get("plotly_chart")[0].proto.spec)["layout"]["shapes"]
    assert [shape["x0"] for shape in shapes] == [-2.5, 2.5]
    model.button(key="model-best-w").click().run()
    assert model.slider(key="model-w").value == pytest.approx(threshold(1.6, 10), abs=0.005)


def test_the_posterior_is_plotted_for_every_count(model):
    show(model, "From tests to a verdict", k=20, q=2.0)
    [curve] = curves(model, 0).values()
    assert curve["y"] == pytest.approx([posterior(2.0, 10, 20, rejected) for rejected in range(21)])
    assert list(model.table[0].value.iloc[1]) == ["95%", "at most 4 rejected", "at least 10 rejected"]


def test_the_table_grows_to_hold_the_chosen_cell(model):
    show(model, "Table and surface", n=25, k=30)
    [table] = [each.proto.body for each in model.get("html") if '<table class="p-errors"' in each.proto.body]
    assert re.findall(r"outline[^>]*>([\d.]+)<", table) == [f"{100 * paraph.predicted_error(1.6, 25, 30).aer:.1f}"]


def test_the_minimax_choice_follows_n_and_k_and_meets_the_thesis(model):
    show(model, "A wrong q")
    assert "**q = 2.4**" in model.info[0].value
    model.button(key="model-thesis").click().run()
    assert "n = 5, k = 1" in model.info[0].value
    assert "**q = 5.3**" in model.info[0].value


def test_the_references_needed_and_the_answer_when_none_are_enough(model):
    show(model, "How many references?", target=25.0)
    assert "**6 references**" in model.info[0].value
    show(model, "How many references?", target=10.0)
    assert "**No number of references**" in model.info[0].value
    assert "levels off at 22.0%" in model.info[0].value


def test_positions_survive_a_change_of_topic_and_of_page(model):
    show(model, "One test", n=4, w=2.5)
    show(model, "A wrong q", assumed=3.0)
    model.switch_page("check/page.py").run().switch_page("model/page.py").run()
    assert (model.slider(key="n").value, model.slider(key="model-assumed").value) == (4, 3.0)
    show(model, "One test")
    assert model.slider(key="model-w").value == 2.5


def test_the_plots_take_the_n_and_k_of_a_check(model, demo, monkeypatch):
    assert "model-from-check" not in [button.key for button in model.button]
    signer = paraph.enroll([each.open() for each in demo.references[:3]], method="statistical")
    result = signer.verify(demo.genuine[0].open())
    monkeypatch.setattr("paraph.dashboard.check.latest.latest_result", lambda: result)
    show(model, "Predicted error", k=30)
    model.button(key="model-from-check").click().run()
    decided_by = sum(row.decisive for row in result.features)
    assert (model.slider(key="n").value, model.slider(key="k").value) == (3, decided_by)


def test_a_check_with_one_reference_has_nothing_to_take_over(model, demo, monkeypatch):
    result = paraph.enroll(demo.references[0].open()).verify(demo.genuine[0].open())
    monkeypatch.setattr("paraph.dashboard.check.latest.latest_result", lambda: result)
    assert any("two references or more" in each.value for each in model.run().caption)


def test_in_a_browser_every_topic_draws_and_a_slider_keeps_its_place(page, server):
    log = server.log.read_text()
    page.get_by_role("link", name="Error model").click()
    average = page.get_by_test_id("stMetricValue").first
    expect(average).to_have_text("23.2%")
    page.locator(".st-key-n").get_by_role("slider").press("ArrowLeft")
    expect(average).to_have_text("23.4%")
    titles = ["Error against n", "The two distributions", "How many are rejected", "The same as a surface"]
    for topic, title in zip(TOPICS, [*titles, "Cost of every mistake", "With more references"], strict=True):
        page.locator(".st-key-model-topic").get_by_text(topic).click()
        expect(page.locator(f".st-key-model-{title.replace(' ', '-')} .main-svg").first).to_be_visible()

    page.get_by_role("link", name="Check a signature").click()
    expect(page.locator(".st-key-model-topic")).to_have_count(0)
    page.get_by_role("link", name="Error model").click()
    expect(page.get_by_role("heading", name="With more references")).to_be_visible()
    expect(average).to_have_text("23.4%")
    assert server.log.read_text() == log
