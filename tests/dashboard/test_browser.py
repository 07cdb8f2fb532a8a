"""The real server and a real Chromium, both on loopback."""

import io
import os
import shutil
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import paraph
from paraph.report import numbers, wording
from paraph.samples import DEMO_NAMES, Sample, demo_set
from tests.dashboard.documents import SIZE, cell, saved, sheet

PATIENCE = 60  # seconds; reached only by a failure
FAKE_CAMERA = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]

# The hook sees even a temporary file that never has a name.
SERVER = """
import os, sys
from paraph.dashboard.launch import serve

def report_writes(event, args):
    if event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR) and args[0] != os.devnull:
        print("opened for writing:", args[0], flush=True)

sys.addaudithook(report_writes)
sys.exit(serve("127.0.0.1", int(sys.argv[1])))
"""

# Records each pairing of a questioned file and a sum of evidence that is ever on the page.
WATCH = """() => {
  window.pairs = new Set();
  const text = selector => document.querySelector(selector)?.textContent;
  const look = () => window.pairs.add(`${text(".st-key-file-questioned figcaption")} ${text("tfoot td:last-child")}`);
  new MutationObserver(look).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""

# Records each combination of a file's name, the label of its first box and a sum of evidence that is ever on show.
WATCH_BOXES = """() => {
  window.seen = new Set();
  const text = selector => document.querySelector(selector)?.textContent;
  const look = () => window.seen.add([
    text(".p-file"), text("[class*=st-key-drawing-] .annotation"), text("tfoot td:last-child"),
  ].join());
  new MutationObserver(look).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FAKE_CAMERA)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    with (folder / "log").open("w") as log:
        command = [sys.executable, "-B", "-c", SERVER, str(address[1])]
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE
        while not ("starting" in (folder / "log").read_text() and listens(address)):
            assert process.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
            time.sleep(0.1)
        yield SimpleNamespace(url=f"http://127.0.0.1:{address[1]}", log=folder / "log")
    finally:
        process.terminate()
        process.wait()


@pytest.fixture
def page(browser, server):
    """Fails any test in which the page crashes or asks another host for something. Such a request is never sent."""
    foreign, crashes = [], []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.route(
            lambda url: not url.startswith(server.url), lambda route: foreign.append(route.request.url) or route.abort()
        )
        page = context.new_page()
        page.on("pageerror", lambda error: crashes.append(error.message))
        page.goto(server.url)
        expect(page.locator("input[type=file]")).to_have_count(2)
        yield page
    assert (foreign, crashes) == ([], [])


def listens(address):
    with socket.socket() as client:
        return client.connect_ex(address) == 0


def drop(page, zone, *files):
    uploads = [{"name": file.name, "mimeType": "image/png", "buffer": file.data} for file in files]
    page.locator(f"[class*=st-key-{zone}-] input[type=file]").set_input_files(uploads)


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the PDF report").click()
    with pypdfium2.PdfDocument(started.value.path()) as document:
        return " ".join(word for each in document for word in each.get_textpage().get_text_range().split())


def test_uploads_give_a_verdict_and_a_pdf_with_the_same_figures(page, server):
    demo, bitmap = demo_set(DEMO_NAMES[0]), io.BytesIO()
    scan = Image.open(demo.genuine[0].open())
    scan.resize((2 * scan.width, 2 * scan.height)).save(bitmap, "BMP")
    questioned = Sample("private ![x](y) a<b.bmp", bitmap.getvalue())
    assert len(questioned.data) > 2**20  # large enough for the web server to want a temporary file
    result = paraph.enroll([each.open() for each in demo.references]).verify(questioned.open())
    log = server.log.read_text()

    drop(page, "references", *demo.references)
    drop(page, "questioned", questioned)
    expect(page.locator(".p-headline")).to_have_text(wording.headline(result))
    expect(page.locator(".p-ratio b")).to_have_text(numbers.ratio(result.log10_lr))
    expect(page.locator(".st-key-file-questioned figcaption")).to_have_text(questioned.name)
    expect(page.locator("[data-testid=stDataFrame] tbody tr").first).to_be_attached()

    pdf = download(page)
    assert questioned.name in pdf
    assert page.locator(".p-headline").inner_text() in pdf
    assert "Likelihood ratio {} (log10 {})".format(*page.locator(".p-ratio > *").all_inner_texts()) in pdf
    parts = page.locator(".p-parts :is(tbody, tfoot) tr").all_inner_texts()
    assert len(parts) == len(result.evidence) + 1
    assert all(" ".join(part.split()) in pdf for part in parts)
    cells = page.locator("[data-testid=stDataFrame] tbody tr").first.locator("td").all_text_contents()
    *_, name, outcome, value, interval, mean, spread, deviation, references = cells
    assert " ".join((name, *references.split(), mean, spread, interval, value, deviation, outcome)) in pdf

    overlay = page.get_by_alt_text("Features of the questioned signature")
    every_feature = overlay.get_attribute("src")
    page.locator("[data-testid=stDataFrame]").click(position={"x": 18, "y": 53})  # the first row's tick box
    expect(overlay).not_to_have_attribute("src", every_feature)

    page.get_by_role("link", name="Error model").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    page.get_by_role("link", name="Check a signature").click()
    expect(page.locator(".p-headline")).to_have_text(wording.headline(result))
    assert server.log.read_text() == log  # no file written, and not a word logged


