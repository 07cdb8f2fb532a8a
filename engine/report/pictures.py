"""Pictures of signatures for the page and the PDF: plain, coloured by departure, and with features drawn on.

Each, like the preview of a whole page, is a JPEG made from decoded pixels, so no upload's metadata can reach it.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from ..check.result import Result
from ..finding.boxes import reduced
from ..preprocessing.signature import MARGIN, RADIUS, Signature, coordinates, resample
from ..reading.picture import Picture
from . import palette, places
from .marks import Mark, feature_marks
from .typeface import BOLD_FILE

LARGE, SMALL = 1100, 560  # pixels of width; about 200 to the inch as printed across the page or a third of it
DETAILS = 3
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


@dataclass(frozen=True)
class Detail:
    """One place on the questioned signature, enlarged, and the same place on the references most like it."""

    number: int  # from 1 for the place that differs most, as marked by `detail_map`
    questioned: Jpeg
    references: tuple[tuple[int, Jpeg], ...]  # each with its number, from 1 in the order of `Result.references`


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


def overlay(result: Result, *, width: int = LARGE) -> Jpeg:
    """The questioned signature in `palette.QUESTIONED`, laid over the nearest reference in `palette.REFERENCE`."""
    nearest = result.departures.nearest[0]
    signatures = (result.references[nearest], result.questioned)
    maps = (np.eye(2, 3), places.placement(result.departures, nearest))
    ink = np.concatenate(
        [cv2.transform(coordinates(s.skeleton)[None], m)[0] for s, m in zip(signatures, maps, strict=True)]
    )
    corner, extent = ink.min(axis=0) - MARGIN * RADIUS, np.ptp(ink, axis=0) + 2 * MARGIN * RADIUS
    scale, size = _fit(extent, width)
    pixels = np.full((size[1], size[0], 3), 255, np.uint8)
    for signature, matrix, colour in zip(signatures, maps, (palette.REFERENCE, palette.QUESTIONED), strict=True):
        cover = cv2.warpAffine(_line(signature), scale * (matrix - np.c_[np.zeros((2, 2)), corner]), size)
        tint = np.linspace((255, 255, 255), ImageColor.getrgb(colour), 256).astype(np.uint8)
        # Multiplied like two inks, so that neither hides the other.
        pixels = np.asarray(cv2.multiply(pixels, cv2.applyColorMap(cover, tint[:, None]), scale=1 / 255), np.uint8)
    return _encode(pixels)


def details(result: Result, *, count: int = DETAILS, references: int = 3, width: int = 280) -> tuple[Detail, ...]:
    """The places that differ most, each beside up to `references` references, the nearest first. All are square."""
    found = result.departures
    return tuple(
        Detail(
            number,
            _enlarged(result.questioned, found.points[point], width),
            tuple(
                (index + 1, _enlarged(result.references[index], places.counterpart(found, point, index), width))
                for index in found.nearest[:references]
            ),
        )
        for number, point in enumerate(places.worst_places(found, count), start=1)
    )


def detail_map(result: Result, *, count: int = DETAILS, width: int = LARGE) -> Jpeg:
    """The questioned signature as it was found, with a numbered box round each of the `details`."""
    signature, found = result.questioned, result.departures
    centres = found.points[places.worst_places(found, count)]
    extent = np.vstack([(0, 0), signature.ink.shape[::-1], centres - places.REACH - 2, centres + places.REACH + 2])
    corner = extent.min(axis=0)
    scale, size = _fit(np.ptp(extent, axis=0), width)
    image = Image.fromarray(_window(signature, corner, scale, size))
    side, tag = 2 * places.REACH * scale, 11 + width // 80
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(BOLD_FILE, tag)
    for number, (x, y) in enumerate((centres - places.REACH - corner) * scale, start=1):
        pen.rectangle((x, y, x + side, y + side), outline=palette.QUESTIONED, width=tag // 8)
        pen.rectangle((x, y, x + tag, y + 1.2 * tag), palette.QUESTIONED)
        pen.text((x + tag / 2, y + 0.6 * tag), str(number), "white", font, "mm")
    return _encode(np.asarray(image))


def feature_overlays(result: Result, feature: str, *, width: int = SMALL) -> tuple[Jpeg, ...]:
    """The questioned signature at this `width`, then each reference, small, with this feature or kind drawn on."""
    references = (
        _marked(reference, feature_marks(result, index, only=feature), SMALL)
        for index, reference in enumerate(result.references)
    )
    return _marked(result.questioned, feature_marks(result, only=feature), width), *references


def _line(signature: Signature) -> NDArray[np.uint8]:
    """How much ink covers each pixel, with faint strokes made plain."""
    cover = np.maximum(signature.ink.clip(0, 1), signature.skeleton)
    return np.asarray(255 * cv2.GaussianBlur(cover, (0, 0), 0.5), np.uint8)


def _enlarged(signature: Signature, centre: NDArray[np.float32], width: int) -> Jpeg:
    return _encode(_window(signature, centre - places.REACH, width / (2 * places.REACH), [width, width]))


def _window(signature: Signature, corner: np.ndarray, scale: float, size: Sequence[int]) -> np.ndarray:
    """A part of the frame as it looked, with plain paper beyond its edges."""
    matrix = scale * np.column_stack([np.eye(2), -corner])
    paper = np.median(signature.pixels[::4, ::4], axis=(0, 1)).tolist()
    return cv2.warpAffine(signature.pixels, matrix, size, flags=cv2.INTER_CUBIC, borderValue=paper)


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


def _marked(signature: Signature, marks: Sequence[Mark], width: int) -> Jpeg:
    scale = _scale(signature.ink, width)
    faded = resample((255 - 130 * signature.ink.clip(0, 1)).astype(np.uint8), scale)
    pixels = cv2.cvtColor(faded, cv2.COLOR_GRAY2RGB)
    for mark in marks:
        thickness = max(round(width / 350), 2) if mark.label or len(marks) == 1 else 1
        outline = np.rint((mark.outline + 0.5) * scale).astype(np.int32)
        cv2.polylines(pixels, [outline], False, ImageColor.getrgb(mark.colour), thickness, cv2.LINE_AA)

    image, size = Image.fromarray(pixels), 11 + width // 110
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(BOLD_FILE, size)
    for mark in marks:
        place = mark.label_place(size / scale, signature.ink.shape) * scale
        pen.text(tuple(place), mark.label, mark.colour, font, "mm", stroke_width=2, stroke_fill="white")
    return _encode(np.asarray(image))


def _fit(extent: Sequence[float] | np.ndarray, width: int) -> tuple[float, list[int]]:
    """The scale at which something of this (width, height) fills a picture, and the picture's size."""
    scale = float(min(width / extent[0], TALLEST * width / extent[1]))
    return scale, [round(scale * side) for side in extent]


def _scale(frame: np.ndarray, width: int) -> float:
    return _fit(frame.shape[::-1], width)[0]


def _encode(pixels: np.ndarray) -> Jpeg:
    file = io.BytesIO()
    # Thin coloured lines bleed unless the colour is kept at full resolution.
    Image.fromarray(pixels).save(file, "JPEG", quality=80, subsampling=0)
    return Jpeg(file.getvalue(), pixels.shape[1], pixels.shape[0])
