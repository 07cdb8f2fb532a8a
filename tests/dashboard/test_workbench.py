import csv
import gc
import io
import json
import weakref

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

import paraph
from paraph import edits
from paraph.classification.methods import METHODS
from paraph.dashboard.launch import APP
from paraph.dashboard.workbench import run as workbench_run
from paraph.dashboard.workbench import stages as workbench_stages
from paraph.evaluation import archive
from paraph.evaluation.corpus import corpus_of
from paraph.evaluation.protocol import run_checks
from paraph.evaluation.summary import summarise
from paraph.features.extract import FEATURES
from paraph.inspection import result_data
from paraph.matching.consensus import MATCHERS
from paraph.modules import Modules
from paraph.preprocessing.steps import STEPS
from paraph.report import numbers
from paraph.samples import DEMO_NAMES, Sample
from paraph.service import room, turns
from tests.dashboard import browsing, visits
from tests.dashboard.browsing import button, download, fetch, settled
from tests.dashboard.documents import saved, sheet
from tests.dashboard.visits import press, shown
from tests.evaluation.corpora import drawn, zipped

MARKUP = "<img src=x> **![x](y)**"


def checked(demo, questioned=None, **modules):
    signer = paraph.enroll([each.open() for each in demo.references[:3]], **modules)
    return signer.verify((questioned or demo.genuine[0]).open())


@pytest.fixture(scope="module")
def result(demo):
    return checked(demo)


def workbench(view="Stages"):
    app = AppTest.from_file(APP, default_timeout=300)
    app.session_state["workbench-view"] = view
    app.run().switch_page("workbench/page.py").run()
    assert not app.exception
    return app


@pytest.fixture
def on(monkeypatch):
    """The workbench after a check with this result."""

    def opened(result, view="Stages"):
        monkeypatch.setattr("paraph.dashboard.workbench.bench.latest_result", lambda: result)
        return workbench(view)

    return opened


def choose(app, kind, key, value):
    """The first widget of this kind whose key starts so."""
    next(each for each in getattr(app, kind) if each.key.startswith(f"workbench-{key}")).set_value(value).run()
    assert not app.exception


def bench(app):
    (benches,) = app.session_state["workbench-benches"].values()
    (only,) = benches.values()
    return only


def figure(app, index=0):
    return json.loads(app.get("plotly_chart")[index].proto.spec)


def forbid(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, lambda *args, **options: pytest.fail(f"{name} was called"))


def upload(app, data, name="corpus.zip"):
    choose(app, "radio", "source", "A zip file")
    app.file_uploader[0].set_value((name, data, "application/zip")).run()
    assert not app.exception


def test_without_a_check_it_opens_on_an_example_and_offers_every_module():
    app = workbench()
    assert shown(app, "story")[0].startswith("A synthetic example")
    assert {"Baseline", "Loop", "Endpoint"} < {each.get("name") for each in figure(app)["data"]}
    offered = (app.multiselect(key="workbench-steps"), app.pills(key="workbench-features"))
    offered += (app.selectbox(key="workbench-matcher"), app.selectbox(key="workbench-method"))
    assert [each.options for each in offered] == [list(each) for each in (STEPS, FEATURES, MATCHERS, METHODS)]


def test_stages_overlays_and_changing_pages_compute_nothing(on, result, monkeypatch):
    forbid(monkeypatch, paraph, "enroll")
    app = on(result)
    forbid(monkeypatch, turns, "turn")
    choose(app, "pills", "overlays", list(workbench_stages.OVERLAYS))
    traces = figure(app)["data"]
    kinds = {"Skeleton", "Stroke", "Endpoint", "Junction", "Baseline", "Loop", "Upper envelope", "Lower envelope"}
    assert {each.get("name") for each in traces} == {*kinds, "Control points", None}
    row = next(row for row in result.features if (row.feature, row.property) == ("loop 1", "perimeter"))
    (hover,) = (each["hovertemplate"] for each in traces if "matched as loop 1<" in each.get("hovertemplate", ""))
    assert f"perimeter: {numbers.measure(row.value, row.unit)} radii" in hover

    pictures = set()
    for stage in ("Found", "Framed", "Ink", "Mask", "Skeleton", "Compared"):
        choose(app, "pills", "stage", stage)
        pictures.add(figure(app)["layout"]["images"][0]["source"])
    assert len(pictures) == 6
    app.switch_page("model/page.py").run().switch_page("workbench/page.py").run()
    assert figure(app)["data"] == traces


