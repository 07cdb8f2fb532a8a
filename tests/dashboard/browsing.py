"""The page as a real browser sees it."""

import re
import socket
import time
from contextlib import contextmanager

import pypdfium2
from playwright.sync_api import expect

PATIENCE = 180  # seconds; reached only by a failure


@contextmanager
def visits(browser, server):
    """Makes visitors. Fails any test in which the page crashes or asks another host; that request is never sent."""
    foreign, crashes = [], []
    own = re.compile(rf"(blob:)?(http|ws)://{re.escape(server.host)}/")

    def visitor():
        context = browser.new_context()
        context.set_default_timeout(PATIENCE * 1000)
        context.route(lambda url: not own.match(url), lambda route: foreign.append(route.request.url) or route.abort())
        page = context.new_page()
        page.on("websocket", lambda line: own.match(line.url) or foreign.append(line.url))
        page.on("pageerror", lambda error: crashes.append(error.message))
        page.goto(f"http://{server.host}")
        expect(page.locator("input[type=file]")).to_have_count(2)
        return settled(page)

    visitor.foreign = foreign
    yield visitor
    for context in browser.contexts:
        context.close()
    assert (foreign, crashes) == ([], [])


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.3)


def listens(address):
    with socket.socket() as client:
        return client.connect_ex(address) == 0


def settled(page):
    expect(page.locator("[data-test-script-state=notRunning]:not(:has(.p-progress))")).to_be_attached()
    return page


def drop(page, zone, *files):
    """Returns once the server has taken them, and has put an empty drop zone in place of this one."""
    uploads = [{"name": file.name, "mimeType": "image/png", "buffer": file.data} for file in files]
    field = page.locator(f"[class*=st-key-{zone}-] input[type=file]").element_handle()
    field.set_input_files(uploads)
    page.wait_for_function("field => !field.isConnected", arg=field)


def button(page, name):
    return page.get_by_role("button", name=name)


def fetch(page, label):
    with page.expect_download() as started:
        button(page, label).click()
    assert started.value.url.startswith("blob:")  # it has no address on the server
    return started.value.path().read_bytes()


def download(page):
    with pypdfium2.PdfDocument(fetch(page, "Download the PDF report")) as document:
        return " ".join(word for each in document for word in each.get_textpage().get_text_range().split())
