import csv
import shutil

import pytest
from PIL import Image

from paraph.batch import checks
from paraph.cli import main
from paraph.samples.writers import random_writer
from tests.batch.stand_ins import CALLS, enroll


@pytest.fixture(scope="session")
def drawn(tmp_path_factory):
    """Two signers, and in scans/ a signature by Ada (1), an imitation of it (2) and one by Bo (3)."""
    folder = tmp_path_factory.mktemp("drawn")
    ada, bo = random_writer(3), random_writer(4)
    pictures = {f"known/ada/{i}": ada.genuine(i) for i in range(4)} | {f"known/bo/{i}": bo.genuine(i) for i in range(2)}
    pictures |= {"scans/1": ada.genuine(20), "scans/2": ada.imitation(1), "scans/3": bo.genuine(20)}
    for name, pixels in pictures.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(folder / f"{name}.png", compress_level=1)
    return folder


@pytest.fixture
def here(drawn, tmp_path, monkeypatch):
    """A copy of those as the working directory."""
    monkeypatch.chdir(shutil.copytree(drawn, tmp_path / "here"))
    return tmp_path / "here"


@pytest.fixture
def batch(here, capsys):
    """Runs the command on these rows. Gives its status, the rows of results.csv (None without one), and stderr."""

    def batch(rows, *options, out="out", name="cases.csv"):
        (here / name).write_text("\n".join(["id,questioned,references", *rows]), encoding="utf-8")
        where = [] if {"--jobs", "--scheduler"} & set(options) else ["--jobs", "1"]
        status = main(["batch", name, "--out", out, *where, *options])
        if not (here / out / "results.csv").is_file():
            return status, None, capsys.readouterr().err
        with (here / out / "results.csv").open(encoding="utf-8-sig", newline="") as file:
            return status, list(csv.DictReader(file)), capsys.readouterr().err

    return batch


@pytest.fixture
def calls(monkeypatch):
    """Stands in for the chain, for tests of the bookkeeping. Lists the signers enrolled and the files checked."""
    CALLS.clear()
    monkeypatch.setattr(checks, "enroll", enroll)
    return CALLS
