"""The pages of an image file. Only TIFF has several: an animation's frames and a phone's previews are not pages."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError
from PIL.ExifTags import Base as Tag
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.TiffImagePlugin import TiffImageFile

from ..errors import InputError
from .formats import refusing
from .jpeg_scans import strict_jpeg
from .limits import DECODER_BYTES, check_pages, check_pixels
from .pixels import KEPT_PIXELS, Scaled, reduction, to_rgb
from .png_chunks import bare_png
from .tiff_frames import page_frames, unopened
from .tiff_planes import needs_splitting, planes

# Peak bytes per pixel, measured with the lowest versions that pyproject.toml allows.
WEBP_COST = 8.5  # by OpenCV
ANIMATED_WEBP_COST = 17.0  # by Pillow, which would take as much for a still one
DEEP_COST = 20.0  # 16-bit colour, by Pillow and then by OpenCV
PLANE_COST = 4.0  # a channel: each 16-bit plane, and its copy in the whole
AVIF_COST = {"RGB": 13.5, "RGBA": 18.0}  # 12 and 14 with 8 bits; the rest is an allowance for 10, by judgement

ASPECTS = (1.01, 4.5)  # ratios of a TIFF's two resolutions that are believed; fax has 1.04, 1.92 and 2.08
XMP_KEYS = ("xmp", "XML:com.adobe.xmp")  # in Pillow's `info`

_WARNINGS = threading.Lock()  # the warning filters belong to the whole process


class ImagePages:
    """Reads the headers when made, and decodes a page when asked."""

    def __init__(self, data: bytes, *, kind: str, name: str) -> None:
        self._data, self._kind, self._name = bare_png(data) if kind == "PNG" else data, kind, name
        with refusing(name), _quiet():
            image = self._open(self._data)
            check_size(image, name=name)
            self._frames = self._tiff_frames(image) if isinstance(image, TiffImageFile) else [0]

    def __len__(self) -> int:
        return len(self._frames)

    def pixels(self, index: int) -> Scaled:
        """Opens the file afresh, so that no decoded page stays in memory."""
        frame = self._frames[index]
        with refusing(self._name):
            data = strict_jpeg(self._data, name=self._name) if self._kind == "JPEG" else self._data
            with _quiet():
                image = self._open(data)
                image.seek(frame)
            if isinstance(image, TiffImageFile):
                if Tag.Orientation not in image.tag_v2:  # or it would turn itself by XMP's as it loads
                    image.getexif()[Tag.Orientation] = 1
                if needs_splitting(image):
                    return to_rgb(_joined(image, data), aspect=_aspect(image))
            if _is_still_webp(image) or _loses_bits(image):
                return to_rgb(self._by_opencv(frame), orientation=_orientation(image))
            width, factor = image.width, reduction(math.prod(image.size))
            image.draft(None, (width // factor, image.height // factor))  # only JPEG can decode at a reduced size
            drafted = round(width / image.width)
            pixels, scale = _converted(image)
            return pixels, scale / drafted

    def _open(self, data: bytes) -> ImageFile:
        try:
            return Image.open(io.BytesIO(data), formats=[self._kind])
        except UnidentifiedImageError as error:
            if self._kind == "TIFF":
                raise unopened(data, name=self._name) from error
            raise

    def _by_opencv(self, frame: int) -> np.ndarray:
        _, (values,) = cv2.imdecodemulti(
            np.frombuffer(self._data, np.uint8), cv2.IMREAD_UNCHANGED, range=(frame, frame + 1)
        )
        return cv2.cvtColor(values, cv2.COLOR_BGRA2RGBA if values.shape[2] == 4 else cv2.COLOR_BGR2RGB, values)

    def _tiff_frames(self, image: TiffImageFile) -> list[int]:
        frames = []
        for frame in page_frames(image, self._data, name=self._name):
            frames.append(frame)
            check_pages(len(frames), name=self._name)
            check_size(image, name=self._name)
        return frames


def opened_pixels(image: Image.Image, *, name: str) -> Scaled:
    """The current frame of a caller's image, which may not have been decoded yet."""
    if 0 in image.size:
        raise InputError(f"{name}: has no pixels. Check how it was cropped.")
    check_pixels(*image.size, name=name)
    with refusing(name):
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
        if needs_splitting(image):
            return PLANE_COST * len(image.getbands())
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


def _joined(image: TiffImageFile, data: bytes) -> Image.Image | np.ndarray:
    with _quiet():
        if len(image.getbands()) == 1:
            return next(planes(image, data)).copy()
        values = np.dstack([np.asarray(plane) for plane in planes(image, data)])
    if image.mode == "CMYK":  # four channels of an array would be taken for RGBA
        return Image.frombytes("CMYK", values.shape[1::-1], (values >> 8).astype(np.uint8).tobytes())
    return values


def _is_still_webp(image: Image.Image) -> bool:
    return image.format == "WEBP" and not getattr(image, "is_animated", False)


def _loses_bits(image: ImageFile) -> bool:
    """Pillow keeps the high byte of 16-bit colour, which is nearly empty where a scanner used 10 to 14 bits."""
    is_deep = image.mode in ("RGB", "RGBA") and any(";16" in str(tile.args) for tile in image.tile[:1])
    if not is_deep or image.format == "BMP" or math.prod(image.size) * DEEP_COST > DECODER_BYTES:
        return False
    return 0 < np.max(image.getextrema()[:3]) < 2 ** (14 - 8)


def _orientation(image: Image.Image) -> int:
    """EXIF's alone. Pillow falls back on XMP's, which browsers ignore and editors leave stale."""
    with suppress(Exception), _quiet():  # broken metadata is no reason to refuse whole pixels
        if isinstance(image, TiffImageFile):
            return int(image.tag_v2.get(Tag.Orientation, 1))
        bare = Image.Image()
        bare.info = {key: value for key, value in image.info.items() if key not in XMP_KEYS}
        return int(bare.getexif().get(Tag.Orientation, 1))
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
def _quiet() -> Iterator[None]:
    """Pillow warns of bad headers, which are refused here, and of 90 megapixels, which are within the limit."""
    with _WARNINGS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        yield
