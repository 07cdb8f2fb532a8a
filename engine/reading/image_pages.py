"""The pages of an image file. Only TIFF has several: an animation's frames and a phone's previews are not pages."""

import io
import math
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice

import cv2
import numpy as np
from PIL import Image, ImageSequence
from PIL.ExifTags import Base as Tag
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.TiffImagePlugin import TiffImageFile

from ..errors import InputError
from .formats import damaged
from .limits import DECODER_BYTES, PAGES, check_pages, check_pixels, too_many_pixels
from .pixels import KEPT_PIXELS, Scaled, reduction, to_rgb

# Peak bytes per pixel, measured with the lowest versions that pyproject.toml allows.
WEBP_COST = 8.5  # by OpenCV
ANIMATED_WEBP_COST = 17.0  # by Pillow, which would take as much for a still one
DEEP_COST = 20.0  # 16-bit colour, by Pillow and then by OpenCV
AVIF_COST = {"RGB": 13.5, "RGBA": 18.0}  # 12 and 14 with 8 bits; the rest is an allowance for 10, by judgement

ASPECTS = (1.01, 4.5)  # ratios of a TIFF's two resolutions that are believed; fax has 1.04, 1.92 and 2.08
NOT_A_PAGE = 0b101  # the bits of a TIFF's NewSubfileType that mark a thumbnail and a mask

_FAILURES = (OSError, SyntaxError, ValueError, TypeError, EOFError, LookupError, RuntimeError, struct.error, cv2.error)
_WARNINGS = threading.Lock()  # the warning filters belong to the whole process


