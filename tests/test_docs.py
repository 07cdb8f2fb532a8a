import json
import re
from pathlib import Path

import pytest

from paraph.classification.properties import MEASURED_Q
from paraph.features.extract import FEATURES
from paraph.matching.consensus import MATCHERS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "training/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_example(page):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    names = {}
    exec(example, names)
    return names


def test_the_library_example_runs():
    assert run_example("library.md")["report"].startswith(b"%PDF")


def test_the_example_of_ones_own_modules_runs():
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


def test_the_example_of_edits_runs():
    names = run_example("features.md")
    assert len(names["edited"].edits) == 3
    assert names["edited"].score != names["result"].score


def test_every_module_and_every_q_is_in_the_manual():
    modules, features = ((ROOT / "docs" / page).read_text() for page in ("modules.md", "features.md"))
    assert [name for name in (*FEATURES, *MATCHERS) if f"`{name}`" not in modules] == []
    for kind, measured in json.loads(MEASURED_Q.read_text()).items():
        assert f"| {kind} | {', '.join(f'{name} {q:.2f}' for name, q in measured.items())} |" in features


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
