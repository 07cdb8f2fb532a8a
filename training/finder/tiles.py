"""Tiles cut from pages at any scale and angle, as a camera or a scanner gives them, with what the detector should say.

All odds and ranges are by judgement.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from paraph.finding.boxes import reduced
from paraph.finding.detection import CELL, SURVEY, planes_of

from ..degrade import recompressed
from . import pages
from .pages import Maker, Page, Writing
from .stock import INK_LEVEL, Stock, pick

# The odds of each kind of page, for a part of a survey and for a whole picture at a glance.
SURVEYED: dict[Maker, float] = {
    pages.letter: 0.31,
    pages.decoy: 0.08,
    pages.annotated: 0.07,
    pages.cheque: 0.12,
    pages.form: 0.12,
    pages.specimens: 0.11,
    pages.note: 0.07,
    pages.cluttered: 0.04,
    pages.unsigned: 0.03,
    pages.lone: 0.05,
}
GLANCED: dict[Maker, float] = {
    pages.lone: 0.56,
    pages.cluttered: 0.14,
    pages.decoy: 0.02,
    pages.letter: 0.08,
    pages.cheque: 0.04,
    pages.form: 0.03,
    pages.specimens: 0.08,
    pages.unsigned: 0.05,
}
CORE, INNER = 0.36, 0.8  # shares of a box's sides: cells in the core must find it, and those up to here are not asked
WEIGHT = 4  # of a signature, against 1 for a cell that has none
SHORTEST = 18  # pixels of the longer side; nothing is asked about a smaller box
OCTAGON = np.array([(0, 0.25), (0, 0.75), (0.2, 1), (0.8, 1), (1, 0.75), (1, 0.25), (0.8, 0), (0.2, 0)])
_NOISE = np.random.default_rng(0).standard_normal((900, 900), np.float32)


@dataclass(frozen=True, eq=False)
class Seen:
    corners: np.ndarray  # left, top, right and bottom in the tile, which it may overrun
    writing: Writing


def tile(stock: Stock, shape: tuple[int, int], rng: Generator, *, glance: bool) -> tuple[np.ndarray, np.ndarray]:
    """The detector's planes, and the truth for each cell, as `targets` lays it out."""
    pixels, seen, page = picture(stock, shape, rng, glance=glance)
    planes = np.zeros((2, *shape), np.float32)
    planes[:, : len(pixels), : pixels.shape[1]] = planes_of(pixels)
    return planes, targets(seen, shape, pixels.shape, has_notes=page.has_notes)


