import codecs
import csv
import hashlib
import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import paraph
from paraph.batch import checks, output
from paraph.batch.progress import PROGRESS, Progress, progress_in
from paraph.cli import main

ROWS = ["a,scans/1.png,known/ada", "b,scans/2.png,known/ada", "c,scans/3.png,known/bo"]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def current(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith("earlier-")}


@pytest.fixture
def stopped(batch, monkeypatch):
    """Runs a batch up to the `nth` call of a function."""

    def stopped(rows, *options, at=(output, "write_results"), nth=1):
        original, countdown = getattr(*at), iter(range(nth - 1, -1, -1))

        def stop(*arguments):
            if not next(countdown):
                raise KeyboardInterrupt
            return original(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(*at, stop)
            assert batch(rows, *options)[0] == 130

    return stopped


def test_the_example_in_the_docs_runs_and_agrees_with_the_library(here, capsys):
    page = (Path(__file__).parents[2] / "docs/batch.md").read_text()
    (here / "cases.csv").write_text(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1])
    command, printed = re.search(r"```console\n\$ paraph (.*)\n(.*\n)", page).groups()
    assert main([*command.split(), "--jobs", "1"]) == 2
    out, err = capsys.readouterr()
    assert out == printed
    assert "3/3" in err
    files = contents(here / "checked")
    assert set(files) == {"results.csv", "reports/cheque-1.pdf", "reports/cheque-2.pdf"}
    assert files["reports/cheque-1.pdf"].startswith(b"%PDF-")
    result = paraph.enroll((here / "known/ada").iterdir()).verify("scans/2.png")
    header, _, second, third = csv.reader(files["results.csv"].decode("utf-8-sig").splitlines())
    assert header[:4] == ["id", "verdict", "log10_lr", "error"]
    assert second[:5] == ["cheque-2", "no_match", str(result.log10_lr), "", str(result.score)]
    assert second[-4:] == ["judged", f"{result.places[0]}: judged", "few_references", result.model]
    assert re.match(r"cheque-3,,,.*lost.png: cannot be opened", ",".join(third))


def test_bad_rows_get_their_errors_and_the_rest_go_on(batch, here):
    (here / "text.png").write_text("Dear Sir")
    (here / "nobody").mkdir()
    causes = {
        "1,text.png,known/bo/0.png": "not an image",
        "2,scans/1.png,known/lost": "cannot be opened",
        "3,scans/1.png,nobody": "holds no files",
        "4,scans/1.png": "line 5 has nothing under references",
        f"5,scans/1.png,{'x' * 300}": "too long",
    }
    status, (*bad, good), _ = batch([*causes, "6,scans/3.png,known/bo/0.png"])
    assert (status, good["error"], good["page"]) == (2, "", "1")
    for row, cause in zip(bad, causes.values(), strict=True):
        assert (row["verdict"], row["log10_lr"]) == ("", "")
        assert cause in row["error"]


def test_an_unexpected_exception_costs_one_row(batch, calls):
    _, (bad, good), _ = batch(["1,lost.png,known/ada", ROWS[0]])  # the stand-in does not look whether the file is there
    assert "lost.png: failed unexpectedly (FileNotFoundError" in bad["error"]
    assert good["verdict"] == "no_match"


def test_a_signer_is_enrolled_once_however_it_is_spelled(batch, calls, here):
    (here / "link").symlink_to("known/ada")
    spellings = [
        "known/ada",
        "known/bo",
        "./known/ada/",
        "scans/../known/ada",
        "known\\ada",
        "link",
        here / "known/ada",
    ]
    status, rows, _ = batch([f",scans/1.png,{each}" for each in spellings * 9])
    assert (status, calls.count("ada"), calls.count("bo"), calls.count("1.png")) == (0, 1, 1, 63)
    assert [row["id"] for row in rows] == [str(number) for number in range(1, 64)]
    assert [row["score"] == rows[0]["score"] for row in rows] == [each != "known/bo" for each in spellings * 9]


