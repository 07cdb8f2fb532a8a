"""Print that the strokes cross. It is set in faces that the finder was not fitted on."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

import paraph

from .scene import BLACK, Colour, Scene, alone, ink_of, paper, pen, signed

FONTS = sorted((Path(paraph.__file__).parent / "report" / "fonts").glob("*.ttf"))
CAPTIONS = ("Signature", "Authorised signatory", "Signature of the applicant", "SIGN HERE", "Unterschrift")
RULINGS = ((150, 180, 220), (170, 170, 170), (110, 130, 200), (90, 90, 90))


def ruled(pixels: np.ndarray, rng: Generator) -> Scene:
    return _on_ruling(ink_of(pixels), rng, step=94, squares=False)  # 8 mm


def squared(pixels: np.ndarray, rng: Generator) -> Scene:
    return _on_ruling(ink_of(pixels), rng, step=59, squares=True)  # 5 mm


def line(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels), pen(rng), 0.3)
    x, y, width, height = sheet.box
    reach = rng.uniform(0.05, 0.25) * width
    signing_line(sheet.pixels, x - reach, y + rng.uniform(0.6, 0.95) * height, width + 2 * reach, rng)
    return sheet.saved(90)


def box(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels), pen(rng), 0.3)
    x, y, width, height = sheet.box
    left, top = x - rng.uniform(0.03, 0.2) * width, y + rng.uniform(-0.4, 0.1) * height
    right, bottom = x + rng.uniform(0.92, 1.2) * width, y + rng.uniform(0.75, 0.95) * height
    cv2.rectangle(sheet.pixels, (int(left), int(top)), (int(right), int(bottom)), (30, 30, 30), int(rng.integers(2, 4)))
    typeset(sheet.pixels, str(rng.choice(CAPTIONS)), left, top - 45, 32, rng)
    return sheet.saved(90)


def stamp(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels), pen(rng), 0.35)
    x, y, width, height = sheet.box
    die = paper(420, 420)
    for radius in (200, 185, 125):
        cv2.circle(die, (210, 210), radius, BLACK, 4, cv2.LINE_AA)
    for text, left, top in (("RECEIVED", 115, 150), ("12 MAR 2026", 100, 215), ("ACME LTD", 125, 40)):
        typeset(die, text, left, top, 38, rng)
    turn = cv2.getRotationMatrix2D((210, 210), rng.uniform(-30, 30), 1)
    turn[:, 2] = turn[:, 2] + (x, y) + rng.uniform(0.2, 0.9, 2) * (width, height) - 210
    impression = cv2.warpAffine(1 - die[..., 0] / np.float32(248), turn, sheet.pixels.shape[1::-1])
    colour = ((210, 40, 50), (150, 50, 170), (30, 140, 80))[rng.integers(3)]
    signed(sheet.pixels, impression * rng.uniform(0.5, 0.9), 0, 0, colour)
    return sheet.saved(90)


def signing_line(page: np.ndarray, x: float, y: float, length: float, rng: Generator) -> None:
    """A solid or dotted line with a caption under it."""
    columns = np.arange(max(int(x), 0), min(int(x + length), page.shape[1]))
    page[int(y) : int(y) + rng.integers(2, 5), columns if rng.random() < 0.7 else columns[columns % 12 < 5]] = 30
    typeset(page, str(rng.choice(CAPTIONS)), x, y + 10, int(rng.integers(28, 42)), rng)


def typeset(page: np.ndarray, text: str, x: float, y: float, size: int, rng: Generator, colour: Colour = BLACK) -> None:
    """Print one line on `page`, in place; `size` is in pixels."""
    choice = rng.integers(len(FONTS) + 1)
    face = ImageFont.truetype(FONTS[choice], size) if choice < len(FONTS) else ImageFont.load_default(size)
    image = Image.new("L", (min(int(face.getlength(text)) + 2, page.shape[1]), int(1.3 * size)))
    ImageDraw.Draw(image).text((0, 0), text, 230, face)
    signed(page, np.asarray(image) / np.float32(255), x, y, colour)


def _on_ruling(ink: np.ndarray, rng: Generator, *, step: int, squares: bool) -> Scene:
    sheet = alone(ink, pen(rng))
    rows, columns = (np.arange(side) + rng.integers(step) for side in sheet.pixels.shape[:2])
    lines = ((rows[:, None] % step < 2) | ((columns % step < 2) & squares)).astype(np.float32)
    turn = cv2.getRotationMatrix2D((columns.size / 2, rows.size / 2), rng.uniform(-3, 3), 1.1)
    signed(sheet.pixels, cv2.warpAffine(lines, turn, lines.shape[::-1]), 0, 0, RULINGS[rng.integers(len(RULINGS))])
    return sheet.saved(90)
