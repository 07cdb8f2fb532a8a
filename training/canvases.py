"""The descriptor network's training set: each fitting signature as it is, and twice degraded."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from paraph.errors import InputError
from paraph.preprocessing.signature import Signature, clean
from paraph.reading.picture import read_picture
from paraph.strokes.canvas import draw_canvas
from paraph.strokes.layout import lay_out
from paraph.strokes.orientation import resemblance, turn_towards
from paraph.strokes.rose import rose_of

from .corpora import calibrating_signers, forged_signers, spread
from .degrade import degraded
from .documents import calibrating_writers, name_writers
from .work import stored

LEVELS = 40  # of a stored value, to a unit
MOST = 18  # genuine signatures of a signer, and as many forgeries


@dataclass(frozen=True)
class Canvas:
    """Sparse, because nine pixels in ten are paper."""

    shape: tuple[int, int]
    places: np.ndarray
    values: np.ndarray
    pixels: np.ndarray  # the layout's points on this canvas
    points: np.ndarray  # the same in sizes
    turn: float  # degrees anticlockwise that line it up with its signer's others

    def dense(self) -> np.ndarray:
        canvas = np.zeros((self.shape[0] * self.shape[1], 4), np.float32)
        canvas[self.places] = self.values / np.float32(LEVELS)
        return canvas.reshape(*self.shape, 4)


Variants = list[Canvas]  # of one signature: unchanged, degraded, and degraded with another kind of pen


@dataclass(frozen=True)
class SignerCanvases:
    name: str
    genuine: list[Variants]
    forged: list[Variants]


def canvases(corpus: str) -> list[SignerCanvases]:
    cv2.setNumThreads(1)
    return stored(f"{corpus}-canvases", _names if corpus == "media" else lambda: _signers(corpus))


def divided(corpus: str) -> tuple[list[SignerCanvases], list[SignerCanvases]]:
    """The signers for the descriptors, and those for calibration."""
    apart = {each.name for each in (calibrating_writers() if corpus == "media" else calibrating_signers(corpus))}
    every = canvases(corpus)
    return [each for each in every if each.name not in apart], [each for each in every if each.name in apart]


def _signers(corpus: str) -> list[SignerCanvases]:
    drawn = []
    for signer in forged_signers(corpus):
        genuine, forged = (spread(paths, MOST) for paths in (signer.genuine, signer.forged))
        every = _lined_up([*genuine, *forged])
        drawn.append(SignerCanvases(signer.name, every[: len(genuine)], every[len(genuine) :]))
    return drawn


def _names() -> list[SignerCanvases]:
    """Each name of each writer, in its four media. The other writers of that name stand in for imitators."""
    written: dict[tuple[str, bool], dict[str, list[Variants]]] = {}
    apart = calibrating_writers()
    for writer in name_writers("fitting"):
        for name in sorted({path.stem.split("-")[0] for path in writer.iterdir()}):
            written.setdefault((name, writer in apart), {})[writer.name] = _lined_up(sorted(writer.glob(f"{name}-*")))
    return [
        SignerCanvases(writer, own, [each for other in writers.values() if other is not own for each in other])
        for writers in written.values()
        for writer, own in writers.items()
    ]


def _lined_up(paths: Sequence[Path]) -> list[Variants]:
    """Turned towards the first few, as a questioned signature is towards its references."""
    signatures = [clean(read_picture(path, name="/".join(path.parts[-4:]))) for path in paths]
    roses = list(map(rose_of, signatures))
    resemblances = resemblance(roses, roses[:5])
    turns = [turn_towards(each[:1], [0]) for each in resemblances[:5]]
    return [_variants(each, turn_towards(own, turns)) for each, own in zip(signatures, resemblances, strict=True)]


def _variants(signature: Signature, turn: float) -> Variants:
    rng = np.random.default_rng(zlib.crc32(signature.sha256.encode()))
    variants = [_canvas(signature, turn)] * 3
    for index in (1, 2):
        with suppress(InputError):
            variants[index] = _canvas(clean(degraded(signature, rng, other_kind=index == 2)), turn)
    return variants


def _canvas(signature: Signature, turn: float) -> Canvas:
    canvas, pixels = draw_canvas(signature)
    places = np.flatnonzero(canvas[..., 0] > 0.5 / LEVELS).astype(np.int32)
    values = np.rint(LEVELS * canvas.reshape(-1, 4)[places]).clip(-127, 127).astype(np.int8)
    return Canvas((canvas.shape[0], canvas.shape[1]), places, values, pixels, lay_out(signature).points, turn)