def test_one_signer_is_saved_as_it_goes(batch, stopped, calls):
    rows = [f"{i},scans/1.png,known/ada" for i in range(100)]
    stopped(rows, "--reports", at=(checks, "_check"), nth=50)
    calls.clear()
    assert len(batch(rows, "--reports")[1]) == 100
    assert calls.count("1.png") == 100 - 3 * checks.ROWS


def test_ids_stay_text_and_keep_their_own_reports(batch, calls, here):
    ids = ["=1+1", "../../x", "x", "X", "x"]
    _, rows, _ = batch([f"{each},scans/{i % 3 + 1}.png,known/ada" for i, each in enumerate(ids)], "--reports")
    assert [row["id"] for row in rows] == ["'=1+1", *ids[1:]]
    assert (rows[0]["notes"], rows[0]["log10_lr"][0]) == ("'=a.png", "-")
    assert len(list(here.parent.rglob("*.pdf"))) == len(ids)
    assert all((here / "out" / row["report"]).read_text().endswith(row["score"]) for row in rows)


@pytest.mark.parametrize(
    ("at", "nth", "again"),
    [((Progress, "add"), 2, 2), ((os, "fsync"), 2, 2), ((os, "fsync"), 4, 0), ((Progress, "keep_only"), 2, 0)],
    ids=["before a row", "within a report", "within the results", "after the results"],
)
def test_a_stopped_run_does_only_what_is_left(batch, stopped, calls, here, at, nth, again):
    batch(ROWS, "--reports", out="whole")
    stopped(ROWS, "--reports", at=at, nth=nth)
    calls.clear()
    assert batch(ROWS, "--reports")[0] == 0
    assert sum(call.endswith(".png") for call in calls) == again
    assert current(here / "out") == contents(here / "whole")


def altered(path):
    """Other bytes, of the same size and time."""
    before = path.stat()
    path.write_bytes(path.read_bytes()[::-1])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    ("rows", "options", "change", "again"),
    [
        (ROWS[::-1], [], None, []),
        (ROWS[:1], [], None, []),
        (["a,scans/3.png,known/ada", *ROWS[1:]], [], None, ["ada", "3.png"]),
        (ROWS, [], lambda: altered(Path("scans/2.png")), ["ada", "2.png"]),
        (ROWS, [], lambda: altered(Path("known/bo/1.png")), ["bo", "3.png"]),
        (ROWS, [], lambda: Path("known/bo/1.png").unlink(), ["bo", "3.png"]),
        (ROWS, [], lambda: Path("out/reports/c.pdf").unlink(), ["bo", "3.png"]),
        (ROWS, ["--method", "statistical"], None, ["1.png", "2.png", "3.png", "ada", "bo"]),
    ],
)
def test_nothing_stale_is_taken_over(batch, stopped, calls, here, rows, options, change, again):
    stopped(ROWS, "--reports")
    if change:
        change()
    calls.clear()
    batch(rows, "--reports", *options)
    assert sorted(calls) == sorted(again)
    batch(rows, "--reports", *options, out="fresh")
    assert current(here / "out") == contents(here / "fresh")


def test_a_rerun_keeps_the_earlier_results_beside_the_new_and_moves_no_other_file(batch, calls, here):
    batch(ROWS, "--reports")
    (here / "out/reports/copy.pdf").write_bytes((here / "out/reports/b.pdf").read_bytes())
    (here / "out/reports/c.pdf").write_text("annotated")
    before = contents(here / "out")
    assert batch(["a,scans/2.png,known/ada", "b,lost.png,known/ada"], "--reports")[0] == 2
    files = current(here / "out")
    assert set(files) == {"results.csv", "reports/a.pdf", "reports/c.pdf", "reports/copy.pdf"}
    assert b"2.png" in files["reports/a.pdf"]
    assert contents(here / "out/earlier-1") == {
        name: before[name] for name in ("results.csv", "reports/a.pdf", "reports/b.pdf")
    }
    batch(ROWS)
    assert contents(here / "out/earlier-2")["results.csv"] == files["results.csv"]


@pytest.mark.parametrize("nth", [1, 2, 4])
def test_a_rerun_that_is_stopped_while_it_makes_room_loses_nothing(batch, stopped, calls, here, nth):
    batch(ROWS, "--reports")
    before = contents(here / "out")
    stopped(ROWS, "--reports", at=(Path, "rename"), nth=nth)
    assert batch(ROWS, "--reports")[0] == 0
    assert contents(here / "out/earlier-1") == before


