"""Pictures with no signature that can be judged. A maker takes a signature's pixels, though few use them."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import skimage.data
from numpy.random import Generator

from paraph.preprocessing.signature import resample

from .documents import PROSE, prose
from .photos import photographed, shaded
from .scene import Sheet, alone, ink_of, paper
from .stationery import signing_line, typeset

# Those of scikit-image's pictures that the finder was not fitted on.
PHOTOGRAPHS = ("chelsea.png", "rocket.jpg", "coins.png", "moon.png", "horse.png", "logo.png", "cell.png", "page.png")


def blank(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    sheet = Sheet(paper(*rng.integers(500, 1500, 2)), (200, 200, 100, 100))
    sheet = shaded(photographed(sheet, rng) if rng.random() < 0.5 else sheet, rng)
    return sheet.painted(sheet.pixels + rng.uniform(0, 5) * rng.standard_normal(sheet.pixels.shape, np.float32)).pixels


def specks(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    page = paper(900, 400)
    for spot in rng.integers((900, 400), size=(rng.integers(1, 80), 2)).tolist():
        cv2.circle(page, spot, int(rng.integers(1, 5)), (40, 40, 40), -1, cv2.LINE_AA)
    return page


def smudge(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    page = paper(900, 400)
    for spot in rng.normal((450, 200), (50, 20), (6, 2)).astype(int).tolist():
        cv2.ellipse(page, spot, rng.integers(8, 60, 2).tolist(), rng.uniform(0, 180), 0, 360, (70, 70, 90), -1)
    return cv2.GaussianBlur(page, (0, 0), rng.uniform(1, 12))


def typed_name(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    page = paper(900, 300)
    typeset(page, " ".join(rng.choice(PROSE.split(), 3)).title(), 40, 80, int(rng.integers(30, 120)), rng)
    return page


def unsigned_page(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    sheet = Sheet(prose(int(rng.integers(3))).copy(), (1000, 1000, 100, 100))
    signing_line(sheet.pixels, 240, 2950, 860, rng)
    sheet = sheet.scaled(rng.uniform(0.3, 0.7))
    return (shaded(photographed(sheet, rng), rng) if rng.random() < 0.5 else sheet).pixels


def photograph(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    path = Path(skimage.data.data_dir) / rng.choice(PHOTOGRAPHS)
    return np.rot90(
        resample(np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)), rng.uniform(1, 3)), int(rng.integers(4))
    )


def tiny(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    """A signature 25 to 40 pixels long."""
    ink = ink_of(pixels)
    return alone(ink, margin=rng.uniform(0.1, 1)).scaled(rng.uniform(25, 40) / max(ink.shape)).pixels


def blurred(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    """Blurred by 2 to 4% of the signature's length."""
    ink = ink_of(pixels)
    return cv2.GaussianBlur(alone(ink).pixels, (0, 0), rng.uniform(0.02, 0.04) * max(ink.shape))


UNSIGNED: dict[str, Callable[[np.ndarray, Generator], np.ndarray]] = {
    maker.__name__: maker for maker in (blank, specks, smudge, typed_name, unsigned_page, photograph, tiny, blurred)
}