class ImagePages:
    """Reads the headers when made, and decodes a page when asked."""

    def __init__(self, data: bytes, *, kind: str, name: str) -> None:
        self._data, self._kind, self._name = data, kind, name
        with _refusing(name), _quiet():
            image = self._open()
            check_size(image, name=name)
            self._frames = self._tiff_frames(image) if isinstance(image, TiffImageFile) else [0]

    def __len__(self) -> int:
        return len(self._frames)

    def pixels(self, index: int) -> Scaled:
        """Opens the file afresh, so that no decoded page stays in memory."""
        frame = self._frames[index]
        with _refusing(self._name):
            with _quiet():
                image = self._open()
                image.seek(frame)
            if _is_still_webp(image) or _loses_bits(image):
                return to_rgb(self._by_opencv(frame), orientation=_orientation(image))
            width, factor = image.width, reduction(math.prod(image.size))
            image.draft(None, (width // factor, image.height // factor))  # only JPEG can decode at a reduced size
            drafted = round(width / image.width)
            pixels, scale = _converted(image)
            return pixels, scale / drafted

    def _open(self) -> ImageFile:
        return Image.open(io.BytesIO(self._data), formats=[self._kind])

    def _by_opencv(self, frame: int) -> np.ndarray:
        _, (values,) = cv2.imdecodemulti(
            np.frombuffer(self._data, np.uint8), cv2.IMREAD_UNCHANGED, range=(frame, frame + 1)
        )
        return cv2.cvtColor(values, cv2.COLOR_BGRA2RGBA if values.shape[2] == 4 else cv2.COLOR_BGR2RGB, values)

    def _tiff_frames(self, image: TiffImageFile) -> list[int]:
        """Checks every page, because Pillow takes a file cut off between pages for a shorter one."""
        frames, tags = [], image.tag_v2
        for frame, _ in enumerate(islice(ImageSequence.Iterator(image), 3 * PAGES + 1)):
            starts = tags.get(Tag.StripOffsets) or tags[Tag.TileOffsets]
            lengths = tags.get(Tag.StripByteCounts) or tags.get(Tag.TileByteCounts, ())
            if any(start + length > len(self._data) for start, length in zip(starts, lengths, strict=False)):
                raise damaged(self._name)
            if not tags.get(Tag.NewSubfileType, 0) & NOT_A_PAGE:
                frames.append(frame)
                check_pages(len(frames), name=self._name)
                check_size(image, name=self._name)
        if tags.next:
            raise damaged(self._name)
        return frames or [0]


def opened_pixels(image: Image.Image, *, name: str) -> Scaled:
    """The current frame of a caller's image, which may not have been decoded yet."""
    if 0 in image.size:
        raise InputError(f"{name}: has no pixels. Check how it was cropped.")
    check_pixels(*image.size, name=name)
    with _refusing(name):
        return _converted(image)


def check_size(image: Image.Image, *, name: str) -> None:
    """Refuse, from its header, an image above the limits or too costly to decode."""
    check_pixels(*image.size, name=name, bytes_per_pixel=_cost(image))


def _cost(image: Image.Image) -> float:
    """Peak bytes per pixel in decoding."""
    stored = 4 if len(image.getbands()) > 1 or image.mode in ("I", "F") else 2 if ";16" in image.mode else 1
    if isinstance(image, JpegImageFile):
        samples = [across * down for _, across, down, _ in image.layer]
        coefficients = 2 * sum(samples) / max(*samples, 1) if image.info.get("progressive") else 0
        return coefficients + stored / reduction(math.prod(image.size)) ** 2
    if isinstance(image, TiffImageFile):
        tags = image.tag_v2
        bits = max(tags.get(Tag.BitsPerSample, (1,))) * tags.get(Tag.SamplesPerPixel, 1)
        strips = len(tags.get(Tag.StripOffsets) or tags[Tag.TileOffsets])
        unpacked_strip = bits / 8 / strips if image.use_load_libtiff else 0
        turned_copy = stored if tags.get(Tag.Orientation, 1) != 1 else 0
        return stored + unpacked_strip + turned_copy
    if image.format == "WEBP":
        return WEBP_COST if _is_still_webp(image) else ANIMATED_WEBP_COST
    return AVIF_COST.get(image.mode, stored) if image.format == "AVIF" else stored


def _converted(image: Image.Image) -> Scaled:
    aspect = _aspect(image)  # first: a TIFF turns itself, and forgets its orientation, as it loads
    with _quiet() if math.prod(image.size) > KEPT_PIXELS else nullcontext():
        image.load()
    return to_rgb(image, orientation=_orientation(image), aspect=aspect)


def _is_still_webp(image: Image.Image) -> bool:
    return image.format == "WEBP" and not getattr(image, "is_animated", False)


def _loses_bits(image: ImageFile) -> bool:
    """Pillow keeps the high byte of 16-bit colour, which is nearly empty where a scanner used 10 to 14 bits."""
    is_deep = image.mode in ("RGB", "RGBA") and any(";16" in str(tile.args) for tile in image.tile[:1])
    if not is_deep or image.format == "BMP" or math.prod(image.size) * DEEP_COST > DECODER_BYTES:
        return False
    return 0 < np.max(image.getextrema()[:3]) < 2 ** (14 - 8)


def _orientation(image: Image.Image) -> int:
    with suppress(*_FAILURES), _quiet():  # broken metadata is no reason to refuse whole pixels
        return int(image.getexif().get(Tag.Orientation, 1))
    return 1


def _aspect(image: Image.Image) -> float:
    """An upright pixel's height over its width. Viewers heed it only in TIFF, so elsewhere it may be wrong."""
    if not isinstance(image, TiffImageFile):
        return 1.0
    across, down = (float(image.tag_v2.get(tag, 0)) for tag in (Tag.XResolution, Tag.YResolution))
    if not (across > 0 and down > 0 and ASPECTS[0] < max(across / down, down / across) < ASPECTS[1]):
        return 1.0
    return down / across if _orientation(image) > 4 else across / down


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise too_many_pixels(name) from error
    except _FAILURES as error:
        raise damaged(name) from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Pillow warns of bad headers, which are refused here, and of 90 megapixels, which are within the limit."""
    with _WARNINGS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        yield
