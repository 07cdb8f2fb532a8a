"""Whole documents, filled in by hand: cheques, and a contract of our own."""

import io
import json
from collections.abc import Sequence
from functools import cache
from itertools import cycle

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from paraph.preprocessing.signature import resample
from paraph.samples.writers import random_writer

from ..corpora import folder_of
from .photos import photographed, shaded
from .scene import Box, Scene, Sheet, ink_of, paper, pen, signed
from .stationery import signing_line, typeset

CHEQUE_WIDTH = 2100  # pixels: 178 mm at 300 dpi
A4 = (2480, 3508)  # pixels at 300 dpi
PROSE = (
    "The tenant shall pay the rent of 1,250.00 on the first day of each month, and keep the premises in good repair. "
    "Either party may end this agreement by giving ninety (90) days' notice in writing to the address above."
)


def cheque(pixels: np.ndarray, rng: Generator) -> Scene:
    return on_cheque(pixels, rng, int(rng.integers(len(cheques()))))


def on_cheque(pixels: np.ndarray, rng: Generator, design: int) -> Scene:
    blank, fields = cheques()[design]
    page, colour, ink = blank.copy(), pen(rng), ink_of(pixels)
    for name in sorted(fields.keys() & {"payee", "amount", "date"}):
        x, y, width, height = fields[name]
        signed(page, _fitted(_entry(int(rng.integers(12))), width, 0.9 * height), x, y, colour)
    x, y, width, height = fields["signature"]
    ink = _fitted(ink, max(width, 480), max(1.2 * height, 190))
    return signed(page, ink, x + (width - ink.shape[1]) / 2, y + 1.1 * height - ink.shape[0], colour).saved(90)


def form(pixels: np.ndarray, rng: Generator) -> Scene:
    return contract(pixels, rng).saved(85)


def form_photo(pixels: np.ndarray, rng: Generator) -> Scene:
    """The contract on a table, in a shadow, any way up."""
    sheet = shaded(photographed(contract(pixels, rng).scaled(0.7), rng), rng)
    for _ in range(rng.integers(4)):
        x, y, width, height = sheet.box
        sheet = Sheet(np.rot90(sheet.pixels), (y, sheet.pixels.shape[1] - x - width, height, width))
    return sheet.saved(80)


def pdf(pixels: np.ndarray, rng: Generator) -> Scene:
    """Two pages scanned at 200 dpi, of which the second is signed."""
    sheet, file = contract(pixels, rng).scaled(2 / 3), io.BytesIO()
    first, second = Image.fromarray(resample(prose(int(rng.integers(3))), 2 / 3)), Image.fromarray(sheet.pixels)
    first.save(file, "PDF", resolution=200, save_all=True, append_images=[second], creationDate=None, modDate=None)
    return Scene(file.getvalue(), sheet.box, page=2)


def loose_sheet(signatures: Sequence[np.ndarray], rng: Generator) -> tuple[np.ndarray, list[Box]]:
    """Up to eight signatures in two rough columns under a printed heading, with the box of each."""
    page, colour, inks = paper(*A4), pen(rng), [_fitted(ink_of(pixels), 800, 430) for pixels in signatures]
    typeset(page, "Specimen signatures", 240, 120, 72, rng)
    height, width = np.max([ink.shape for ink in inks], axis=0)
    step = np.minimum((width + rng.uniform(200, 600), height + rng.uniform(80, 350)), (1200, 760))
    places = [(240, 350) + step * (index % 2, index // 2) + rng.uniform(-25, 25, 2) for index in range(len(inks))]
    return page, [signed(page, ink, x, y, colour).box for ink, (x, y) in zip(inks, places, strict=True)]


def grid_photo(signatures: Sequence[np.ndarray], rng: Generator) -> np.ndarray:
    """A ruled sheet of 48 cells, in which the signatures repeat, on a table and any way up."""
    page, colour, (width, height) = paper(*A4), pen(rng), (560, 270)
    inks = [_fitted(ink_of(pixels), 0.8 * width, 0.75 * height) for pixels in signatures]
    for ink, (row, column) in zip(cycle(inks), np.ndindex(12, 4), strict=False):
        x, y = 120 + column * width, 130 + row * height
        cv2.rectangle(page, (x, y), (x + width, y + height), (40, 40, 40), 3)
        across, down = rng.uniform(0.2, 0.8, 2) * (width - ink.shape[1], height - len(ink))
        signed(page, ink, x + across, y + down, colour)
    sheet = shaded(photographed(Sheet(page, (120, 130, 4 * width, 12 * height)).scaled(0.8), rng), rng)
    return np.ascontiguousarray(np.rot90(sheet.pixels, int(rng.integers(4))))


@cache
def prose(seed: int) -> np.ndarray:
    """An A4 page with print on its upper half."""
    page, rng, words = paper(*A4), np.random.default_rng(seed), PROSE.split()
    typeset(page, "TENANCY AGREEMENT", 700, 220, 96, rng)
    for y in range(450, 1900, 66):
        if rng.random() < 0.85:
            typeset(page, " ".join(rng.choice(words, 17)), 240, y, 44, rng)
    return page


@cache
def cheques() -> list[tuple[np.ndarray, dict[str, np.ndarray]]]:
    """Each blank cheque, with its fields' boxes by name."""
    folder = folder_of("blank-cheques")
    labels = json.loads((folder / "labels.json").read_text())
    names = {category["id"]: category["name"] for category in labels["categories"]}
    designs = []
    for image in labels["images"]:
        blank = np.asarray(cv2.imread(str(folder / image["file_name"]), cv2.IMREAD_COLOR_RGB))
        scale = CHEQUE_WIDTH / blank.shape[1]
        fields = (field for field in labels["annotations"] if field["image_id"] == image["id"])
        designs.append((resample(blank, scale), {names[f["category_id"]]: scale * np.array(f["bbox"]) for f in fields}))
    return designs


def contract(pixels: np.ndarray, rng: Generator) -> Sheet:
    page, colour = prose(int(rng.integers(3))).copy(), pen(rng)
    for y, label in ((2100, "Full name:"), (2260, "Place and date:")):
        typeset(page, label, 240, y - 45, 44, rng)
        page[y : y + 3, 600:1700] = 30
        signed(page, _fitted(_entry(int(rng.integers(12))), 600, 110), 660, y - 95, colour)
    own, other = rng.permutation([240, 1380])
    for x in (own, other):
        signing_line(page, x, 2950, 860, rng)
    if rng.random() < 0.5:
        signed(page, _fitted(_entry(int(rng.integers(12))), 600, 260), other + 100, 2740, pen(rng))
    ink = _fitted(ink_of(pixels), 800, 450)
    return signed(page, ink, own + rng.uniform(0, 860 - ink.shape[1]), 2950 - rng.uniform(0.7, 1) * len(ink), colour)


@cache
def _entry(seed: int) -> np.ndarray:
    """Someone else's handwriting."""
    return ink_of(random_writer(seed).genuine(0))


def _fitted(ink: np.ndarray, width: float, height: float) -> np.ndarray:
    """Reduced if it must be. A smaller hand uses the same pen, so the line keeps some of its width."""
    scale = min(width / ink.shape[1], height / ink.shape[0], 1)
    return resample(cv2.dilate(ink, np.ones((round(1 / scale),) * 2, np.uint8)), scale).clip(0, 1)