def test_chosen_modules_give_what_the_library_gives(on, result, demo):
    modules = {
        "steps": ["rotation", "crop"],
        "features": ["global", "loops"],
        "matcher": "mutual",
        "method": "quartile",
    }
    app = on(result)
    app.multiselect(key="workbench-steps").set_value(modules["steps"])
    app.pills(key="workbench-features").set_value(["loops", "global"])
    app.selectbox(key="workbench-matcher").set_value("mutual")
    choose(app, "selectbox", "method", "quartile")
    assert bench(app).result.to_dict() == checked(demo, **modules).to_dict()
    assert app.pills(key="workbench-stage-rotation-crop").options[-3:] == ["After rotation", "After crop", "Compared"]

    choose(app, "pills", "features", [])
    assert "No feature is chosen" in shown(app, "problem")[0]
    assert not app.get("plotly_chart")
    assert bench(press(app, "workbench-defaults")).result.score == result.score


def test_edits_change_the_statistics_and_move_only_a_verdict_that_rests_on_them(on, result):
    app = on(result, "Matches and edits")
    assert "does not rest on the table" in shown(app, "advice")[0]
    choose(app, "selectbox", "feature", "loop 1")
    assert "value already" in shown(press(app, "workbench-correct"), "problem")[0]
    choose(app, "number_input", "value", 99.0)
    assert "✗ outside" in shown(press(app, "workbench-correct"), "changed")[0]
    assert (len(bench(app).result.edits), app.metric[1].delta) == (1, "unchanged")

    first = bench(press(app, "workbench-statistical")).result
    assert (first.method, first.edits) == ("statistical", ())
    app.selectbox(key="workbench-signature").select_index(2).run()
    partner = next(each for each in app.selectbox if each.label == "Pair it with")
    index = next(i for i, option in enumerate(partner.options) if not option.endswith("loop 1"))
    partner.select_index(index).run()
    press(press(app, "workbench-re-pair"), "workbench-exclude")
    expected = edits.exclude(edits.re_pair(first, "loop 1", index, reference=1), "loop 1")
    assert bench(app).result.to_dict() == expected.to_dict()
    assert expected.score != first.score
    assert app.metric[1].value == numbers.ratio(expected.log10_lr)
    assert shown(app, "list") == [" ".join(expected.edits)]
    assert "Loop 1 " not in shown(app, "pairings")[0]
    assert len(bench(press(app, "workbench-undo")).result.edits) == 1
    assert bench(press(app, "workbench-undo-all")).result is first
    assert result.edits == ()


def test_a_withheld_verdict_is_not_given_here(on, demo):
    app = on(checked(demo, demo.references[0]), "Matches and edits")
    choose(app, "multiselect", "steps", ["scale", "noise"])
    assert "No verdict is given" in shown(app, "verdict")[0]
    rivals = on(checked(demo, saved("deed.png", sheet(*demo.genuine[:2]))))
    assert shown(rivals, "story")[0].startswith("A synthetic example")


