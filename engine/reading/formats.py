"""A file's format, told from its first bytes, and the refusal of a file that does not keep to it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from PIL.Image import DecompressionBombError

from ..errors import InputError
from .limits import too_many_pixels

FORMAT_NAMES = "PDF, PNG, JPEG, TIFF, WebP, AVIF, HEIC, GIF or BMP"

# Pillow tells formats apart too, but reports a file with a damaged header as no image at all.
_OPENINGS = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF.{4}WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "AVIF": rb".{4}ftyp(.{4}){0,8}avi[fs]",  # before HEIC: both may lead with the container's brand, mif1
    "HEIC": rb".{4}ftyp(he[iv][cmsx]|m[is]f1)",
    "PDF": rb".{0,1024}%PDF-",  # readers allow a preamble
}


def format_of(data: bytes, *, name: str) -> str:
    """The format's name, in Pillow's spelling. Raises InputError where it is none that Paraph reads."""
    if not data:
        raise InputError(f"{name}: is empty. Save or send it again.")
    for kind, opening in _OPENINGS.items():
        if re.match(opening, data, re.DOTALL):
            return kind
    raise InputError(f"{name}: is not an image or a PDF. Use a {FORMAT_NAMES} file.")


def damaged(name: str) -> InputError:
    return InputError(f"{name}: is cut off or damaged. Save or scan it again.")


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Whatever a decoder raises, as InputError. None of them lists what it may raise on a broken file."""
    try:
        yield
    except InputError:
        raise
    except DecompressionBombError as error:
        raise too_many_pixels(name) from error
    except MemoryError as error:
        raise InputError(f"{name}: needs more memory to unpack than is free. Crop it to the signature.") from error
    except Exception as error:
        raise damaged(name) from error
