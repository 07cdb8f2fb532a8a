"""The package as a whole: its public names, its one-way imports, and its wheel."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paraph
from paraph.samples import DEMO_NAMES, demo_set

ROOT = Path(__file__).parents[1]
STAGES = ["errors", "acquisition", "preprocessing", "features", "matching", "classification"]


def imports_of(path):
    """What a module imports: for Paraph's own modules, the name directly under the package."""
    depth = len(path.relative_to(ROOT / "engine").parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (("library", alias.name.split(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level in (0, depth):
            yield "own" if node.level else "library", (node.module or node.names[0].name).split(".")[0]


def test_the_public_names():
    assert set(paraph.__all__) == {
        "InputError",
        "Region",
        "Result",
        "Signer",
        "enroll",
        "find_signatures",
        "predicted_error",
    }


@pytest.mark.parametrize("stage", STAGES[1:])
def test_a_stage_imports_only_earlier_stages(stage):
    used = {name for path in (ROOT / "engine" / stage).glob("*.py") for kind, name in imports_of(path) if kind == "own"}
    assert used
    assert used <= set(STAGES[: STAGES.index(stage)])


def test_the_engine_imports_neither_the_page_nor_torch():
    used = {name for path in (ROOT / "engine").rglob("*.py") for kind, name in imports_of(path) if kind == "library"}
    assert "numpy" in used
    assert not used & {"streamlit", "plotly", "torch", "training", "benchmarks"}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The scripts folder of an empty environment, outside the checkout, into which the wheel was installed."""
    if not shutil.which("uv"):
        pytest.skip("uv is not on PATH")
    folder = tmp_path_factory.mktemp("wheel")
    for name in ("engine", "dashboard", "samples"):
        shutil.copytree(ROOT / name, folder / "source" / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder / "source")
    subprocess.run(["uv", "build", "-q", "--wheel", "-o", folder, folder / "source"], check=True)
    shutil.rmtree(folder / "source")
    subprocess.run(["uv", "venv", "-q", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--python", folder / "env", *folder.glob("*.whl")], check=True)
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin")


def test_the_wheel_holds_every_file_and_small_weights(installed):
    [package] = installed.parent.glob("**/site-packages/paraph")
    for folder, place in (("engine", package), ("dashboard", package / "dashboard"), ("samples", package / "samples")):
        files = [path for path in (ROOT / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts]
        assert [path for path in files if not (place / path.relative_to(ROOT / folder)).exists()] == []
    assert 0 < sum(path.stat().st_size for path in package.rglob("*.onnx")) <= 5e6


def test_the_wheel_verifies_and_reports(installed, tmp_path):
    demo = demo_set(DEMO_NAMES[0])
    for sample in (*demo.references, demo.genuine[0]):
        (tmp_path / sample.name).write_bytes(sample.data)
    references = [sample.name for sample in demo.references]
    command = [installed / "paraph", "verify", demo.genuine[0].name, "--references", *references, "--report", "out.pdf"]
    printed = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    assert printed.startswith(f"{demo.genuine[0].name}: match")
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_the_wheel_shows_the_page_with_its_demo_sets(installed, tmp_path):
    visit = """
from streamlit.testing.v1 import AppTest
from paraph.dashboard.launch import APP
page = AppTest.from_file(APP, default_timeout=120).run().button(key="example").click().run()
print(APP, *(each.proto.body for each in page.get("html")))
"""
    command = [installed / "python", "-X", "utf8", "-c", visit]
    printed = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, encoding="utf-8").stdout
    assert printed.startswith(str(installed.parent))
    assert "The questioned signature matches the references." in printed
