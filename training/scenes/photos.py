"""What light, lenses, pens and scanners do to a signature on bare paper."""

import cv2
import numpy as np
from numpy.random import Generator

from .scene import BLUE, RED, Scene, Sheet, alone, corners, ink_of, paper, pen, signed

PAPERS = ((0.75, 0.75, 0.75), (1, 0.78, 0.84), (1, 0.95, 0.6))  # grey, pink and yellow


def shadow(pixels: np.ndarray, rng: Generator) -> Scene:
    return shaded(alone(ink_of(pixels)), rng).saved(90)


def dim(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels))
    light = rng.uniform(0.3, 0.5) * np.array([1, 0.9, 0.75], np.float32)
    return sheet.painted(sheet.pixels * light + 4 * rng.standard_normal(sheet.pixels.shape, np.float32)).saved(85)


def coloured(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels), BLUE if rng.random() < 0.5 else RED)
    return sheet.painted(sheet.pixels * np.array(PAPERS[rng.integers(3)], np.float32)).saved(90)


def pencil(pixels: np.ndarray, rng: Generator) -> Scene:
    ink = ink_of(pixels)
    tooth = 1 + 0.6 * cv2.GaussianBlur(rng.standard_normal(ink.shape, np.float32), (0, 0), 0.8)
    return alone((ink / ink.max() * rng.uniform(0.25, 0.45) * tooth).clip(0, 1)).saved(90)


def blur(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels))
    return sheet.painted(cv2.GaussianBlur(sheet.pixels, (0, 0), rng.uniform(1, 2))).saved(90)


def jpeg(pixels: np.ndarray, rng: Generator) -> Scene:
    return alone(ink_of(pixels)).saved(30)


def table(pixels: np.ndarray, rng: Generator) -> Scene:
    return photographed(alone(ink_of(pixels), pen(rng), rng.uniform(0.25, 0.6)), rng).saved(85)


def far(pixels: np.ndarray, rng: Generator) -> Scene:
    """Somewhere in a frame of 12 megapixels or, one time in four, of 48."""
    width = 8000 if rng.random() < 0.25 else 4000
    x, y = rng.uniform(0.05, 0.7, 2) * (width, 0.75 * width)
    return signed(paper(width, 0.75 * width), ink_of(pixels), x, y, pen(rng)).saved(85)


def tilt(pixels: np.ndarray, rng: Generator) -> Scene:
    sheet = alone(ink_of(pixels), margin=0.25)
    height, width = sheet.pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(5, 20) * rng.choice([-1, 1]), 1)
    return sheet.warped(np.vstack([matrix, (0, 0, 1)]), paper(width, height)).saved(90)


def turned(pixels: np.ndarray, rng: Generator) -> Scene:
    """Sideways or upside down."""
    return alone(np.rot90(ink_of(pixels), int(rng.integers(1, 4)))).saved(90)


def fine(pixels: np.ndarray, rng: Generator) -> Scene:
    return alone(ink_of(pixels)).scaled(2).saved()


def coarse(pixels: np.ndarray, rng: Generator) -> Scene:
    return alone(ink_of(pixels)).scaled(0.5).saved()


def shaded(sheet: Sheet, rng: Generator) -> Sheet:
    """With a gradient across the page, and the edge of a shadow through the signature."""
    x, y, width, height = sheet.box
    rows, columns = np.ogrid[: sheet.pixels.shape[0], : sheet.pixels.shape[1]]
    direction = rng.uniform(0, 2 * np.pi)
    across = (columns - x - width / 2) * np.cos(direction) + (rows - y - height / 2) * np.sin(direction)
    edge = (1 + np.tanh(across.astype(np.float32) / rng.uniform(6, 60))) / 2
    light = (1 - rng.uniform(0.25, 0.55) * edge) * (1 - 0.2 * columns / columns.size).astype(np.float32)
    return sheet.painted(sheet.pixels * light[..., None])


def photographed(sheet: Sheet, rng: Generator) -> Sheet:
    """Lying askew on a wooden table, in perspective."""
    size = np.array(sheet.pixels.shape[1::-1])
    frame = (size + 0.35 * size.max()).astype(int)
    rings = cv2.resize(rng.standard_normal((40, 5), np.float32), (400, 400), interpolation=cv2.INTER_CUBIC)
    planks = (1 + 0.12 * np.sin(5 * rings) + rng.normal(0, 0.04, rings.shape))[..., None] * (150, 105, 65)
    wood = cv2.resize((planks * rng.uniform(0.4, 1.2)).clip(0, 255).astype(np.uint8), frame.tolist())
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(-12, 12), 1)[:, :2]
    lying = (corners(*size) - size / 2 + rng.uniform(-0.03, 0.03, (4, 2)) * size) @ turn + frame / 2
    return sheet.warped(cv2.getPerspectiveTransform(corners(*size), lying.astype(np.float32)), wood)
