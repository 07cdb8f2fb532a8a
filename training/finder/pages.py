"""Pages for the detector to learn from, composed at random. Nothing is drawn until a tile is cut from one.

All odds and ranges are by judgement.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from paraph.finding.boxes import Box

from . import inks
from .stock import PAGE, Sheet, Stock, pick


@dataclass(frozen=True, eq=False)
class Writing:
    box: np.ndarray  # x, y, width and height on the page
    is_signature: bool
    ink: np.ndarray | None = None  # None where it is in the page's pixels already
    depth: float = 1.0  # its darkness, against that of the page's other ink


@dataclass(frozen=True, eq=False)
class Page:
    pixels: np.ndarray  # grey
    writings: list[Writing] = field(default_factory=list)
    has_notes: bool = False  # whether there may be handwriting that is not among the writings
    overlays: list[Writing] = field(default_factory=list)  # stamps and logos, which are drawn but are not handwriting
    focus: Box | None = None  # where to look, in place of a signature


def letter(stock: Stock, rng: Generator) -> Page:
    sheet = pick(stock.letters, rng)
    if not sheet.signatures:  # two in five are unsigned, and teach less
        sheet = pick(stock.letters, rng)
    page = _signed(sheet, stock, rng, replaced=0.45, has_notes=True)
    if rng.random() < 0.3:  # a note in a margin
        corner = rng.uniform(0, 0.75, 2) * (1, 0.2) * page.pixels.shape[::-1]
        page.writings.append(_entered(stock, (*corner, 380, 90), rng))
    return page


def decoy(stock: Stock, rng: Generator) -> Page:
    """A logo, a stamp, type or dirt on a real letter."""
    return _misleading("decoys", stock, rng)


def annotated(stock: Stock, rng: Generator) -> Page:
    """Other handwriting on a real letter."""
    return _misleading(rng.choice(["notes", "writing"]), stock, rng)


def cheque(stock: Stock, rng: Generator) -> Page:
    if rng.random() < 0.7:
        return _signed(pick(stock.cheques, rng), stock, rng, replaced=0.65)
    page = Page(cv2.resize(pick(stock.blank_cheques, rng).grey, (PAGE, 780)))
    for place in ((280, 180, 800, 90), (250, 290, 900, 90), (1380, 260, 300, 80), (1250, 60, 380, 70)):
        page.writings.append(_entered(stock, place, rng))
    if rng.random() < 0.85:
        page.writings.append(_placed(inks.signature(stock, rng), (1150, rng.uniform(430, 540), 520, 170), rng))
    return page


def form(stock: Stock, rng: Generator) -> Page:
    sheet = pick(stock.forms, rng)
    page, signed = Page(sheet.pixels), rng.uniform(0.15, 0.8)
    for x, y, width, height in sheet.fields:
        if rng.random() < signed:
            page.writings.append(_placed(inks.signature(stock, rng), (x, y - 0.1 * height, width, 1.3 * height), rng))
        elif rng.random() < 0.6:
            page.writings.append(_entered(stock, (x, y + height - 65, width, 60), rng))
    return page


def specimens(stock: Stock, rng: Generator) -> Page:
    """One signer's signatures, or several people's, in a column or a grid."""
    own, page = pick(stock.signers, rng), Page(np.full((PAGE, 1240), 255, np.uint8))
    mixed, ruled, columns = rng.random() < 0.25, rng.random() < 0.4, int(rng.choice([1, 1, 1, 2, 2, 3, 4, 6]))
    tilt = inks.tilt(rng)
    own = [inks.varied(pick(own, rng), rng, tilt) for _ in range(3)]
    others = [inks.signature(stock, rng) for _ in range(8 * mixed)]
    width = rng.uniform(130, min(480, 1000 / columns))
    height = min(width * np.median([len(ink) / ink.shape[1] for ink in own]) * 1.1, 0.7 * width)
    step = np.array(
        [min(width * rng.uniform(1.2, 2), 1140 / columns), height * (1 + rng.exponential(0.45 + ruled / 2))]
    )
    rows = max(min(int(rng.integers(2, 14)), int(1550 / step[1])), 1)
    start = rng.uniform(40, np.maximum((1200, 1700) - step * (columns, rows), 41))
    for cell in np.ndindex(columns, rows):
        corner = start + step * cell
        if ruled:
            cv2.rectangle(page.pixels, corner.astype(int), (corner + step).astype(int), 40, 1 + rows % 3)
        if rng.random() < 0.93:
            corner = corner + (step - (width, height)) / 2 * rng.uniform(0.5, 1.5, 2)
            ink = pick(others if mixed else own, rng)
            page.writings.append(_placed(ink, (*corner, width, height), rng, least=0.85))
    if rng.random() < 0.4 and start[1] > 130:
        page.writings.append(_entered(stock, (rng.uniform(0, 800), 20, 400, 110), rng))
    return page


def note(stock: Stock, rng: Generator) -> Page:
    """Lines of handwriting, with or without a signature under them. Only their setting tells the words from one."""
    page, height = Page(np.full((PAGE, 1240), 255, np.uint8)), rng.uniform(45, 125)
    words, space = inks.words(stock, rng), height * rng.uniform(0.15, 0.7)
    rows = np.arange(100, rng.uniform(450, 1400), height * rng.uniform(0.9, 1.6))
    for y in rows:
        x, end = rng.uniform(60, 160), rng.uniform(500, 1000) if rng.random() < 0.25 else 950
        while x < end:
            word = pick(words, rng)
            size = np.multiply(word.shape[::-1], min(height * rng.uniform(0.6, 1) / len(word), 450 / word.shape[1]))
            top = y + (height - size[1]) * rng.uniform(0.5, 1)
            page.writings.append(Writing(np.append((x, top), size), False, word))
            x += size[0] + space * rng.uniform(0.6, 1.5)
    if rng.random() < 0.6:
        place = (rng.uniform(300, 750), rows[-1] + rng.uniform(1.6, 3) * height, 420, 170)
        page.writings.append(_placed(inks.signature(stock, rng), place, rng))
    return replace(page, focus=tuple(pick(page.writings, rng).box)) if rng.random() < 0.6 else page


def lone(stock: Stock, rng: Generator) -> Page:
    """One signature on bare paper."""
    ink = inks.signature(stock, rng) if rng.random() < 0.97 else pick(stock.lettering, rng)
    return Page(np.full((PAGE, 1240), 255, np.uint8), [_placed(ink, (400, 700, 420, 330), rng)])


def cluttered(stock: Stock, rng: Generator) -> Page:
    """A signature, or none, on one kind of print."""
    kind = rng.choice(
        ["lone_line", "lone_field", "fields", "guilloche", "dirt", *["lone_field", "ruling", "stamps"] * 2]
    )
    depth = rng.uniform(0.08, 0.35) if kind == "guilloche" else rng.uniform(0.25, 1)
    page = Page(cv2.bitwise_not(cv2.convertScaleAbs(pick(stock.layers[kind], rng), alpha=depth)))
    if rng.random() < (0.3 if kind == "lone_line" else 0.8):
        y = rng.uniform(0, 40) if "lone" in kind else rng.choice([120, 570]) + rng.uniform(-70, 70)  # where stamps are
        page.writings.append(
            _placed(
                inks.signature(stock, rng),
                (rng.uniform(100, 300) if "lone" in kind else rng.uniform(20, 380), y, 480, 200),
                rng,
            )
        )
    return page


def unsigned(stock: Stock, rng: Generator) -> Page:
    """A drawing or a photograph."""
    if (kind := rng.random()) < 0.25:  # a tangle, with far more line than any signature
        curves = [
            cv2.resize(rng.uniform(80, 800, (6, 2)), (2, 120), interpolation=cv2.INTER_CUBIC)
            for _ in range(rng.integers(5, 12))
        ]
        return Page(
            cv2.polylines(np.full((880, 880), 255, np.uint8), [each.astype(np.int32) for each in curves], False, 30, 3)
        )
    if kind < 0.7:
        return Page(np.pad(~pick(stock.layers["drawing"], rng), 60, constant_values=255))
    return Page(cv2.resize(pick(stock.photographs, rng).grey, (PAGE // 2, PAGE // 2)))


def overlaid(page: Page, stock: Stock, rng: Generator, *, odds: float) -> Page:
    """With a stamp, a logo, a field or a pattern on or near one of its signatures."""
    signatures = [each for each in page.writings if each.is_signature]
    if signatures and rng.random() < odds:
        x, y, width, height = pick(signatures, rng).box
        # The ink, its ranges of size in signature lengths and of depth, and how far off it lies.
        ink, sizes, depths, off = [
            (pick(stock.layers["stamps"], rng)[:440, :440], (0.8, 2.4), (0.4, 1.4), 0.25),
            (pick(stock.decoys, rng), (0.4, 1), (0.6, 1.5), 0.5),
            (pick(stock.layers["lone_field"], rng), (1.2, 2.5), (0.6, 1.5), 0.15),
            (pick(stock.layers["guilloche"], rng), (2, 5), (0.1, 0.45), 0.5),
        ][rng.choice(4, p=(0.5, 0.15, 0.15, 0.2))]
        side = max(width, height) * rng.uniform(*sizes)
        size = np.multiply(ink.shape[::-1], side / max(ink.shape))
        middle = (x + width / 2, y + height / 2) + rng.normal(0, off, 2) * (width, (width + height) / 2)
        page.overlays.append(Writing(np.append(middle - size / 2, size), False, ink, rng.uniform(*depths)))
    return page


Maker = Callable[[Stock, Generator], Page]


def _misleading(kind: str, stock: Stock, rng: Generator) -> Page:
    sheet = pick([each for each in stock.letters if getattr(each, kind)], rng)
    return replace(_signed(sheet, stock, rng, replaced=0.3, has_notes=True), focus=pick(getattr(sheet, kind), rng))


def _signed(sheet: Sheet, stock: Stock, rng: Generator, *, replaced: float, has_notes: bool = False) -> Page:
    """With its own signatures, with others in their places, or with those left empty."""
    sheet = sheet.unsigned if rng.random() < replaced else sheet
    writings = [Writing(np.array(box), box in sheet.signatures) for box in (*sheet.signatures, *sheet.writing)]
    for x, y, width, height in sheet.fields if rng.random() < 0.8 else ():
        place = (x - max(320 - width, 0) / 2, y + rng.uniform(-30, 20), max(width, 320), max(1.1 * height, 120))
        writings.append(_placed(inks.signature(stock, rng), place, rng))
    return Page(sheet.grey, writings, has_notes)


def _entered(stock: Stock, place: tuple[float, ...], rng: Generator) -> Writing:
    return _placed(inks.entry(stock, rng), place, rng, is_signature=False)


def _placed(
    ink: np.ndarray, place: Box | tuple[float, ...], rng: Generator, *, is_signature: bool = True, least: float = 0.6
) -> Writing:
    """Somewhere in the place, which it fills by at least that share."""
    size = np.multiply(ink.shape[::-1], (1, rng.uniform(0.85, 1.18)))
    size *= np.min(np.divide(place[2:], size)) * rng.uniform(least, 1.05)
    corner = place[:2] + (place[2:] - size) * (rng.random(), rng.uniform(0.4, 1))
    return Writing(np.append(corner, size), is_signature, ink)
