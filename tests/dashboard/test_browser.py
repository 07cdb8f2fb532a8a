"""One real server and one real Chromium, both on loopback."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

import paraph
from paraph.report import numbers, wording
from paraph.samples import DEMO_NAMES, Sample, demo_set
from tests.dashboard.browsing import button, download, drop, settled, until
from tests.dashboard.documents import SIZE, cell, saved, sheet

CARDS = "[class*=st-key-file-] figcaption"

# Records each pairing of a number of files and a ratio that is ever on the page, and any ratio beside progress.
WATCH = f"""() => {{
  window.seen = new Set();
  const ratio = () => document.querySelector(".p-ratio b")?.textContent;
  const look = () => window.seen
    .add(`${{document.querySelectorAll("{CARDS}").length}} files, ${{ratio()}}`)
    .add(document.querySelector(".p-progress") && `progress, ${{ratio()}}`);
  new MutationObserver(look).observe(document.body, {{subtree: true, childList: true, characterData: true}});
}}"""


def test_uploads_give_a_verdict_and_a_pdf_with_the_same_figures(page, demo):
    questioned = Sample("![x](y) a<b.png", demo.genuine[0].data)
    result = paraph.enroll([each.open() for each in demo.references[:3]]).verify(questioned.open())
    drop(page, "references", *demo.references[:3])
    drop(page, "questioned", questioned)
    expect(page.locator(".p-headline")).to_have_text(wording.headline(result))
    expect(page.locator(".p-ratio b")).to_have_text(numbers.ratio(result.log10_lr))
    expect(page.locator(CARDS).last).to_have_text(questioned.name)

    settled(page).get_by_text("Feature by feature").click()
    picture = page.get_by_alt_text("The chosen feature on the questioned signature")
    whole = picture.get_attribute("src")
    first_row = page.locator("[data-testid=stDataFrame] tbody tr").first
    expect(first_row).to_be_attached()
    *_, outcome, value, interval, mean, spread, deviation, references = first_row.locator("td").all_text_contents()
    settled(page).get_by_test_id("stDataFrame").click(position={"x": 60, "y": 53})
    page.keyboard.press("Control+ArrowDown")
    expect(picture).not_to_have_attribute("src", whole)

    button(page, "Add case details").click()
    page.get_by_label("Case reference").fill("<b>Ωμέγα 7")  # and straight on to the download
    pdf = download(page)
    assert all(words in pdf for words in (questioned.name, "<b>Ωμέγα 7", wording.headline(result)))
    assert numbers.ratio(result.log10_lr) in pdf
    assert " ".join((*references.split(), mean, spread, interval, value, deviation, outcome)) in pdf


def test_an_example_shows_progress_and_a_change_never_leaves_its_verdict_on_show(page):
    button(page, "See an example").click()
    expect(page.locator(".p-verdict")).to_be_in_viewport()
    old = settled(page).locator(".p-ratio b").inner_text()
    assert "synthetic" in download(page)
    page.evaluate(WATCH)
    button(settled(page), "More examples").click()
    page.get_by_role("menuitem", name="The will").click()
    expect(page.locator(".p-verdict")).to_contain_text("will.png")
    seen = page.evaluate("[...window.seen]")
    assert [each for each in seen if each and "progress" in each] == ["progress, undefined"]
    assert [each for each in seen if each and each.endswith(old)] in ([], [f"6 files, {old}"])


def test_a_bad_file_gets_a_plain_message_in_which_its_name_stays_text(page):
    drop(page, "questioned", Sample("<img src=x> **![x](y)**.png", b"no picture"))
    expect(page.locator(".p-problem")).to_contain_text("<img src=x> **![x](y)**.png: is not an image")
    button(page, "Remove").press("Enter")
    expect(page.locator(".p-problem")).to_have_count(0)


def test_a_signature_is_cropped_by_mouse_and_by_keyboard(page, demo):
    drop(page, "references", *demo.references[:2])
    drop(page, "questioned", saved("deed.tif", sheet(*demo.genuine[:2])))
    expect(page.locator(".p-verdict")).to_contain_text("Choose the one in doubt")
    expect(page.locator(".st-key-cropper")).to_be_focused()
    labels = page.locator(".st-key-cropper .annotation")
    expect(labels).to_have_text(["1", "2"])

    plot = page.locator(".st-key-cropper .nsewdrag")
    plot.hover()
    area, (x, y, width, height) = plot.bounding_box(), cell(1)
    scale = area["width"] / SIZE[0]
    page.mouse.move(area["x"] + scale * (x + width), area["y"] + scale * (y + height))  # from the far corner
    page.mouse.down()
    page.mouse.move(area["x"] + scale * x, area["y"] + scale * y, steps=4)
    page.mouse.up()
    expect(labels).to_have_text(["1", "2: used"])
    expect(page.locator(".p-ratio")).to_be_attached()

    settled(page).get_by_role("radio", name="2", exact=True).press("ArrowLeft")
    expect(labels).to_have_text(["1: used", "2"])
    expect(page.locator(".p-ratio")).to_be_attached()
    expect(settled(page).get_by_role("radio", name="1", exact=True)).to_be_focused()

    card = page.get_by_alt_text("The signature found in deed.tif")
    whole = card.get_attribute("src")
    page.locator("summary", has_text="Or set the box with sliders").press("Enter")
    page.get_by_role("slider").nth(1).press("PageDown")  # the right edge, by a tenth of the page
    button(page, "Use this box").press("Enter")
    expect(card).not_to_have_attribute("src", whole)
    expect(page.locator(".p-ratio")).to_be_attached()


def test_no_upload_touches_the_disk_or_a_log(page, server, demo):
    bitmap, document = io.BytesIO(), io.BytesIO()
    scan = Image.open(demo.genuine[0].open())
    scan.resize((2 * scan.width, 2 * scan.height)).save(bitmap, "BMP")
    assert bitmap.tell() > 2**20  # large enough for the web server to want a temporary file
    Image.open(demo.references[0].open()).save(document, "PDF", resolution=200)
    log = server.log.read_text()

    drop(page, "references", Sample("letter.pdf", document.getvalue()), Sample("cut.png", demo.genuine[1].data[:900]))
    drop(page, "questioned", Sample("deed.bmp", bitmap.getvalue()))
    assert "deed.bmp" in download(page)
    settled(page).locator(".st-key-use-camera-questioned button").click()
    page.wait_for_function("document.querySelector('video')?.readyState === 4")
    assert page.evaluate("document.querySelector('video').videoHeight") == 1080
    button(page, "Take Photo").click()
    expect(page.locator(".p-summary").last).to_contain_text("questioned-photo-1.jpg")
    expect(settled(page).locator("video")).to_have_count(0)

    assert server.log.read_text() == log  # to which each write and each connection would be added
    assert [path.name for path in server.log.parent.rglob("*") if path.is_file()] == ["log"]


def test_no_visitor_sees_anothers_data_and_none_outlives_its_visit(arrive, server):
    visitors = {f"private-{index}.png": (arrive(), demo_set(DEMO_NAMES[index])) for index in range(2)}
    for name, (page, demo) in visitors.items():
        drop(page, "references", Sample("known.png", demo.references[0].data))  # the same name for other bytes
        drop(page, "questioned", Sample(name, demo.genuine[0].data))
    pictures = []
    for name, (page, demo) in visitors.items():
        result = paraph.enroll(demo.references[0].open()).verify(demo.genuine[0].open())
        expect(page.locator("tfoot td:last-child")).to_have_text(numbers.signed(result.score))
        assert set(re.findall(r"private-\d.png", settled(page).content())) == {name}
        pictures.append(set(page.locator(".p-figure img").evaluate_all("all => all.map(each => each.src)")))
        assert all(address.startswith("data:") for address in pictures[-1])  # so none can be fetched by another
        assert server.holds(name)
    assert not pictures[0] & pictures[1]

    (tidy, (stays, _)), (careless, (leaves, _)) = visitors.items()
    leaves.context.close()
    until(lambda: not server.holds(careless))
    assert server.holds(tidy)
    button(stays, "Delete everything").click()
    expect(stays.locator(".p-figure")).to_have_count(0)
    until(lambda: not server.holds(tidy))
    drop(settled(stays), "questioned", Sample("next.png", demo.genuine[1].data))
    expect(stays.locator(CARDS)).to_have_text(["next.png"])


def test_the_browser_asks_no_other_host_on_any_page(arrive):
    page = arrive()
    button(page, "See an example").click()
    expect(page.locator(".p-verdict")).to_be_in_viewport()
    verdict = page.locator(".p-verdict").inner_text()
    home, *others = settled(page).get_by_test_id("stTopNavLink").all()
    assert others
    for link in others:
        title = page.locator("h1").inner_text()
        link.click()
        expect(page.locator("h1")).not_to_have_text(title)
        settled(page)
    home.click()
    expect(page.locator(".p-verdict")).to_have_text(verdict, use_inner_text=True)
    assert arrive.foreign == []