def test_the_check_pages_notes_carry_over_and_a_file_removed_there_goes_from_here(app, demo):
    visits.drop(app, visits.REFERENCES, demo.references[0], Sample("cut.png", b"no picture"))
    visits.drop(app, visits.QUESTIONED, Sample(f"{MARKUP}.png", demo.genuine[0].data))
    app.switch_page("workbench/page.py").run()
    assert shown(app, "story")[0].startswith(f"Your latest check. {MARKUP}.png against 1 reference")
    choose(app, "selectbox", "method", "statistical")
    assert "at least 2 different references" in shown(app, "problem")[0]
    choose(app, "selectbox", "method", "random")
    choose(app, "segmented_control", "view", "Matches and edits")
    assert "cut.png" in shown(app, "verdict")[0]

    held = weakref.ref(bench(app).result.questioned.region)
    app.switch_page("check/page.py").run()
    press(app, f"remove-{visits.case(app).shown.serial}")
    gc.collect()
    assert held() is None


def test_a_zip_gives_the_engines_figures_until_a_choice_changes(monkeypatch):
    files = {name.replace("4/", f"{MARKUP}/", 1): data for name, data in drawn().items() if "/3." not in name}
    files = {name: data for name, data in files.items() if name.startswith(MARKUP)}
    app = workbench("Corpus")
    upload(app, zipped(files))
    assert "1 signer, 3 genuine and 3 forged" in shown(app, "story")[0]
    press(app, "workbench-run")
    assert "more than 5 genuine" in shown(app, "problem")[0]
    choose(app, "number_input", "references", 2)
    press(app, "workbench-run")

    checks = [check for own in run_checks(corpus_of(files), counts=[2], jobs=1) for check in own]
    assert app.session_state["workbench-desk"].run.checks == checks
    rates = summarise(checks).skilled
    figures = " ".join(map(numbers.percent, (rates.eer, rates.far, rates.frr, rates.aer)))
    assert shown(app, "signers")[0].endswith(f"{MARKUP} {figures}")
    assert "1 could not be made" in shown(app, "story")[1]
    assert len(app.get("plotly_chart")) == 3
    assert all("img" not in each.proto.spec for each in app.get("plotly_chart"))

    forbid(monkeypatch, turns, "turn")
    assert shown(app.switch_page("model/page.py").run().switch_page("workbench/page.py").run(), "signers")
    choose(app, "selectbox", "matcher", "mutual")
    assert not shown(app, "table") and not app.get("plotly_chart")
    assert press(app, "workbench-remove").session_state["workbench-desk"].upload is None


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"PK", "is not a zip file"), (zipped({"a.png": b""}), "is not a corpus")],
    ids=["cut", "no signers"],
)
def test_a_bad_zip_is_refused_by_name(data, words):
    app = workbench("Corpus")
    upload(app, data, f"{MARKUP}.zip")
    assert f"{MARKUP}.zip: {words}" in shown(app, "problem")[0]
    assert app.button(key="workbench-run").disabled


def test_an_unpacked_zip_takes_room_from_other_visitors_until_it_is_removed(monkeypatch):
    gc.collect()
    monkeypatch.setattr(room, "_taken", weakref.WeakKeyDictionary())
    monkeypatch.setattr(room, "ROOM", archive.UNPACKED_BYTES + 999)
    data = zipped({"anna/genuine/1.png": bytes(1000)})
    first, second = workbench("Corpus"), workbench("Corpus")
    upload(first, data)
    upload(second, data)
    assert "1 signer" in shown(first, "story")[0]
    assert shown(second, "problem") == [f"corpus.zip: cannot be kept. {room.FULL}"]
    press(first, "workbench-remove")
    gc.collect()
    upload(second, data)
    assert "1 signer" in shown(second, "story")[0]


def test_the_demo_sets_are_said_to_prove_nothing():
    app = workbench("Corpus")
    assert any("say nothing about accuracy" in each.value for each in app.caption)
    choose(app, "pills", "demos", [DEMO_NAMES[0]])
    assert shown(press(app, "workbench-run"), "story") == ["6 checks of 1 signer. Synthetic: no measure of accuracy."]


def unreadable(signers, files):
    return corpus_of({f"{signer}/genuine/{file}.png": b"" for signer in range(signers) for file in range(files)})


