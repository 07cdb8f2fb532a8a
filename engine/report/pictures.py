"""Pictures of signatures for the page and the PDF: plain, coloured by departure, and with features drawn on.

Each, like the preview of a whole page, is a JPEG made from decoded pixels, so no upload's metadata can reach it.
"""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from ..acquisition.picture import Picture
from ..acquisition.views import reduced
from ..features.feature import Feature
from ..preprocessing.signature import RADIUS, Signature, resample
from ..result import Result
from . import palette
from .typeface import BOLD_FILE

LARGE, SMALL = 1100, 560  # pixels of width; about 200 to the inch as printed across the page or a third of it
TALLEST = 0.5  # the most that a picture is high, as a share of the width asked for
BLEND = 0.06 * RADIUS  # pixels of the frame over which neighbouring points' degrees mix; judgement
GLOW = 0.05 * RADIUS  # pixels of the frame by which a departing stroke glows, for readers who cannot tell the hues


@dataclass(frozen=True)
class Jpeg:
    """An encoded picture and its size in pixels."""

    data: bytes = field(repr=False)
    width: int
    height: int


@dataclass(frozen=True)
class Preview:
    """A small picture of a page, and the page's size in its file's pixels, in which boxes are given."""

    jpeg: Jpeg
    width: float
    height: float


def preview(page: Picture) -> Preview:
    """The whole page, at most LARGE pixels a side."""
    height, width = page.pixels.shape[:2]
    jpeg = _encode(reduced(page.pixels, min(LARGE / max(width, height), 1)))
    return Preview(jpeg, width / page.scale, height / page.scale)


def plain(signature: Signature, *, width: int = SMALL) -> Jpeg:
    """The signature as it was found."""
    return _encode(resample(signature.pixels, _scale(signature.ink, width)))


def departure_map(result: Result, *, width: int = LARGE) -> Jpeg:
    """The questioned signature's strokes on white, in the colours of `palette.DEPARTURE`."""
    signature = result.questioned
    layers = np.stack([signature.ink, signature.skeleton, _degree_field(result)], dtype=np.float32)
    room = (round(2 * GLOW),) * 2  # a tight scan has none for the glow
    ink, skeleton, degree = np.pad(layers, ((0, 0), room, room))
    colour = _departure_colours()[np.rint(255 * degree).astype(np.uint8)]
    strokes = np.maximum(ink.clip(0, 1), cv2.dilate(skeleton, np.ones((2, 2))))
    glow = cv2.GaussianBlur(skeleton * degree**2, (0, 0), GLOW) * (1.2 * GLOW)
    cover = np.maximum(cv2.GaussianBlur(strokes, (0, 0), 0.6), glow.clip(0, 0.4))[..., None]
    return _encode(resample((255 - cover * (255 - colour)).astype(np.uint8), _scale(ink, width)))


def questioned_overlay(result: Result, *, only: str | None = None, width: int = LARGE) -> Jpeg:
    """The common features that were found on the questioned signature, or `only` the one of that name."""
    return _overlay(result.questioned, ((each.name, each.questioned) for each in result.matched), only, width)


def reference_overlays(result: Result, *, only: str | None = None, width: int = SMALL) -> tuple[Jpeg, ...]:
    """The same for each reference."""
    return tuple(
        _overlay(reference, ((each.name, each.references[index]) for each in result.matched), only, width)
        for index, reference in enumerate(result.references)
    )


def _degree_field(result: Result) -> NDArray[np.float32]:
    """At each pixel of the frame, the mean degree of the points near it."""
    height, width = result.questioned.mask.shape
    x, y = np.rint(result.departures.points).clip(0, (width - 1, height - 1)).astype(int).T
    sums = np.zeros((height, width, 2), np.float32)
    np.add.at(sums, (y, x), np.column_stack([result.departures.degree, np.ones(len(x))]))
    total, weight = cv2.split(cv2.GaussianBlur(sums, (0, 0), BLEND))
    return np.asarray(total / np.maximum(weight, 1e-12), np.float32).clip(0, 1)


def _departure_colours() -> NDArray[np.float32]:
    """(256, 3): RGB from degree 0 to degree 1."""
    stops = np.array([ImageColor.getrgb(colour) for colour in palette.DEPARTURE])
    places = np.linspace(0, 255, len(stops))
    return np.column_stack([np.interp(np.arange(256), places, channel) for channel in stops.T]).astype(np.float32)


def _overlay(
    signature: Signature, features: Iterable[tuple[str, Feature | None]], only: str | None, width: int
) -> Jpeg:
    scale = _scale(signature.ink, width)
    faded = resample((255 - 130 * signature.ink.clip(0, 1)).astype(np.uint8), scale)
    pixels = cv2.cvtColor(faded, cv2.COLOR_GRAY2RGB)
    shown = [(name, feature) for name, feature in features if feature and only in (None, name)]
    for _, feature in shown:
        thickness = 1 if feature.kind == "signature" and not only else max(round(width / 350), 2)
        outline = np.rint((feature.outline + 0.5) * scale).astype(np.int32)
        cv2.polylines(
            pixels, [outline], False, ImageColor.getrgb(palette.FEATURES[feature.kind]), thickness, cv2.LINE_AA
        )

    image, size = Image.fromarray(pixels), 11 + width // 110
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(BOLD_FILE, size)
    for name, feature in shown:
        if feature.kind != "signature":
            # A baseline's label hangs below its start, and a loop's stands above its top.
            corner, side = (0, 1) if feature.kind == "baseline" else (feature.outline[:, 1].argmin(), -1)
            place = feature.outline[corner] * scale + (0, 0.8 * side * size)
            x, y = place.clip((size, 0.6 * size), (image.width - size, image.height - 0.6 * size))
            label = name[0].upper() + name.split()[-1]
            pen.text((x, y), label, palette.FEATURES[feature.kind], font, "mm", stroke_width=2, stroke_fill="white")
    return _encode(np.asarray(image))


def _scale(frame: np.ndarray, width: int) -> float:
    rows, columns = frame.shape
    return min(width / columns, TALLEST * width / rows)


def _encode(pixels: np.ndarray) -> Jpeg:
    file = io.BytesIO()
    # Thin coloured lines bleed unless the colour is kept at full resolution.
    Image.fromarray(pixels).save(file, "JPEG", quality=85, subsampling=0)
    return Jpeg(file.getvalue(), pixels.shape[1], pixels.shape[0])
