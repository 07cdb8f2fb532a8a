"""The package as a whole: its public names, its one-way imports, and its wheel."""

import ast
import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection
from importlib.util import resolve_name
from pathlib import Path

import pytest

import paraph
from paraph.samples import DEMO_NAMES, demo_set
from tests.evaluation.corpora import written

ROOT = Path(__file__).parents[1]
FOLDERS = {"engine": "paraph", "dashboard": "paraph.dashboard", "samples": "paraph.samples"}
# A module imports from its own layer and from earlier ones.
LAYERS = [
    {"errors", "model"},
    {"reading"},
    {"finding"},
    {"preprocessing"},
    {"strokes"},
    {"features"},
    {"matching"},
    {"classification"},
    {"modules"},
    {"check"},
    {"chain"},
    {"__init__", "inspection", "edits"},
    {"report"},
    {"evaluation"},
    {"samples", "batch"},
    {"service"},
    {"dashboard"},
    {"cli"},
]
OFFLINE = """
import sys

def refuse(event, args):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1"
    if looks_up or event in ("socket.connect", "socket.sendto"):
        with open("network.log", "a") as log:  # for a library that would swallow the error
            print(event, args, file=log)
        raise OSError("no network")

sys.addaudithook(refuse)
"""


@cache
def imports():
    """Each pair of a part of Paraph, such as "paraph.report", and a part or a library that it imports."""
    found = set()
    for folder, package in FOLDERS.items():
        for path in (ROOT / folder).rglob("*.py"):
            module = ".".join([package, *path.relative_to(ROOT / folder).with_suffix("").parts])
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Import):
                    found |= {(part_of(module), part_of(alias.name)) for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
                    found |= {(part_of(module), part_of(f"{source}.{alias.name}")) for alias in node.names}
    return found


def part_of(name):
    package, part, *_ = f"{name}.__init__".split(".")
    return f"paraph.{'__init__' if part in paraph.__all__ else part}" if package == "paraph" else package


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


def test_imports_go_one_way():
    rank = {f"paraph.{name}": number for number, layer in enumerate(LAYERS) for name in layer}
    upwards = {(user, used) for user, used in imports() if used.startswith("paraph.") and rank[used] > rank[user]}
    assert upwards == {("paraph.check", "paraph.report")}  # inside Result.to_pdf


def test_only_the_page_imports_its_libraries_and_nothing_imports_the_training():
    assert {user for user, used in imports() if used in ("streamlit", "plotly")} == {"paraph.dashboard"}
    assert not {used for _, used in imports()} & {"torch", "sklearn", "matplotlib", "training", "benchmarks", "engine"}


def test_the_training_imports_no_benchmark():
    trees = (ast.parse(path.read_text()) for path in (ROOT / "training").rglob("*.py"))
    sources = {node.module or "" for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert "paraph.model" in sources
    assert not [source for source in sources if source.startswith("benchmarks")]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The scripts folder of an environment outside the checkout, with the wheel and no network.

    Beside the environment, in "from-git", is what a git URL installs.
    """
    if not shutil.which("uv"):
        pytest.skip("uv is not on PATH")
    folder = tmp_path_factory.mktemp("wheel")
    source = folder / "source"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
        subprocess.run([*git, *arguments], check=True)
    subprocess.run(["uv", "build", "-q", "--wheel", "-o", folder, source], check=True)
    subprocess.run(["uv", "venv", "-q", "--python", sys.executable, folder / "env"], check=True)
    install = ["uv", "pip", "install", "-q", "--python", folder / "env"]
    subprocess.run([*install, *folder.glob("*.whl")], check=True)
    subprocess.run([*install, "--no-deps", "--target", folder / "from-git", f"git+{source.as_uri()}"], check=True)
    shutil.rmtree(source)
    [site] = folder.glob("env/**/site-packages")
    (site / "offline.py").write_text(OFFLINE)
    (site / "offline.pth").write_text("import offline")
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin")


@pytest.fixture
def run(installed, tmp_path):
    """Runs an installed program beside a corpus of one signer, gives its output, and sees that it stayed offline."""
    demo = demo_set(DEMO_NAMES[0])
    files = {f"corpus/ada/genuine/{each.name}": each.data for each in demo.references}
    written(files | {"corpus/ada/forged/imitation": demo.imitations[0].data, "q": demo.genuine[0].data}, tmp_path)

    def run(program, *arguments):
        command, environment = [installed / program, *arguments], os.environ | {"PYTHONUTF8": "1"}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")

    yield run
    assert not (log := tmp_path / "network.log").exists(), log.read_text()


def test_the_environment_has_no_network(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.raises(subprocess.CalledProcessError):
        run("python", "-c", f"import socket; socket.create_connection({server.getsockname()})")
    (tmp_path / "network.log").unlink()


def test_a_git_url_installs_what_the_wheel_does(installed):
    """So whatever works from one works from the other."""

    def files(site):
        paths = [*site.glob("paraph/**/*"), *site.glob("paraph-*/METADATA"), *site.glob("paraph-*/entry_points.txt")]
        own = [path for path in paths if path.is_file() and "__pycache__" not in path.parts]
        return {path.relative_to(site): hash(path.read_bytes()) for path in own}

    [site] = installed.parent.glob("**/site-packages")
    assert files(installed.parents[1] / "from-git") == files(site) != {}


def test_the_wheel_holds_every_file_and_small_weights(installed):
    [package] = installed.parent.glob("**/site-packages/paraph")
    for folder, place in (("engine", package), ("dashboard", package / "dashboard"), ("samples", package / "samples")):
        files = [path for path in (ROOT / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts]
        assert [path for path in files if not (place / path.relative_to(ROOT / folder)).exists()] == []
    assert 0 < sum(path.stat().st_size for path in package.rglob("*.onnx")) <= 12e6


def test_the_wheel_verifies_and_reports(run, tmp_path):
    printed = run("paraph", "verify", "q", "--references", "corpus/ada/genuine", "--report", "out.pdf")
    assert printed.startswith("q: match")
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_the_wheel_evaluates(run):
    printed = run("paraph", "evaluate", "corpus", "--references", "4", "--method", "neural", "--json", "--jobs", "1")
    assert json.loads(printed)["skilled"]["eer"] < 0.5


def test_the_wheel_checks_a_batch_on_workers(run, tmp_path):
    (tmp_path / "cases.csv").write_text("questioned,references\nq,corpus/ada/genuine")
    run("paraph", "batch", "cases.csv", "--out", "out", "--jobs", "2")
    [row] = csv.DictReader((tmp_path / "out/results.csv").read_text("utf-8-sig").splitlines())
    assert row["verdict"] == "match"


def test_the_wheel_serves(installed, run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([installed / "paraph", "--port", str(port)], cwd=tmp_path) as server:
        status, deadline = None, time.monotonic() + 120
        try:
            while not status and server.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
                with suppress(ConnectionError), closing(HTTPConnection("127.0.0.1", port, timeout=120)) as visitor:
                    visitor.request("GET", "/")
                    status = visitor.getresponse().status
        finally:
            server.kill()
    assert status == 200


def test_the_wheel_shows_the_page_with_its_demo_sets(installed, run):
    visit = """
from streamlit.testing.v1 import AppTest
from paraph.dashboard.launch import APP
page = AppTest.from_file(APP, default_timeout=120).run().button(key="example").click().run()
print(APP, *(each.proto.body for each in page.get("html")))
"""
    printed = run("python", "-c", visit)
    assert printed.startswith(str(installed.parent))
    assert "The questioned signature matches the references." in printed