def test_a_run_gives_up_its_turn_after_each_signer_and_each_slice(monkeypatch):
    monkeypatch.setattr(workbench_run, "SLICE", 1000)
    run = workbench_run.Run(unreadable(3, 4), 1, Modules())
    run.advance()
    assert {check.signer for check in run.checks} == {"0"}
    done = len(run.checks)
    monkeypatch.setattr(workbench_run, "SLICE", 0)
    run.advance()
    assert len(run.checks) == done + 1
    while not run.outcome:
        run.advance()
    assert "No check could be made" in run.outcome.message


def test_a_run_is_bounded_in_checks_and_in_time(monkeypatch):
    with pytest.raises(paraph.InputError, match="the limit is 2,000"):
        workbench_run.Run(unreadable(11, 200), 1, Modules())
    monkeypatch.setattr(workbench_run, "MOST_SECONDS", 0)
    run = workbench_run.Run(unreadable(2, 4), 1, Modules())
    run.advance()
    assert "was stopped" in run.outcome.message


def test_in_a_browser_a_run_can_be_stopped_and_started_again(page):
    page.get_by_role("link", name="Workbench").click()
    page.locator(".st-key-workbench-view").get_by_text("Corpus").click()
    expect(page.locator(".p-hint")).to_contain_text("Press Run")
    for _ in range(2):
        settled(page).locator(".st-key-workbench-run button:enabled").click()
        page.locator(".st-key-workbench-stop button").click()
        expect(settled(page).locator(".p-hint")).to_contain_text("Press Run")
        expect(page.locator(".p-table, .p-problem")).to_have_count(0)


def test_in_a_browser_from_hovering_to_an_edited_report_and_a_csv(page, server, demo):
    log, questioned = server.log.read_text(), Sample(f"{MARKUP}.png", demo.genuine[0].data)
    browsing.drop(page, "references", *demo.references[:3])
    browsing.drop(page, "questioned", questioned)
    expect(page.locator(".p-ratio")).to_be_attached()
    settled(page).get_by_role("link", name="Workbench").click()
    expect(page.locator(".p-story")).to_contain_text(questioned.name)
    tip = page.locator(".st-key-workbench-picture .scatterlayer .trace").last.locator(".point").first
    expect(tip).to_be_attached()
    settled(page)
    tip.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text(", number ")
    assert json.loads(fetch(page, "Export the features as JSON")) == result_data(checked(demo, questioned))

    settled(page).get_by_text("Matches and edits").click()
    expect(page.locator(".p-match")).to_have_count(4)
    settled(page).get_by_label("Value", exact=True).fill("77")  # and straight on to the button
    button(page, "Correct").click()
    expect(page.locator(".p-changed").last).to_be_attached()
    assert "to 77." in download(settled(page))

    settled(page).locator(".st-key-workbench-view").get_by_text("Corpus").click()
    page.get_by_text("A zip file").click()
    files = {f"=anna/{name[2:]}": data for name, data in drawn().items() if name.startswith("3/")}
    data = zipped(files | {"padding": bytes(2**21)}, compression=0)  # large enough to want a temporary file
    page.locator("input[type=file]").set_input_files(
        {"name": "mine.zip", "mimeType": "application/zip", "buffer": data}
    )
    expect(page.locator(".p-story")).to_contain_text("1 signer")
    settled(page).get_by_label("References for each signer").fill("2")
    page.keyboard.press("Enter")
    settled(page).locator(".st-key-workbench-run button").click()
    expect(page.locator(".p-signers tbody th")).to_have_text(["=anna"])
    rows = list(csv.DictReader(io.StringIO(fetch(settled(page), "as CSV").decode("utf-8-sig"))))
    assert [(row["signer"], row["kind"]) for row in rows] == [("'=anna", "genuine")] * 2 + [("'=anna", "skilled")] * 2
    assert not server.holds("mine.zip")
    assert server.log.read_text() == log