def picture(
    stock: Stock, shape: tuple[int, int], rng: Generator, *, glance: bool
) -> tuple[np.ndarray, list[Seen], Page]:
    """Grey pixels, which at a glance may not fill the tile."""
    odds = GLANCED if glance else SURVEYED
    make = list(odds)[rng.choice(len(odds), p=list(odds.values()))]
    page = pages.overlaid(make(stock, rng), stock, rng, odds=0.2 if make is not pages.lone else 0.3 if glance else 0.8)
    degrees = rng.normal(0, rng.choice([0.5, 2, 9])) + 180 * (rng.random() < 0.06)
    sideways = (shape[0] > shape[1]) != (rng.random() < 0.04) if glance else rng.random() < 0.15
    degrees += sideways * rng.choice([-90, 90])
    signatures = [each for each in page.writings if each.is_signature]
    subject = pick(signatures, rng) if signatures and rng.random() < (0.97 if glance else 0.75) else None
    subject = Writing(np.array(page.focus), False) if page.focus else subject
    size, centre = np.array(shape[::-1]), rng.uniform(0.1, 0.9, 2) * page.pixels.shape[::-1]
    if not glance:
        if page.has_notes and rng.random() < 0.4:  # where logos and stamps are
            centre[1] /= 4
        scale = np.sqrt(SURVEY / page.pixels.size) * np.exp(rng.uniform(-0.55, 0.5 if rng.random() < 0.85 else 1.1))
        scale *= 0.7 if page.pixels.size < 1e6 else 1
        if subject:
            scale = min(scale, 270 / subject.box[2:].max())
            centre = subject.box[:2] + subject.box[2:] / 2 + rng.uniform(-0.3, 0.3, 2) * min(shape) / scale
    elif subject and (len(page.writings) == 1 or rng.random() < 0.45) and rng.random() < 0.97 - 0.35 * page.has_notes:
        turn = np.abs(cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2])
        extent = turn @ subject.box[2:]
        frame = extent * (1 + rng.exponential(rng.choice([0.03, 0.25, 0.9]), 2).clip(0, 3))
        scale = float(np.min(size / frame)) * rng.uniform(0.85, 1)
        size = np.maximum(frame * scale, 32).astype(int)
        centre = subject.box[:2] + subject.box[2:] / 2 + rng.uniform(-0.4, 0.4, 2) * (frame - extent).min()
    else:  # the whole page, or much of it
        scale = np.sqrt(size.prod() / page.pixels.size) * np.exp(rng.uniform(-0.2, 0.6))
        centre = (centre + 2 * np.array(page.pixels.shape[::-1]) / 2) / 3
    matrix = cv2.getRotationMatrix2D(centre.tolist(), degrees, scale)
    matrix[:, 2] += size / 2 - centre
    if not glance:  # there are few real signatures, so none is seen twice alike
        bend = np.eye(2) + rng.normal(0, 0.07, (2, 2)) * [[1, 1], [0.2, 1]]
        matrix = bend @ matrix + np.c_[np.zeros((2, 2)), (np.eye(2) - bend) @ size / 2]
    pixels, seen = _drawn(page, stock, matrix, size, rng)
    return _photographed(pixels, rng), seen, page


