"""A picture of a signature after each stage of the chain (thesis 6.1)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..finding.boxes import inside, whole_of
from ..finding.cutting import CLOSE
from ..finding.regions import Region
from ..modules import Modules
from ..preprocessing.signature import Signature, clean
from . import numbers
from .pictures import LARGE, Preview, plain

HIDDEN = (230, 120, 20)  # RGB

MEANINGS = {
    "Found": "The handwriting as it was cut from its file. Any orange shows where print lay on or against the strokes.",
    "Framed": "Cropped to the ink, and brought to a standard size.",
    "Ink": "How dark each place is, with the paper's shades taken out and a typical stroke set to 1.",
    "Mask": "Each place decided: ink or paper.",
    "Skeleton": "The mask thinned to a line one pixel wide.",
}
STEP_MEANINGS = {
    "crop": "Cut to the box of the ink.",
    "underline": "Without a line drawn under the writing, if there was one.",
    "noise": "Without specks.",
    "thinning": "With a skeleton by thinning.",
    "scanning-circle": "With a skeleton by the Scanning Circle Algorithm.",
    "scale": "Stretched to a standard proportion.",
    "rotation": "Turned until its main axis is level.",
}


@dataclass(frozen=True, eq=False)
class Stage:
    name: str
    meaning: str
    picture: Preview  # its width and height are those of the signature's frame
    signature: Signature | None  # None before there is a frame


def stages_of(signature: Signature, modules: Modules) -> tuple[Stage, ...]:
    """From the file to `signature`, which is one of a Result that was made with these `modules`."""
    return tuple(_stages(signature, modules))


def compared(signature: Signature) -> Stage:
    """The last stage."""
    turn = f" and turned by {numbers.signed(signature.turn, 0)}° to suit the others" if signature.turn else ""
    return Stage("Compared", f"As it was measured{turn}.", _faded(signature), signature)


def _stages(final: Signature, modules: Modules) -> Iterator[Stage]:
    signature = clean(final.region) if modules.steps or final.turn else final
    yield Stage("Found", MEANINGS["Found"], _picture(signature, _with_hidden(final.region)), None)
    layers = {
        "Framed": signature.pixels,
        "Ink": _grey(signature.ink / signature.ink.max()),
        "Mask": _grey(signature.mask),
        "Skeleton": _grey(signature.skeleton),
    }
    for name, pixels in layers.items():
        yield Stage(name, MEANINGS[name], _picture(signature, pixels), signature)
    for name, step in zip(modules.to_dict()["steps"], modules.preparation, strict=True):
        signature = step(signature)
        yield Stage(f"After {name}", STEP_MEANINGS.get(name, "A step of your own."), _faded(signature), signature)
    yield compared(final)


def _with_hidden(region: Region) -> np.ndarray:
    pixels = region.pixels.copy()
    points = (region.hidden - region.box[:2]) * pixels.shape[1] / region.box[2]
    for point in points[inside(points, whole_of(pixels))].astype(int).tolist():
        cv2.circle(pixels, point, pixels.shape[1] // CLOSE, HIDDEN, -1)
    return pixels


def _faded(signature: Signature) -> Preview:
    """Pale, so that what is drawn on it stands out."""
    return _picture(signature, _grey(0.4 * signature.ink.clip(0, 1)))


def _grey(cover: np.ndarray) -> np.ndarray:
    return np.repeat((255 - 255 * cover[..., None].astype(np.float32)).astype(np.uint8), 3, axis=2)


def _picture(signature: Signature, pixels: np.ndarray) -> Preview:
    height, width = pixels.shape[:2]
    framed = replace(signature, pixels=pixels, ink=np.zeros((height, width), np.float32))  # the ink sets the size
    return Preview(plain(framed, width=LARGE), width, height)
