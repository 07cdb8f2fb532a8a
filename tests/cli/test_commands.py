import json

import numpy as np
import pytest
from PIL import Image

from paraph import Signer
from paraph.cli import main
from paraph.model import SHIPPED
from paraph.samples.writers import random_writer


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for seed in (3, 4):
        writer = random_writer(seed)
        for kind, draw, count in (("genuine", writer.genuine, 6), ("forged", writer.imitation, 2)):
            (folder / str(seed) / kind).mkdir(parents=True)
            for i in range(count):
                Image.fromarray(draw(i)).save(folder / str(seed) / kind / f"{i}.png")
    (folder / "3/genuine/.DS_Store").write_bytes(b"\0")
    (folder / "4/forged/broken.png").write_bytes(b"not a picture")
    Image.fromarray(random_writer(3).genuine(20)).save(folder / "questioned.png")
    return folder


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


def test_verify_prints_one_object_a_line_in_argument_order(run, corpus):
    questioned = [corpus / "3/forged/1.png", corpus / "questioned.png"]
    status, out, _ = run("verify", *questioned, "--references", corpus / "3/genuine", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [(line["questioned"], line["verdict"]) for line in lines] == [
        ("1.png", "no_match"),
        ("questioned.png", "match"),
    ]
    assert lines[1]["notes"] == []


@pytest.mark.parametrize(("count", "names"), [(1, ["out.pdf"]), (2, ["out-1.pdf", "out-2.pdf"])])
def test_verify_writes_a_report_for_each_questioned_file(run, corpus, tmp_path, count, names):
    questioned = [corpus / "questioned.png"] * count
    status, out, _ = run("verify", *questioned, "--references", corpus / "3/genuine", "--report", tmp_path / "out.pdf")
    assert (status, out.splitlines()[0]) == (0, "questioned.png: match")
    assert {path.name: path.read_bytes()[:5] for path in tmp_path.iterdir()} == dict.fromkeys(names, b"%PDF-")


def test_a_file_with_the_report_s_name_is_kept(run, corpus, tmp_path):
    for name in ("out.pdf", "out.earlier-1.pdf"):
        (tmp_path / name).write_text(name)
    _, _, err = run(
        "verify", corpus / "questioned.png", "--references", corpus / "3/genuine", "--report", tmp_path / "out.pdf"
    )
    files = {path.name: path.read_bytes()[:5] for path in tmp_path.iterdir()}
    assert files == {"out.pdf": b"%PDF-", "out.earlier-1.pdf": b"out.e", "out.earlier-2.pdf": b"out.p"}
    assert "kept as out.earlier-2.pdf" in err


def test_a_fault_in_one_check_does_not_stop_the_next(run, corpus, monkeypatch):
    verify = Signer.verify
    monkeypatch.setattr(
        Signer, "verify", lambda self, path, **how: verify(self, path, **how) if path.exists() else 1 / 0
    )
    status, out, err = run("verify", "fault.png", corpus / "questioned.png", "--references", corpus / "3/genuine")
    assert (status, out.splitlines()[0]) == (2, "questioned.png: match")
    assert "fault.png: failed unexpectedly" in err


def test_a_second_style_needs_the_flag(run, corpus):
    references = [*sorted(corpus.glob("3/genuine/*.png")), *sorted(corpus.glob("4/genuine/*.png"))[:3]]
    command = ["verify", corpus / "4/genuine/5.png", "--references", *references]
    unconfirmed, confirmed = run(*command)[1], run(*command, "--same-person")[1]
    assert all(words in unconfirmed for words in ("5.png: inconclusive", "Status: unconfirmed_style", "--same-person"))
    assert all(words in confirmed for words in ("5.png: match", "Status: judged", f"Model: {SHIPPED.hash}"))


def test_a_report_never_overwrites_an_input(run, corpus):
    questioned = corpus / "questioned.png"
    before = questioned.read_bytes()
    status, _, err = run("verify", questioned, "--references", corpus / "3/genuine", "--report", questioned)
    assert (status, questioned.read_bytes()) == (2, before)
    assert "another name" in err


@pytest.mark.parametrize(
    ("name", "cause"),
    [("text.png", "not an image"), ("half.png", "cut off"), ("white.png", "blank"), ("absent.png", "cannot be opened")],
)
def test_a_bad_file_is_named_and_the_others_are_still_checked(run, corpus, tmp_path, name, cause):
    good = corpus / "questioned.png"
    (tmp_path / "text.png").write_text("Dear Sir")
    (tmp_path / "half.png").write_bytes(good.read_bytes()[:20000])
    Image.fromarray(np.full((300, 500), 250, np.uint8)).save(tmp_path / "white.png")
    status, out, err = run("verify", tmp_path / name, good, "--references", corpus / "3/genuine", "--json")
    refused, checked = map(json.loads, out.splitlines())
    assert (status, checked["verdict"]) == (2, "match")
    assert name in err
    assert cause in err
    assert refused["error"] in err


def test_an_empty_folder_of_references_is_refused(run, corpus, tmp_path):
    status, out, err = run("verify", corpus / "questioned.png", "--references", tmp_path)
    assert (status, out) == (2, "")
    assert "no references" in err


def test_evaluate_is_repeatable_and_never_accepts_a_refused_file(run, corpus):
    status, out, err = run("evaluate", corpus, "--references", 3, "--json")
    summary = json.loads(out)
    assert (status, summary["checks"]) == (0, {"genuine": 6, "skilled": 5, "other": summary["checks"]["other"]})
    skilled = summary["verdicts"]["skilled"]
    assert skilled["match"] == 0
    assert 0.2 <= skilled["inconclusive"] < skilled["no_match"]
    assert summary["verdicts"]["other"]["no_match"] == 1
    assert (summary["skilled"]["far"], summary["skilled"]["frr"], summary["skilled"]["aer"]) == (0, 0, 0)
    assert "2/2" in err
    assert "4/forged/broken.png: is not an image" in err
    assert summary["skilled"]["eer"] == 0
    assert run("evaluate", corpus, "--references", 3, "--json")[1] == out


def test_evaluate_prints_tables(run, corpus):
    status, out, _ = run("evaluate", corpus, "--references", 3, "--signers", 3, "--method", "statistical")
    assert status == 0
    assert all(word in out for word in ("EER", "per signer", "Cllr", "skilled forgeries", "inconclusive"))


@pytest.mark.parametrize(
    ("folder", "options", "cause"),
    [("3/genuine", [2], "not a corpus"), (".", [6], "Draw fewer"), (".", [2, "--signers", "9"], "no signer 9")],
)
def test_evaluate_refuses_with_the_cause(run, corpus, folder, options, cause):
    status, _, err = run("evaluate", corpus / folder, "--references", *options)
    assert status == 2
    assert cause in err
