"""A TIFF page that is stored channel by channel, as one grey TIFF a channel.

Pillow and OpenCV misread such planes unless they are 8-bit colour, and tifffile needs a further package for LZW.
"""

import io
from collections.abc import Iterator

from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2, TiffImageFile

_SEPARATE = 2  # of PlanarConfiguration
_GREY = 1  # of PhotometricInterpretation
_CHANNEL_TAGS = (Tag.BitsPerSample, Tag.SampleFormat)
_SHARED_TAGS = (
    *(Tag.ImageWidth, Tag.ImageLength, Tag.RowsPerStrip, Tag.TileWidth, Tag.TileLength, Tag.Orientation),
    *(Tag.Compression, Tag.Predictor, Tag.FillOrder, Tag.T4Options, Tag.JPEGTables),
    *(Tag.PhotometricInterpretation, Tag.ColorMap),
)


def needs_splitting(image: TiffImageFile) -> bool:
    tags = image.tag_v2
    is_plain_colour = tags.get(Tag.SamplesPerPixel, 1) >= 3 and max(tags.get(Tag.BitsPerSample, (1,))) == 8
    return tags.get(Tag.PlanarConfiguration) == _SEPARATE and not is_plain_colour


def planes(image: TiffImageFile, data: bytes) -> Iterator[TiffImageFile]:
    """The channels of the current page of `image`, which was opened from `data`. Each turns upright as it loads."""
    tags, channels = image.tag_v2, len(image.getbands())
    is_tiled = Tag.TileOffsets in tags
    starts, lengths = (Tag.TileOffsets, Tag.TileByteCounts) if is_tiled else (Tag.StripOffsets, Tag.StripByteCounts)
    count = len(tags[starts]) // tags.get(Tag.SamplesPerPixel, 1)
    for channel in range(channels):
        plane = ImageFileDirectory_v2(prefix=tags.prefix)
        plane.update({tag: tags[tag] for tag in _SHARED_TAGS if tag in tags})
        plane.update({tag: tags[tag][0] for tag in _CHANNEL_TAGS if tag in tags})
        plane.update({tag: tags[tag][channel * count : (channel + 1) * count] for tag in (starts, lengths)})
        if channels > 1:
            plane[Tag.PhotometricInterpretation] = _GREY
        if is_tiled:  # the data will follow the new header, and Pillow allows for that only with strips
            header = plane.save(io.BytesIO())
            plane[starts] = tuple(header + start for start in plane[starts])
        file = io.BytesIO()
        plane.save(file)
        file.write(data)
        file.seek(0)
        yield TiffImageFile(file)
