"""Signed documents of invented people and firms. Lengths are in pixels at 300 dpi, and all design is by eye."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from paraph.report.typeface import BOLD_FILE, REGULAR_FILE

from .paper import Paper, blank_paper
from .writers import Writer

Signing = Callable[[Paper], NDArray[np.uint8]]  # a blank patch of the document, to the same with writing on it
Box = tuple[int, int, int, int]  # left, top, right, bottom

CHARCOAL, GREY, GREEN = (45, 48, 55), (125, 128, 135), (25, 90, 80)


def specimen_sheet(name: str, signings: Sequence[Signing]) -> NDArray[np.uint8]:
    """A form with a box for each signature, two to a row."""
    corners = [(90 + 850 * (i % 2), 290 + 400 * (i // 2)) for i in range(len(signings))]
    boxes = [(x, y, x + 800, y + 350) for x, y in corners]
    form = Image.new("RGB", (1830, boxes[-1][3] + 90), "white")
    press = ImageDraw.Draw(form)
    _print(press, (90, 130), "Specimen signatures", 64, bold=True)
    _print(press, (90, 210), f"Account holder: {name}. Please sign once in each box.", 38)
    for box in boxes:
        press.rectangle(box, outline=GREY, width=3)
    inside = [(left + 25, top + 20, right - 25, bottom - 20) for left, top, right, bottom in boxes]
    return _filled_in(form, list(zip(inside, signings, strict=True)))


def receipt(name: str, signing: Signing) -> NDArray[np.uint8]:
    """A delivery note, signed above a line."""
    form = Image.new("RGB", (1300, 1250), "white")
    press = ImageDraw.Draw(form)
    _print(press, (100, 160), "Delivery note", 68, bold=True)
    _print(press, (100, 230), "Order 20417, received complete and undamaged", 36, GREY)
    press.line((100, 280, 1200, 280), CHARCOAL, 3)
    for row, (item, count) in enumerate([("Oak dining table", 1), ("Dining chair", 6), ("Floor lamp", 2)]):
        _print(press, (100, 365 + 75 * row), item, 42)
        _print(press, (1170, 365 + 75 * row), str(count), 42)
    press.line((100, 570, 1200, 570), GREY, 2)
    press.line((100, 1070, 960, 1070), CHARCOAL, 3)
    _print(press, (100, 1125), f"Received by {name}", 36)
    return _filled_in(form, [((110, 740, 950, 1090), signing)])


def cheque(holder: Writer, signing: Signing) -> NDArray[np.uint8]:
    """A cheque made out in the holder's hand, and signed by whoever `signing` is."""
    form = Image.new("RGB", (2100, 980), (236, 248, 242))
    press = ImageDraw.Draw(form)
    x = np.arange(0, form.width + 1, 6)
    press.rectangle((0, 0, form.width, 190), GREEN)
    for phase in np.linspace(0, 2 * np.pi, 14, endpoint=False):  # a guilloche, as security printers use
        y = 95 + 80 * np.sin(x / 130 + phase) * np.cos(x / 410)
        press.line(np.column_stack([x, y]).ravel().tolist(), (42, 110, 98), 2)
    _print(press, (90, 120), "Paraph Demonstration Bank", 70, (255, 255, 255), bold=True)
    _print(press, (1590, 115), "Specimen, of no value", 44, (255, 255, 255))
    for label, line in (("Pay", 370), ("The sum of", 560)):
        _print(press, (90, line), label, 40, GREEN)
        press.line((320, line, 1450, line), GREEN, 2)
    _print(press, (1580, 290), "Date   14 March", 44)
    press.rounded_rectangle((1580, 350, 2010, 470), 12, "white", GREEN, 3)
    _print(press, (1618, 432), "**900.00**", 64, bold=True)
    press.line((1170, 880, 2010, 880), GREEN, 2)
    _print(press, (1170, 930), holder.name.upper(), 34, GREEN)
    _print(press, (90, 930), "000142    00-00-00    00000000", 48)

    plain = replace(holder.style, flourish="none", rise=0, capitals=1)
    words = {(330, 235, 980, 395): "Karl Dunmarch", (330, 440, 1000, 585): "nine hundred"}
    entries = [(box, partial(replace(holder, name=text, style=plain).genuine, 0)) for box, text in words.items()]
    return _filled_in(form, [*entries, ((1180, 600, 2000, 900), signing)])


def photographed(page: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The page lying askew on a wooden table, lit by a lamp from one side."""
    width, height = 1600, 1600
    rng = np.random.default_rng(0)
    grain = cv2.resize(rng.standard_normal((220, 5), np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    table = (1 + 0.06 * grain[..., None]) * np.array([140, 98, 64], np.float32)

    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * page.shape[1::-1]
    lying = np.array([[235, 150], [1440, 215], [1450, 1470], [120, 1410]], np.float32)
    shadow = cv2.fillConvexPoly(np.zeros((height, width), np.float32), lying.astype(np.int32) + 12, 0.45)
    table *= 1 - cv2.blur(shadow, (31, 31))[..., None]
    view = cv2.getPerspectiveTransform(corners.astype(np.float32), lying)
    cover = cv2.warpPerspective(np.ones(page.shape[:2], np.float32), view, (width, height))[..., None]
    scene = table * (1 - cover) + cv2.warpPerspective(page, view, (width, height))

    down, across = np.ogrid[:height, :width]
    light = (1 - 0.14 * (across / width) ** 2 - 0.12 * (down / height) ** 2).astype(np.float32)
    return (scene * light[..., None] * np.array([1, 0.97, 0.92], np.float32)).clip(0, 255).astype(np.uint8)


def _print(
    press: ImageDraw.ImageDraw,
    start: tuple[int, int],
    text: str,
    size: int,
    colour: tuple[int, int, int] = CHARCOAL,
    *,
    bold: bool = False,
) -> None:
    """`start` is the left end of the baseline."""
    press.text(start, text, colour, ImageFont.truetype(BOLD_FILE if bold else REGULAR_FILE, size), anchor="ls")


def _filled_in(form: Image.Image, entries: Sequence[tuple[Box, Signing]]) -> NDArray[np.uint8]:
    """The form printed on paper, then written on."""
    paper = blank_paper(*form.size, np.random.default_rng(0))
    page = (paper.colour * np.asarray(form) / 255).astype(np.float32)
    for (left, top, right, bottom), signing in entries:
        patch = np.s_[top:bottom, left:right]
        page[patch] = signing(Paper(page[patch], paper.tooth[patch]))
    return page.round().clip(0, 255).astype(np.uint8)
