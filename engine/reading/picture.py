"""Anything that holds an image, as upright 8-bit RGB pixels on an opaque background."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from typing_extensions import TypeIs

from ..errors import InputError
from .files import Buffer, File, name_of, read_bytes, size_of
from .formats import format_of
from .heic_pages import HeicPages
from .image_pages import ImagePages, opened_pixels
from .limits import FILE_BYTES, check_file
from .pixels import Scaled, check_array, to_rgb

Source = File | Image.Image | np.ndarray


@dataclass(frozen=True, eq=False)
class Picture:
    """`pixels` is (height, width, 3). `sha256` is of the whole file, or of the pixels where there was no file."""

    name: str
    pixels: NDArray[np.uint8]
    sha256: str
    page: int = 1  # counted from 1
    scale: float = 1.0  # pixels of `pixels` per pixel of the upright file; below 1 where a huge image was reduced
    file_bytes: int | None = None  # None where there was no file
    pages: int = 1  # in the file

    @property
    def page_size(self) -> tuple[int, int]:
        """Width and height in the upright file's pixels."""
        return round(self.pixels.shape[1] / self.scale), round(self.pixels.shape[0] / self.scale)


class Pages(Protocol):
    """A file whose headers have passed the limits."""

    def __len__(self) -> int: ...

    def pixels(self, index: int) -> Scaled: ...


def is_source(value: object) -> TypeIs[Source]:
    """One source rather than a collection of them; a path, a file and an array can all be iterated too."""
    return isinstance(value, str | os.PathLike | Buffer | Image.Image | np.ndarray) or hasattr(value, "read")


def read_pages(source: Source, *, name: str, page: int | None = None) -> Iterator[Picture]:
    """Decode one page at a time, or only `page`, counted from 1. `name` stands in where there is no file name.

    Iterating raises InputError for what is no whole image or PDF, is past a limit, or lacks that page.
    """
    if not is_source(source):
        raise InputError(
            f"{name}: is of type {type(source).__name__}. Give a path, bytes, a file object, a PIL image or an array."
        )
    if isinstance(source, np.ndarray | Image.Image):
        (number,) = _numbers(1, page, name=name)
        pixels, scale = _in_memory(source, name=name)
        yield Picture(name, pixels, hashlib.sha256(pixels.data).hexdigest(), number, scale)
        return
    name = name_of(source, default=name)
    check_file(size_of(source), name=name)
    data = read_bytes(source, name=name, most=FILE_BYTES + 1)
    check_file(len(data), name=name)  # a stream's size shows only now
    pages, sha256 = _pages(data, name=name, only=page), hashlib.sha256(data).hexdigest()
    for number in _numbers(len(pages), page, name=name):
        pixels, scale = pages.pixels(number - 1)
        yield Picture(name, pixels, sha256, number, scale, len(data), len(pages))
        del pixels  # or this page would stay in memory while the next is decoded


def read_picture(source: Source, *, name: str) -> Picture:
    """The first page of `source`."""
    return next(read_pages(source, name=name))


def _in_memory(source: np.ndarray | Image.Image, *, name: str) -> Scaled:
    if isinstance(source, Image.Image):
        return opened_pixels(source, name=name)
    check_array(source, name=name)
    return to_rgb(source)


def _pages(data: bytes, *, name: str, only: int | None) -> Pages:
    kind = format_of(data, name=name)
    if kind == "PDF":
        from .pdf_pages import PdfPages  # most checks need no PDF library

        return PdfPages(data, name=name, only=only)
    return HeicPages(data, name=name) if kind == "HEIC" else ImagePages(data, kind=kind, name=name)


def _numbers(count: int, page: int | None, *, name: str) -> range:
    if page is None:
        return range(1, count + 1)
    if not 1 <= page <= count:
        choice = "page 1, its only one" if count == 1 else f"a page from 1 to {count}"
        raise InputError(f"{name}: has no page {page}. Choose {choice}.")
    return range(page, page + 1)