def test_a_new_file_is_never_shown_with_the_old_verdict(page):
    demo = demo_set(DEMO_NAMES[0])
    page.get_by_role("button", name=demo.name).click()
    expect(page.locator(".p-verdict")).to_be_in_viewport()
    total = page.locator("tfoot td:last-child")
    old = total.inner_text()
    page.evaluate(WATCH)
    page.get_by_text("Imitation 1").click()
    expect(page.locator(".st-key-file-questioned figcaption")).to_have_text("imitation-1.png")
    expect(total).not_to_have_text(old)
    assert f"imitation-1.png {old}" not in page.evaluate("[...window.pairs]")
    pdf = download(page)
    assert "Questioned: imitation-1.png" in pdf
    assert "synthetic" in pdf


def test_a_bad_file_gets_a_plain_message_in_which_its_name_stays_text(page):
    drop(page, "questioned", Sample("<img src=x> **![x](y)**.png", b"no picture"))
    expect(page.locator(".p-problem")).to_contain_text("<img src=x> **![x](y)**.png: is not an image")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".p-problem")).to_have_count(0)


def test_a_box_is_drawn_or_picked_by_keyboard_and_a_picture_is_taken(page, server):
    demo, log = demo_set(DEMO_NAMES[0]), server.log.read_text()
    drop(page, "references", *demo.references[:2])
    drop(page, "questioned", saved("deed.tif", sheet(*demo.genuine[:2])))
    expect(page.locator(".p-verdict")).to_contain_text("Choose the one in doubt")

    plot = page.locator("[class*=st-key-drawing-] .nsewdrag")
    plot.scroll_into_view_if_needed()
    area, (x, y, width, height) = plot.bounding_box(), cell(1)
    scale = area["width"] / SIZE[0]
    page.mouse.move(area["x"] + scale * (x + width), area["y"] + scale * (y + height))  # from the far corner
    page.mouse.down()
    page.mouse.move(area["x"] + scale * x, area["y"] + scale * y, steps=4)
    page.mouse.up()
    expect(page.get_by_text("The verdict is about box 2")).to_be_visible()
    expect(page.get_by_role("button", name="Undo my changes")).to_be_visible()

    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.get_by_role("radio", name="2", exact=True).press("ArrowLeft")
    expect(page.get_by_text("The verdict is about box 1")).to_be_visible()
    expect(page.get_by_role("radio", name="1", exact=True)).to_be_focused()
    expect(page.locator(".annotation").first).to_have_text("1: judged")

    page.evaluate(WATCH_BOXES)
    drop(page, "questioned", saved("will.tif", sheet(*demo.genuine[1:])))
    expect(page.locator(".p-verdict")).to_contain_text("will.tif")
    assert {each for each in page.evaluate("[...window.seen]") if "will" in each} <= {"will.tif,,", "will.tif,1,"}

    page.locator(".st-key-use-camera-questioned button").click()
    page.wait_for_function("document.querySelector('video')?.readyState === 4")
    assert page.evaluate("document.querySelector('video').videoHeight") == 1080
    page.get_by_role("button", name="Take Photo").click()
    expect(page.locator(".st-key-file-questioned")).to_contain_text("questioned-photo-1.jpg")
    expect(page.locator("video")).to_have_count(0)
    assert server.log.read_text() == log
