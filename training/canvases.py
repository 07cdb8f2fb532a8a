"""The descriptor network's training set: each fitting signature as it is, and twice degraded."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from paraph.errors import InputError
from paraph.evaluation.corpus import SignerFiles
from paraph.model import SHIPPED
from paraph.preprocessing.signature import Signature, clean
from paraph.reading.picture import read_picture
from paraph.strokes.canvas import draw_canvas
from paraph.strokes.layout import lay_out
from paraph.strokes.pressure import pressure_maps

from .corpora import fitting_signers
from .degrade import degraded
from .work import kept

ZOOM = 2  # stored finer than they are used, so that turning them adds no blur


@dataclass(frozen=True)
class Canvas:
    """Sparse, because nine pixels in ten are paper."""

    shape: tuple[int, int]
    places: np.ndarray
    values: np.ndarray
    pixels: np.ndarray  # the layout's points on this canvas
    points: np.ndarray  # the same in sizes

    def dense(self) -> np.ndarray:
        canvas = np.zeros((self.shape[0] * self.shape[1], 4), np.float32)
        canvas[self.places] = self.values
        return canvas.reshape(*self.shape, 4)


Variants = list[Canvas]  # of one signature: unchanged, degraded, and degraded with another kind of pen
SignerCanvases = tuple[list[Variants], list[Variants]]  # genuine, forged


def canvases(corpus: str) -> list[SignerCanvases]:
    def drawn(signer: SignerFiles) -> SignerCanvases:
        return [_variants(path) for path in signer.genuine], [_variants(path) for path in signer.forged]

    cv2.setNumThreads(1)
    return kept(f"{corpus}-canvases", SHIPPED, lambda: list(map(drawn, fitting_signers(corpus))))


def _variants(path: Path) -> Variants:
    rng = np.random.default_rng(zlib.crc32("/".join(path.parts[-4:]).encode()))
    signature = clean(read_picture(path, name=""))
    variants = [_canvas(signature)]
    for other_kind in (False, True):
        try:
            variants.append(_canvas(clean(degraded(signature, rng, other_kind=other_kind))))
        except InputError:
            variants.append(variants[0])
    return variants


def _canvas(signature: Signature) -> Canvas:
    layout = lay_out(signature)
    canvas, pixels = draw_canvas(signature, layout, pressure_maps(signature), zoom=ZOOM)
    places = np.flatnonzero(canvas[..., 0] > 0).astype(np.int32)
    values = canvas.reshape(-1, 4)[places].astype(np.float16)
    return Canvas((canvas.shape[0], canvas.shape[1]), places, values, pixels, layout.points)
