import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from paraph.samples import DEMO_NAMES, demo_set
from tests.dashboard.browsing import PATIENCE, listens, until, visits
from tests.dashboard.visits import visit

FAKE_CAMERA = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


@pytest.fixture(scope="session")
def demo():
    return demo_set(DEMO_NAMES[0])


@pytest.fixture
def app():
    return visit()


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FAKE_CAMERA)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    folder, (line, far_end) = tmp_path_factory.mktemp("elsewhere"), multiprocessing.Pipe()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    with (folder / "log").open("w") as log:
        command = [sys.executable, "-B", Path(__file__).with_name("server.py"), str(address[1]), str(far_end.fileno())]
        home = os.environ | dict.fromkeys(("HOME", "TMPDIR"), str(folder))
        process = subprocess.Popen(command, cwd=folder, env=home, stdout=log, stderr=log, pass_fds=[far_end.fileno()])
    far_end.close()
    try:
        until(lambda: process.poll() is not None or ("starting" in (folder / "log").read_text() and listens(address)))
        assert process.poll() is None, (folder / "log").read_text()
        yield SimpleNamespace(
            host=f"127.0.0.1:{address[1]}", log=folder / "log", holds=lambda name: line.send(name) or line.recv()
        )
    finally:
        process.terminate()
        process.wait()


@pytest.fixture
def arrive(browser, server):
    with visits(browser, server) as visitor:
        yield visitor


@pytest.fixture
def page(browser, server):
    with visits(browser, server) as visitor:
        yield visitor()
