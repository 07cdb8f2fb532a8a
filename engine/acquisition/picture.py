"""Anything that holds an image, as upright 8-bit RGB pixels on an opaque background."""

import hashlib
import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from typing_extensions import TypeIs

from ..errors import InputError

Source = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | np.ndarray

FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP")


@dataclass(frozen=True, eq=False)
class Picture:
    """`pixels` is (height, width, 3). `sha256` is of the file, or of the pixels where there was no file."""

    name: str
    pixels: NDArray[np.uint8]
    sha256: str
    page: int = 1  # counted from 1
    scale: float = 1.0  # pixels of `pixels` per pixel of the upright file; below 1 where a huge image was reduced


def is_source(value: object) -> TypeIs[Source]:
    """One source rather than a collection of them; a path, a file and an array can all be iterated too."""
    return isinstance(value, str | os.PathLike | bytes | Image.Image | np.ndarray) or hasattr(value, "read")


def read_pages(source: Source, *, name: str, page: int | None = None) -> Iterator[Picture]:
    """Decode one page at a time, or only `page`."""
    picture = read_picture(source, name=name)
    if page not in (None, 1):
        raise InputError(f"{picture.name}: has no page {page}. Choose page 1.")
    yield picture


def read_picture(source: Source, *, name: str) -> Picture:
    """Decode `source`; `name` stands in where it has no file name. Raises InputError for what is no whole image."""
    if isinstance(source, np.ndarray | Image.Image):
        pixels = _rgb(Image.fromarray(_eight_bit(source)) if isinstance(source, np.ndarray) else source)
        return Picture(name, pixels, hashlib.sha256(pixels.tobytes()).hexdigest())
    if isinstance(source, bytes):
        data = source
    elif isinstance(source, str | os.PathLike):
        name = Path(source).name
        try:
            data = Path(source).read_bytes()
        except OSError as error:
            raise InputError(f"{source}: cannot be opened ({error.strerror}). Check the path.") from error
    else:
        name, data = Path(str(getattr(source, "name", name))).name, source.read()
    try:
        pixels = _rgb(Image.open(io.BytesIO(data), formats=FORMATS))
    except UnidentifiedImageError as error:
        raise InputError(f"{name}: is not an image. Use a PNG, JPEG, TIFF, WebP or BMP file.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name}: is cut off or damaged. Save or scan it again.") from error
    return Picture(name, pixels, hashlib.sha256(data).hexdigest())


def _rgb(image: Image.Image) -> NDArray[np.uint8]:
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bit(np.asarray(image)))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("RGB"))


def _eight_bit(values: np.ndarray) -> NDArray[np.uint8]:
    """Scale by the brightest value: scanners put 10, 12 or 16 bits in the same container."""
    if values.dtype == np.uint8:
        return values
    return np.rint(values.clip(0) * (255 / (float(values.max()) or 1))).astype(np.uint8)
