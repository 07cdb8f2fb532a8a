import csv
import json

import pytest

from paraph.classification.methods import METHODS
from paraph.cli import main
from paraph.evaluation.experiments import EXPERIMENTS
from tests.evaluation.corpora import drawn, written, zipped


@pytest.fixture
def evaluate(tmp_path, capsys):
    (tmp_path / "corpus.zip").write_bytes(zipped(drawn()))

    def evaluate(*options):
        return main(["evaluate", str(tmp_path / "corpus.zip"), "--jobs", "1", *map(str, options)]), *capsys.readouterr()

    return evaluate


def test_a_zip_file_with_chosen_modules_each_signer_s_errors_and_a_csv(evaluate, tmp_path):
    modules = ["--method", "ellipsoid", "--features", "loops", "--steps", "crop"]
    status, out, err = evaluate("--references", 3, *modules, "--per-signer", "--json", "--csv", tmp_path / "out.csv")
    summary = json.loads(out)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (status, summary["method"], summary["features"], summary["steps"]) == (0, "ellipsoid", ["loops"], ["crop"])
    assert {name: own["checks"]["skilled"] for name, own in summary["per_signer"].items()} == {"3": 2, "4": 3}
    assert len(rows) == sum(summary["checks"].values())
    assert [row["file"] for row in rows if float(row["score"]) == 0] == ["4/forged/broken.png"]
    assert [row["file"] for row in rows if row["status"] == "refused"] == ["4/forged/broken.png"]
    assert err.count("4/forged/broken.png: is not an image") == len(summary["left_out"]) == 1


@pytest.mark.parametrize("packed", [True, False])
def test_any_letter_case_is_read_and_what_is_left_out_is_named(tmp_path, capsys, packed):
    files = {
        name.replace("3/genuine", "3/Genuine").replace("4/forged", "4/FORGERIES"): data
        for name, data in drawn().items()
    }
    picture = next(data for name, data in files.items() if name.startswith("3/Genuine"))
    files |= dict.fromkeys(["3/fakes/1.png", "few/genuine/1.png", "none/forged/1.png"], picture)
    corpus = tmp_path / "corpus"
    corpus.write_bytes(zipped(files)) if packed else written(files, corpus)
    assert main(["evaluate", str(corpus), "--references", "3", "--jobs", "1", "--json"]) == 0
    out, err = capsys.readouterr()
    summary = json.loads(out)
    assert (summary["signers"], summary["checks"]["skilled"]) == (2, 5)
    assert {line.split(":")[0] for line in summary["left_out"]} == {"3/fakes", "few", "none", "4/FORGERIES/broken.png"}
    assert all(line in err for line in summary["left_out"])


def test_a_corpus_of_which_nothing_can_be_read_gets_no_figures(evaluate, tmp_path):
    (tmp_path / "corpus.zip").write_bytes(zipped(dict.fromkeys(drawn(), b"text")))
    status, out, err = evaluate("--references", 3)
    assert (status, out) == (2, "")
    assert "Every check was refused" in err


def test_a_name_that_is_no_text_is_drawn_for_and_printed(tmp_path, capsys):
    written({f"\udce9{name}": data for name, data in drawn().items() if name.startswith("3/")}, tmp_path)
    assert main(["evaluate", str(tmp_path), "--references", "3", "--jobs", "1", "--per-signer"]) == 0
    assert r"| \udce93 " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["evaluate", "x" * 300, "--references", "2"], "cannot be opened"),
        (["verify", "a", "--references", "x" * 300], "cannot be opened"),
        (["verify", "a", "b", "--references", "c", "--report", "."], "is a folder"),
    ],
)
def test_an_unusable_path_is_refused(arguments, cause, capsys):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err


def test_every_experiment_runs_on_pictures_and_a_refused_file(evaluate):
    status, out, err = evaluate("--references", 3, "--signers", 4, "--json", "--experiment", *EXPERIMENTS)
    tables = {table["experiment"]: table["rows"] for table in map(json.loads, out.splitlines())}
    assert (status, list(tables)) == (0, list(EXPERIMENTS))
    assert [row["n"] for row in tables["prediction"]] == [2, 3]
    assert [row["Method"] for row in tables["classifiers"]] == list(METHODS)
    assert tables["baselines"][0]["FAR"] <= 2 / 3  # the third forgery is the refused file
    assert err.count("4/forged/broken.png: is not an image") == 1
    assert tables["quality"] == tables["normality"] == []  # four signatures are too few


def test_tables_are_markdown(evaluate):
    assert "| Signers | FAR" in evaluate("--references", 3, "--signers", 3, "--experiment", "baselines")[1]
    assert "\n| 3      | 0.0%" in evaluate("--references", 3, "--signers", 3, "--features", "global", "--per-signer")[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "how many references"),
        (["--references", 51], "limit is 50"),
        (["--references", 1, "--method", "neural"], "at least 2"),
        (["--references", 2, "--csv", "no/such/folder.csv"], "cannot be written"),
        (["--references", 2, "--csv", "corpus.zip"], "End it with .csv"),
        (["--experiment", "baselines", "--references", 1], "at least 2"),
        (["--experiment", "quality", "--per-signer"], "tables only"),
    ],
)
def test_refusals(evaluate, options, cause):
    status, _, err = evaluate(*options)
    assert status == 2
    assert cause in err
