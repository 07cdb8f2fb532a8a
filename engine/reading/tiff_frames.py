"""Which of a TIFF's images are pages, and why there may be none to read."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice

from PIL import ImageSequence
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2, TiffImageFile

from ..errors import InputError
from .formats import damaged
from .limits import PAGES

NOT_A_PAGE = 0b101  # the bits of NewSubfileType that mark a thumbnail and a mask
# Tags whose values may lie anywhere in the file. Pillow leaves one empty if it is beyond the end, and goes on.
BEARING_ON_PIXELS = (
    *(Tag.BitsPerSample, Tag.ColorMap, Tag.JPEGTables, Tag.XResolution, Tag.YResolution),
    *(Tag.StripOffsets, Tag.StripByteCounts, Tag.TileOffsets, Tag.TileByteCounts),
)


def page_frames(image: TiffImageFile, data: bytes, *, name: str) -> Iterator[int]:
    """Stops `image` at each page. Checks all, because Pillow takes a file cut off between pages for a shorter one."""
    tags, has_page, has_hidden = image.tag_v2, False, False
    for frame, _ in enumerate(islice(ImageSequence.Iterator(image), 3 * PAGES + 1)):
        if not _is_within(tags, data):
            raise damaged(name)
        has_hidden |= Tag.SubIFDs in tags or Tag.DNGVersion in tags
        if not tags.get(Tag.NewSubfileType, 0) & NOT_A_PAGE:
            has_page = True
            yield frame
    if tags.next:
        raise damaged(name)
    if has_page:
        return
    if has_hidden:
        raise InputError(f"{name}: is a raw photo, of which only the thumbnail can be read. Export it as JPEG or PNG.")
    yield 0  # a reduced copy that was saved by itself


def unopened(data: bytes, *, name: str) -> InputError:
    """The cause where Pillow cannot open a TIFF: it says the same of damage and of an encoding that it lacks."""
    tags = ImageFileDirectory_v2(data[: 16 if b"+" in data[2:4] else 8])  # BigTIFF's header is longer
    file = io.BytesIO(data)
    file.seek(tags.next)
    with warnings.catch_warnings(record=True, action="always") as complaints:
        tags.load(file)
        is_whole = not complaints and _is_within(tags, data)
    if not is_whole:
        return damaged(name)
    return InputError(f"{name}: is a raw photo or a rare kind of TIFF, which Paraph cannot read. Export it as PNG.")


def _is_within(tags: ImageFileDirectory_v2, data: bytes) -> bool:
    if any(tags[tag] in ((), b"") for tag in BEARING_ON_PIXELS if tag in tags):
        return False
    starts = tags.get(Tag.StripOffsets) or tags[Tag.TileOffsets]
    lengths = tags.get(Tag.StripByteCounts) or tags.get(Tag.TileByteCounts, ())
    return all(start + length <= len(data) for start, length in zip(starts, lengths, strict=False))