@pytest.mark.parametrize(
    ("name", "kept"), [("results.csv", "results.earlier-1.csv"), ("reports/c.pdf", "reports/c.earlier-1.pdf")]
)
def test_a_file_that_is_saved_there_during_the_run_is_kept(batch, calls, here, monkeypatch, name, kept):
    check = checks._check

    def meanwhile(signer, case, reports):
        if case.id == "c":
            (here / "out" / name).write_text("my own work")
        return check(signer, case, reports)

    monkeypatch.setattr(checks, "_check", meanwhile)
    assert len(batch(ROWS, "--reports")[1]) == 3
    assert (here / "out" / kept).read_text() == "my own work"


@pytest.mark.parametrize("delimiter", ",;")
def test_the_results_are_text_whatever_a_spreadsheet_splits_at(batch, calls, here, delimiter):
    batch(["Müller,scans/1.png,known/ada", "a;=1+1,scans/1.png,known/ada"])
    data = (here / "out/results.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8)
    _, first, second = csv.reader(data.decode("utf-8-sig").splitlines(), delimiter=delimiter)
    assert first[0].startswith("Müller") and second[0].startswith("a;=1+1")


@pytest.mark.parametrize("finished", [True, False])
def test_a_folder_of_version_1_opens_and_loses_nothing(batch, calls, here, finished):
    """As 0.2.0 left it, at the end of a run or when it was killed."""
    report, folder = b"%PDF of 0.2.0", here / "out"
    cells = {"verdict": "match", "log10_lr": "2.2", "score": "3.0", "page": "1", "box": "0 0 9 9", "notes": ""}
    cells |= {"report": "reports/a.pdf", "report_sha256": hashlib.sha256(report).hexdigest()}
    (folder / "reports").mkdir(parents=True)
    (folder / "reports/a.pdf").write_bytes(report)
    if finished:
        header = "id,verdict,log10_lr,error,score,page,box,notes,report,report_sha256"
        row = f"Müller,match,2.2,,3.0,1,0 0 9 9,,reports/a.pdf,{cells['report_sha256']}"
        (folder / "results.csv").write_bytes(f"{header}\r\n{row}\r\n".encode())
    before = contents(folder)
    if not finished:
        with closing(sqlite3.connect(folder / PROGRESS)) as database, database:
            database.execute("CREATE TABLE done (key BLOB PRIMARY KEY, cells TEXT)")
            database.execute("INSERT INTO done VALUES (?, ?)", (bytes(32), json.dumps(cells)))
    status, rows, _ = batch(ROWS, "--reports")
    assert (status, [row["status"] for row in rows]) == (0, ["judged"] * 3)
    assert contents(folder / "earlier-1") == before


@pytest.mark.parametrize("name", ["results.csv", "reports/b.pdf", PROGRESS])
def test_a_file_in_the_way_stops_the_run_before_any_change(batch, calls, here, name):
    batch(ROWS, "--reports")
    (here / "out" / name).write_text("my own work")
    before = contents(here / "out")
    status, _, err = batch(ROWS, "--reports")
    assert (status, contents(here / "out")) == (2, before)
    assert name in err


def test_input_is_never_overwritten(batch, calls, here):
    assert batch(ROWS, out=".", name="results.csv")[0] == 2
    assert (here / "results.csv").read_text().endswith(ROWS[-1])
    batch(ROWS, "--reports")
    before = contents(here / "out"), contents(here / "known")
    assert "files of case a" in batch(["a,out/reports/a.pdf,known/ada"])[2]
    assert "files of case a" in batch(ROWS, out="known/ada")[2]
    assert (contents(here / "out"), contents(here / "known")) == before


def test_a_folder_that_cannot_be_used_is_refused(batch, calls, here):
    assert "cannot be written" in batch(ROWS, out="scans/1.png")[2]
    with progress_in(here):
        assert "another batch" in batch(ROWS, out=".")[2]
    assert calls == []
