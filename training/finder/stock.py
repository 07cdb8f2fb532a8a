"""The material of the finder's training pictures: real ink, real pages, drawn print and photographs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import skimage.data

from paraph.finding.boxes import Box, cropped, grown, whole_of
from paraph.finding.marks import paper_of
from paraph.model import SHIPPED
from paraph.preprocessing.signature import RADIUS, clean, resample
from paraph.reading.picture import Picture, read_picture
from paraph.samples.writers import random_writer

from .. import documents
from ..corpora import fitting_signers, folder_of
from ..work import kept
from . import printing

# Pictures of each fitting signer, so that no script dominates. SSBI is left out: its sheets are the test.
PER_SIGNER = {"cedar": 24, "dutch": 24, "bengali": 6, "hindi": 5, "utsig": 10, "svc2004": 4}
NAMES = 14  # of each Chinese writer
TRAJECTORIES = ("susig-blind", "susig-visual", "mcyt")  # every fifth signer of each is left out
DRAWN_WRITERS = 200
LETTERED = 130  # names in block letters, which the corpora are short of
LAYERS = {
    "paragraphs": 150,
    "lone_line": 700,
    "fields": 250,
    "lone_field": 400,
    "ruling": 50,
    "stamps": 200,
    "guilloche": 100,
    "dirt": 40,
    "drawing": 150,
}
FORMS = 400
BLANK_CHEQUES = "check_00[13579].*"  # the even numbers stay unseen
PHOTOGRAPHS = (  # of scikit-image's; the rest stay unseen
    *("astronaut.png", "brick.png", "camera.png", "coffee.png", "grass.png", "gravel.png", "ihc.png"),
    *("motorcycle_left.png", "retina.jpg", "hubble_deep_field.jpg"),
)
INK_LEVEL = 160  # of 255, for a typical stroke
PAGE = 1750  # pixels along a stored page: A4 at 150 dpi

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Sheet:
    """A page, grey or RGB, and the boxes of what is on it."""

    pixels: np.ndarray
    signatures: tuple[Box, ...] = ()
    writing: tuple[Box, ...] = ()
    notes: tuple[Box, ...] = ()
    decoys: tuple[Box, ...] = ()
    clear: tuple[Box, ...] = ()
    fields: tuple[Box, ...] = ()  # empty places where something could be written

    @cached_property
    def grey(self) -> np.ndarray:
        return self.pixels if self.pixels.ndim == 2 else self.pixels.min(axis=2)

    @cached_property
    def unsigned(self) -> "Sheet":
        """With its signatures painted out, and fields in their places."""
        return replace(self, pixels=_without(self.signatures, self.pixels), signatures=(), fields=self.signatures)


@dataclass(frozen=True, eq=False)
class Stock:
    signers: list[list[np.ndarray]]  # each one's inks: 0 on paper, and INK_LEVEL on a typical stroke
    lettering: list[np.ndarray]  # the same, of block letters and figures
    entries: list[np.ndarray]  # the same, of words and lines from the real letters and cheques
    decoys: list[np.ndarray]  # the same, of the real letters' logos, stamps, type and dirt
    layers: dict[str, list[np.ndarray]]
    letters: list[Sheet]
    cheques: list[Sheet]
    blank_cheques: list[Sheet]
    forms: list[Sheet]
    photographs: list[Sheet]


def stock(fonts: Sequence[Path]) -> Stock:

    def make() -> Stock:
        rng = np.random.default_rng(0)
        letters = [_sheet(letter, grey=True) for letter in documents.letters("fitting")]
        cheques = [_sheet(cheque, grey=False) for cheque in documents.cheques("fitting")]
        blanks = sorted(folder_of("blank-cheques").glob(BLANK_CHEQUES))
        return Stock(
            signers=_signers(rng) + [[_from_letter(each, box)] for each in letters for box in each.clear],
            lettering=[trimmed(printing.hand_lettering(rng)) for _ in range(LETTERED)],
            entries=[_lifted(sheet, box) for sheet in (*letters, *cheques) for box in sheet.writing[:3]],
            decoys=[_lifted(sheet, box) for sheet in letters for box in sheet.decoys[:3]],
            layers={
                kind: [getattr(printing, kind)(fonts, rng) for _ in range(count)] for kind, count in LAYERS.items()
            },
            letters=letters,
            cheques=cheques,
            blank_cheques=[Sheet(_paged(_read(path))) for path in blanks],
            forms=[Sheet(~page, fields=fields) for page, fields in (printing.form(fonts, rng) for _ in range(FORMS))],
            photographs=[Sheet(_read(Path(skimage.data.data_dir) / name)) for name in PHOTOGRAPHS],
        )

    return kept("finder-stock", SHIPPED, make)


def pick(things: Sequence[T], rng: np.random.Generator) -> T:
    return things[int(rng.integers(len(things)))]


def _signers(rng: np.random.Generator) -> list[list[np.ndarray]]:
    def some(files: Sequence[Path], count: int) -> list[np.ndarray]:
        return [_ink(_read(files[index])) for index in rng.permutation(len(files))[:count]]

    signers = [
        some(signer.genuine + signer.forged, count)
        for corpus, count in PER_SIGNER.items()
        for signer in fitting_signers(corpus)
    ]
    for writer in documents.name_writers("fitting"):  # twice, or the script would be rare
        signers += [some(sorted(writer.glob(pattern)), NAMES) for pattern in ("*-paper.*", "*")]
    for name in TRAJECTORIES:
        tables = np.load(folder_of("trajectories") / f"{name}.npz")
        keys = sorted(key for key in tables if "genuine" in key)
        for signer in [each for i, each in enumerate(sorted({key.split("/")[0] for key in keys})) if i % 5]:
            signers.append([_traced(tables[key], rng) for key in [k for k in keys if k.startswith(f"{signer}/")][:3]])
    return signers + [[_ink(random_writer(1000 + seed).genuine(0))] for seed in range(DRAWN_WRITERS)]


def _ink(pixels: np.ndarray) -> np.ndarray:
    return trimmed(cv2.convertScaleAbs(clean(Picture("", pixels, "")).ink, alpha=INK_LEVEL))


def _traced(table: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A pen's trajectory as an even line."""
    points = table[:, :2] - table[:, :2].min(axis=0)
    points = points * RADIUS / np.sqrt(points.var(axis=0).sum()) + 8
    ink = np.zeros(points.max(axis=0).astype(int)[::-1] + 8, np.uint8)
    strokes = [(16 * part).astype(np.int32) for part in np.split(points, np.flatnonzero(table[:, 4])) if len(part)]
    return trimmed(cv2.polylines(ink, strokes, False, INK_LEVEL, int(rng.integers(2, 6)), cv2.LINE_AA, 4))