def targets(seen: list[Seen], shape: tuple[int, int], used: tuple[int, ...], *, has_notes: bool) -> np.ndarray:
    """(9, rows, columns): signature and handwriting; the weight of each; the four sides; and their weight."""
    truth = np.zeros((9, shape[0] // CELL, shape[1] // CELL), np.float32)
    truth[2], truth[3] = 1, 0.3 if has_notes else 1
    y, x = (np.mgrid[: truth.shape[1], : truth.shape[2]] + 0.5) * CELL
    asked = []
    for each in sorted(seen, key=lambda each: each.writing.is_signature):
        corners = each.corners.clip(0, used[::-1] * 2)
        sides, middle = corners[2:] - corners[:2], (corners[2:] + corners[:2]) / 2
        if sides.min() <= 0:
            continue
        off = np.maximum(abs(x - middle[0]) / (sides[0] + CELL), abs(y - middle[1]) / (sides[1] + CELL)) * 2
        whole = sides.prod() > 0.75 * (each.corners[2:] - each.corners[:2]).prod() and sides.max() > SHORTEST
        truth[2 + (not each.writing.is_signature) : 4, off < (INNER if whole else 1)] = 0
        if whole:
            asked.append((each, corners, off <= max(CORE, off.min()), off < INNER))
    for each, (left, top, right, bottom), core, inner in asked:
        signed = each.writing.is_signature
        weight = (WEIGHT if signed else WEIGHT / 3) / core.sum()
        truth[:4, core] = np.c_[[signed, 1, weight, weight]]
        # A cell that is not asked may still propose its box, so it must know that too.
        inner = core | (inner & (truth[8] == 0))
        truth[4:8, inner] = np.array([x - left, y - top, right - x, bottom - y])[:, inner].clip(0.5)
        truth[8, inner] = weight * core.sum() / inner.sum()
        truth[8, core] += weight
    return truth


def _drawn(
    page: Page, stock: Stock, matrix: np.ndarray, size: np.ndarray, rng: Generator
) -> tuple[np.ndarray, list[Seen]]:
    """The tile from 0 to 1, with a table where it runs off the page."""
    paper = _warped(page.pixels, matrix, size, 255) / np.float32(255)
    printed = cv2.dilate(paper, np.ones((9, 9))) - paper
    strength, bold, seen = np.exp(rng.uniform(-1.3, 0.35)), rng.random(), []
    for writing in (*page.writings, *page.overlays):
        outline = (writing.box[:2] + OCTAGON * writing.box[2:]) @ matrix[:, :2].T + matrix[:, 2]
        corners = np.append(outline.min(axis=0), outline.max(axis=0))
        if (corners[2:] < 0).any() or (corners[:2] > size).any():
            continue
        if (ink := writing.ink) is not None:
            if bold < 0.35:
                ink = cv2.dilate(ink, np.ones((2 + int(16 * bold),) * 2, np.uint8))
            placing = np.c_[np.diag(writing.box[2:] / ink.shape[::-1]), writing.box[:2]]
            layer = _warped(ink, matrix @ np.r_[placing, [[0, 0, 1]]], size, 0)
            x, y, width, height = cv2.boundingRect((layer > layer.max() // 6).view(np.uint8))
            if x and y and x + width < size[0] and y + height < size[1]:
                corners = np.array([x, y, x + width, y + height], float)
            darkest = writing.depth * max(strength, min(4 * float(printed.mean()) + 0.2, 0.9))  # nobody signs unseen
            paper *= 1 - (layer * np.float32(darkest / (0.5 * int(layer.max()) + 0.25 * INK_LEVEL))).clip(0, 0.95)
        if writing not in page.overlays:
            seen.append(Seen(corners, writing))
    if rng.random() < 0.4:
        page_only = _warped(
            np.full((50, 50), 255, np.uint8), matrix * (*np.divide(page.pixels.shape[::-1], 50), 1), size, 0
        )
        if not page_only.all():
            table = cv2.resize(pick(stock.photographs, rng).grey, size.tolist()) / np.float32(255)
            table = cv2.blur(table, (1, int(rng.choice([1, 60])))) * np.float32(rng.random())
            paper = np.where(page_only > 127, paper, table)
    return paper, seen


def _warped(image: np.ndarray, matrix: np.ndarray, size: np.ndarray, border: int) -> np.ndarray:
    """As `cv2.warpAffine`, but without aliasing."""
    corners = np.array([(0, 0, 1), (size[0], 0, 1), (0, size[1], 1), (*size, 1)]) @ cv2.invertAffineTransform(matrix).T
    left, top = corners.min(axis=0).clip(0).astype(int)
    right, bottom = np.ceil(corners.max(axis=0).clip(0)).astype(int)
    if not (part := image[top:bottom, left:right]).size:
        return np.full(size[::-1], border, np.uint8)
    small = reduced(part, min(1.25 * np.sqrt(abs(np.linalg.det(matrix[:, :2]))), 1))
    back = np.array([(part.shape[1] / small.shape[1], 0, left), (0, len(part) / len(small), top), (0, 0, 1)])
    return cv2.warpAffine(small, matrix @ back, size.tolist(), borderValue=(border,))


def _photographed(page: np.ndarray, rng: Generator) -> np.ndarray:
    height, width = page.shape
    page = page ** np.float32(np.exp(rng.uniform(-0.4, 0.8)))
    if rng.random() < 0.35:  # shadows
        page *= cv2.resize(rng.uniform(rng.uniform(0.4, 1), 1, (3, 3)).astype(np.float32), (width, height))
    if rng.random() < 0.3:
        page = cv2.GaussianBlur(page, (0, 0), 0.4 + 2.2 * rng.random() ** 4)
    top, left = rng.integers(500, size=2)
    noise = _NOISE[top : top + height, left : left + width] * np.float32(rng.choice([0, 0, 0.5, 1, 2, 4]))
    light = rng.uniform(200, 265) if rng.random() < 0.8 else rng.uniform(80, 200)
    pixels = (page * np.float32(light) + noise).clip(0, 255).astype(np.uint8)
    return recompressed(pixels, int(rng.integers(40, 98))) if rng.random() < 0.15 else pixels
