"""A decoded image of any depth and colour model, as upright 8-bit RGB of bounded size."""

import math
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..errors import InputError
from .limits import check_pixels

KEPT_PIXELS = 52_000_000  # a larger image is reduced; judgement: the "50-megapixel" cameras of phones stay whole
BAND_PIXELS = 2**18  # converted at a time, so that no second copy of a huge image is made; fits a processor's cache
WHITES = (1, 2**8 - 1, 2**10 - 1, 2**12 - 1, 2**14 - 1, 2**16 - 1)  # scanners put any of these depths in 16 bits
OVERSHOOT = 1.25  # how far above white a filter may leave floating-point values; judgement
DARK_SHARE = 0.002  # of what is opaque; judgement: a signature darkens more of a sheet than this

Pixels = NDArray[np.uint8]
Scaled = tuple[Pixels, float]  # and their pixels per pixel of the upright file

_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # OpenCV's code for each EXIF orientation; 5 to 8 transpose first


def to_rgb(image: Image.Image | np.ndarray, *, orientation: int = 1, aspect: float = 1.0) -> Scaled:
    """Flatten, reduce and turn `image`. `orientation` is EXIF's; `aspect` is an upright pixel's height over width."""
    width, height = _size(image)
    factor = reduction(width * height * max(aspect, 1 / aspect))
    backdrop = _backdrop(image) if _has_transparency(image) else None
    pixels = np.empty((math.ceil(height / factor), math.ceil(width / factor), 3), np.uint8)
    top = 0
    for band in _bands(image, multiple=factor):
        if backdrop:
            band = Image.alpha_composite(Image.new("RGBA", band.size, backdrop), band.convert("RGBA"))
        band = band if band.mode == "RGB" else band.convert("RGB")
        band = band if factor == 1 else band.reduce(factor)
        pixels[top : top + band.height] = np.asarray(band)
        top += band.height
    return _squared(_upright(pixels, orientation), aspect), 1 / factor


def reduction(pixels: float) -> int:
    """The whole number by which the sides of an image with so many pixels are divided."""
    return max(math.ceil(math.sqrt(pixels / KEPT_PIXELS)), 1)


def check_array(array: np.ndarray, *, name: str) -> None:
    """Refuse an array that is no image."""
    if array.size == 0 or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= 4)):
        raise InputError(
            f"{name}: is an array of shape {array.shape}. Use (height, width), or (height, width, 3 or 4) for colour."
        )
    if array.dtype.kind not in "buif":
        raise InputError(f"{name}: is an array of {array.dtype}. Use uint8, uint16, bool, or floats from 0 to 1.")
    check_pixels(*_size(array), name=name)
    if array.dtype.kind == "f" and not np.isfinite([array.min(), array.max()]).all():
        raise InputError(f"{name}: holds NaN or infinity. Replace them with the paper's value.")


def _size(image: Image.Image | np.ndarray) -> tuple[int, int]:
    return image.size if isinstance(image, Image.Image) else (image.shape[1], image.shape[0])


def _has_transparency(image: Image.Image | np.ndarray) -> bool:
    return image.has_transparency_data if isinstance(image, Image.Image) else image.shape[2:] in ((2,), (4,))


def _backdrop(image: Image.Image | np.ndarray) -> str:
    """Black behind light strokes on a clear ground; white behind all else, such as a sheet with clear corners."""
    opaque = dark = 0
    for band in _bands(image):
        grey, alpha = (np.asarray(channel) for channel in band.convert("RGBA").convert("LA").split())
        opaque += int(alpha.sum())
        dark += int(alpha[grey < 128].sum())
    return "black" if opaque < 128 * math.prod(_size(image)) and dark < DARK_SHARE * opaque else "white"


def _bands(image: Image.Image | np.ndarray, *, multiple: int = 1) -> Iterator[Image.Image]:
    """Runs of rows from the top, with 8 bits a channel; the height of all but the last divides by `multiple`."""
    if isinstance(image, np.ndarray) and image.dtype == np.uint8:
        return (Image.fromarray(_without_lone_channel(rows)) for rows in _rows(image, multiple))
    if isinstance(image, Image.Image) and not image.mode.startswith(("I", "F")):
        return _rows(image, multiple)
    return _deep_bands(image, multiple)


def _deep_bands(image: Image.Image | np.ndarray, multiple: int) -> Iterator[Image.Image]:
    # Pillow's own conversion clips at 255 instead of scaling.
    brightest = np.fmax.reduce([np.fmax.reduce(np.atleast_3d(rows), axis=(0, 1)) for rows in _rows(image, multiple)])
    colours = 3 if len(brightest) >= 3 else 1
    whites = [_white(brightest[:colours].max())] * colours + [_white(alpha) for alpha in brightest[colours:]]
    clear = image.info.get("transparency") if isinstance(image, Image.Image) else None
    for rows in _rows(image, multiple):
        values = np.atleast_3d(rows)
        scaled = np.rint(np.nan_to_num(values * (255 / np.array(whites)), nan=255).clip(0, 255)).astype(np.uint8)
        if clear is not None:
            scaled = np.dstack([scaled, np.uint8(255) * (values != clear)])
        yield Image.fromarray(_without_lone_channel(scaled))


def _white(brightest: np.number) -> float:
    """The least full scale that holds `brightest`."""
    slack = OVERSHOOT if isinstance(brightest, np.floating) else 1
    return next((white for white in WHITES if float(brightest) <= slack * white), float(brightest))


def _rows(image: Any, multiple: int) -> Iterator[Any]:
    width, height = _size(image)
    step = multiple * math.ceil(BAND_PIXELS / (width * multiple))
    for top in range(0, height, step):
        bottom = min(top + step, height)
        yield image.crop((0, top, width, bottom)) if isinstance(image, Image.Image) else image[top:bottom]


def _without_lone_channel(values: np.ndarray) -> np.ndarray:
    return values[..., 0] if values.shape[2:] == (1,) else values


def _upright(pixels: np.ndarray, orientation: int) -> np.ndarray:
    # Pillow's exif_transpose would copy the image before its reduction.
    if orientation in (5, 6, 7, 8):
        pixels = cv2.transpose(pixels)
    return cv2.flip(pixels, _FLIPS[orientation], pixels) if orientation in _FLIPS else pixels


def _squared(pixels: np.ndarray, aspect: float) -> np.ndarray:
    if aspect == 1:
        return pixels
    size = (round(pixels.shape[1] * max(1 / aspect, 1)), round(pixels.shape[0] * max(aspect, 1)))
    # Interpolating would give a fax shades of grey, which would be read as pen pressure.
    return cv2.resize(pixels, size, interpolation=cv2.INTER_NEAREST_EXACT)
