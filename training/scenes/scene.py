"""A scene, and the steps that all makers share. The corpora's pictures are taken to be 300 dpi."""

import io
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from paraph.finding.boxes import Box
from paraph.preprocessing.ink import darkness, stroke_level
from paraph.preprocessing.signature import resample

Colour = tuple[int, int, int]

BLACK, BLUE, RED = (0, 0, 0), (20, 40, 160), (200, 25, 35)


@dataclass(frozen=True)
class Scene:
    data: bytes  # a whole file
    box: Box  # x, y, width and height of the signature
    page: int = 1


@dataclass(frozen=True, eq=False)
class Sheet:
    """A scene in the making."""

    pixels: np.ndarray
    box: Box

    def painted(self, values: np.ndarray) -> "Sheet":
        return replace(self, pixels=values.clip(0, 255).astype(np.uint8))

    def scaled(self, scale: float) -> "Sheet":
        x, y, width, height = (round(side * scale) for side in self.box)
        return Sheet(resample(self.pixels, scale), (x, y, width, height))

    def warped(self, matrix: np.ndarray, onto: np.ndarray) -> "Sheet":
        """Laid on another picture, by a 3 × 3 perspective matrix."""
        x, y, width, height = self.box
        cv2.warpPerspective(self.pixels, matrix, onto.shape[1::-1], onto, cv2.INTER_CUBIC, cv2.BORDER_TRANSPARENT)
        ink = np.argwhere(self.pixels[y : y + height, x : x + width, 1] < 225)[:, ::-1] + (x, y)
        left, top, width, height = cv2.boundingRect(cv2.perspectiveTransform(ink.astype(np.float32)[None], matrix))
        return Sheet(onto, (left, top, width, height))

    def saved(self, quality: int | None = None) -> Scene:
        """As a JPEG file of that quality, or else as PNG."""
        file, image = io.BytesIO(), Image.fromarray(self.pixels)
        image.save(file, "JPEG" if quality else "PNG", quality=quality, compress_level=1)
        return Scene(file.getvalue(), self.box)


def ink_of(pixels: np.ndarray) -> np.ndarray:
    """The signature lifted off its paper and cropped: 0 on paper, 1 on black."""
    dark, (x, y, width, height) = ink_and_box(pixels)
    return dark[y : y + height, x : x + width]


def ink_and_box(pixels: np.ndarray) -> tuple[np.ndarray, Box]:
    dark = darkness(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8), window=0.06 * max(pixels.shape))
    level = stroke_level(dark)
    strokes = cv2.dilate((dark > 0.2 * level).view(np.uint8), np.ones((5, 5), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(strokes)
    x, y, width, height = cv2.boundingRect(
        strokes * (stats[:, cv2.CC_STAT_AREA] > 120).take(np.asarray(labels, np.intp))
    )
    return dark.clip(0, 1) * strokes, (x, y, width, height)


def paper(width: float, height: float) -> np.ndarray:
    return np.full((round(height), round(width), 3), 248, np.uint8)


def signed(page: np.ndarray, ink: np.ndarray, x: float, y: float, colour: Colour = BLACK) -> Sheet:
    """Write on `page`, in place, with the ink's top left corner as near (x, y) as fits."""
    height, width = ink.shape
    left, top = np.clip((x, y), 0, (page.shape[1] - width, page.shape[0] - height)).astype(int).tolist()
    window = page[top : top + height, left : left + width]
    window[:] = window * (1 - ink[..., None] * (1 - np.array(colour, np.float32) / 255))
    return Sheet(page, (left, top, width, height))


def alone(ink: np.ndarray, colour: Colour = BLACK, margin: float = 0.15) -> Sheet:
    """On bare paper, with a margin that is a share of the signature's length."""
    border = margin * max(ink.shape)
    return signed(paper(ink.shape[1] + 2 * border, ink.shape[0] + 2 * border), ink, border, border, colour)


def corners(width: float, height: float, x: float = 0, y: float = 0) -> np.ndarray:
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], np.float32)


def pen(rng: np.random.Generator) -> Colour:
    return BLUE if rng.random() < 0.5 else BLACK