def trimmed(ink: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect((ink > 20).view(np.uint8))
    return ink[y : y + height, x : x + width].copy()


def _from_letter(sheet: Sheet, box: Box) -> np.ndarray:
    return _ink(np.dstack([np.pad(cropped(sheet.grey, box), 20, constant_values=255)] * 3))


def _lifted(sheet: Sheet, box: Box) -> np.ndarray:
    """The marks in a box, without the paper's pattern."""
    grey = cropped(sheet.grey, grown(box, 0.03, whole_of(sheet.grey)))
    dark = np.maximum(cv2.subtract(paper_of(grey, 15), grey), 22) - 22
    return cv2.convertScaleAbs(dark, alpha=1.3 * INK_LEVEL / max(int(dark.max()), 1))


def _sheet(labelled: documents.Labelled, *, grey: bool) -> Sheet:
    pixels = _without(labelled.unsure, _read(labelled.path))
    small = _paged(np.ascontiguousarray(pixels[..., 1]) if grey else pixels)

    def scaled(boxes: Sequence[Box]) -> tuple[Box, ...]:
        sides = np.rint(len(small) / len(pixels) * np.reshape(boxes, (-1, 4)))
        return tuple((x, y, width, height) for x, y, width, height in sides.astype(int).tolist())

    kinds = (labelled.signatures, labelled.writing, labelled.notes, labelled.decoys, labelled.clear)
    return Sheet(small, *map(scaled, kinds))


def _paged(pixels: np.ndarray) -> np.ndarray:
    return resample(pixels, min(PAGE / max(pixels.shape), 1))


def _without(boxes: Sequence[Box], pixels: np.ndarray) -> np.ndarray:
    pixels = pixels.copy()
    for x, y, width, height in boxes:
        window = cropped(pixels, (max(x - 6, 0), max(y - 6, 0), width + 12, height + 12))
        window[:] = paper_of(window, 21)
    return pixels


def _read(path: Path) -> np.ndarray:
    return read_picture(path, name="").pixels
