import os
import re
from contextlib import chdir
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

import paraph
from paraph.classification.properties import MEASURED_Q
from paraph.features.extract import FEATURES
from paraph.matching.consensus import MATCHERS
from paraph.model import SHIPPED
from paraph.samples.writers import random_writer

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "training/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples_in(page):
    return re.findall(r"```(?:python|pycon|py)\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.fixture(scope="module")
def run_example(tmp_path_factory):
    """Runs a page's examples, once, among the files that the manual speaks of. Gives the names that they define."""
    folder, writer = tmp_path_factory.mktemp("manual"), random_writer(3)
    for number, name in enumerate(("a.png", "b.jpg", "sheet.pdf", "questioned.jpg", "contract.pdf")):
        Image.fromarray(writer.genuine(number)).save(folder / name, resolution=300)
    signature = Image.fromarray(writer.genuine(5)).convert("RGB").resize((400, 200))
    cheque = Image.new("RGB", (2000, 800), signature.getpixel((0, 0)))
    cheque.paste(signature, (1500, 400))
    cheque.save(folder / "cheque.jpg")

    @cache
    def run_example(page):
        with chdir(folder):
            exec("\n".join(examples_in(ROOT / "docs" / page)), names := {"paraph": paraph})
        return names

    return run_example


@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.name)
def test_every_example_runs(run_example, page):
    assert run_example(os.path.relpath(page, ROOT / "docs")).keys() > {"paraph", "__builtins__"}


def test_the_example_of_an_evaluation_measures(run_example):
    names = run_example("evaluate.md")
    assert names["signers"] == {"demo": names["summary"]}
    assert names["summary"].skilled.eer < 0.5


def test_the_example_of_ones_own_modules_runs(run_example):
    names = run_example("modules.md")
    genuine, imitation = names["genuine"], names["imitation"]
    assert genuine.score > imitation.score + 0.5
    assert [(row.property, row.q) for row in genuine.features if row.feature == "balance"] == [("upper share", 1.4)]
    assert genuine.to_dict()["modules"] == {
        "method": "share_passed",
        "steps": ["noise", "close_gaps"],
        "features": ["global", "loops", "strokes", "balance"],
        "matcher": "greedy",
    }
    assert genuine.to_pdf().startswith(b"%PDF")


def test_the_example_of_edits_runs(run_example):
    names = run_example("features.md")
    assert len(names["edited"].edits) == 3
    assert names["edited"].score != names["result"].score


def test_every_module_and_every_q_is_in_the_manual():
    modules, features = ((ROOT / "docs" / page).read_text() for page in ("modules.md", "features.md"))
    assert [name for name in (*FEATURES, *MATCHERS) if f"`{name}`" not in modules] == []
    for kind, measured in SHIPPED.table(MEASURED_Q).items():
        assert f"| {kind} | {', '.join(f'{name} {q:.2f}' for name, q in measured.items())} |" in features


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
