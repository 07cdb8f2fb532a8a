"""The files that the speed benchmark times: one synthetic writer's, as people have them, and real crops."""

import io
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from paraph.samples.writers import random_writer
from training.corpora import held_out_signers
from training.scenes import SCENES
from training.scenes.documents import contract, prose
from training.scenes.photos import photographed
from training.scenes.scene import BLUE, Sheet, ink_of, paper, signed

from .checks import SCANNED

WRITER = 31  # in no test, demo or fit
PAGES = 10

Maker = Callable[[np.ndarray, Generator], bytes]


def crop(pixels: np.ndarray, rng: Generator) -> bytes:
    return Sheet(pixels, (0, 0, 0, 0)).saved().data


def fine(pixels: np.ndarray, rng: Generator) -> bytes:
    return SCENES["600dpi"](pixels, rng).data


def photo(pixels: np.ndarray, rng: Generator) -> bytes:
    """12 megapixels of a signed sheet on a table, with a gradient of light and a sensor's noise."""
    x, y = rng.uniform(500, 1200, 2)
    sheet = photographed(signed(paper(2960, 1960), ink_of(pixels), x, y, BLUE), rng)
    grain = cv2.GaussianBlur(rng.standard_normal((100, *sheet.pixels.shape[1:]), np.float32), (0, 0), 0.7)
    light = np.linspace(0.7, 0.95, sheet.pixels.shape[1], dtype=np.float32)[:, None]
    return sheet.painted(sheet.pixels * light + 6 * np.resize(grain, sheet.pixels.shape)).saved(92).data


def long_pdf(pixels: np.ndarray, rng: Generator) -> bytes:
    """Scanned at 150 dpi, and signed on the last page."""
    pages = [*(prose(number % 3) for number in range(PAGES - 1)), contract(pixels, rng).pixels]
    first, *rest = (Image.fromarray(page).reduce(2) for page in pages)
    first.save(file := io.BytesIO(), "PDF", resolution=150, save_all=True, append_images=rest)
    return file.getvalue()


# How the references and the questioned file are made.
KINDS: dict[str, tuple[Maker, Maker]] = {
    "Small crops": (crop, crop),
    "600 dpi scans": (fine, fine),
    "12-megapixel photos": (photo, photo),
    "Crops against a 10-page PDF": (crop, long_pdf),
}


def synthetic(kind: str, references: int) -> list[bytes]:
    """The questioned file, then the references."""
    writer, rng, (known, doubted) = random_writer(WRITER), np.random.default_rng(0), KINDS[kind]
    return [(known if index else doubted)(writer.genuine(index), rng) for index in range(references + 1)]


def real(references: int) -> list[list[bytes]]:
    """The same for one held-out signer of each corpus."""
    signers = (held_out_signers(corpus)[0] for corpus in SCANNED)
    return [[path.read_bytes() for path in signer.genuine[: references + 1]] for signer in signers]
