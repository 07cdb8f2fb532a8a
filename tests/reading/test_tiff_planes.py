import io
import struct

import numpy as np
import pytest
import tifffile
from PIL import Image
from PIL.ExifTags import Base as Tag

from tests.reading.specimens import deep, difference, drawing, encoded, pages_of, pixels_of

LAYOUTS = {
    "one strip": {},
    "packed strips": {"compression": "zlib", "predictor": True, "rowsperstrip": 10},
    "tiles": {"tile": (32, 32)},
    "big-endian": {"byteorder": ">"},
    "packed big-endian tiles": {"byteorder": ">", "compression": "zlib", "tile": (48, 48)},
    "BigTIFF": {"bigtiff": True},
}


def planar(image, bits, **options):
    """Arguments for tifffile."""
    values = np.asarray(image) if bits == 8 else deep(image, bits)
    photometric = {"LA": "minisblack", "CMYK": "separated"}.get(image.mode, "rgb")
    alpha = {"extrasamples": ["unassalpha"]} if "A" in image.mode else {}
    return {"data": np.moveaxis(values, 2, 0), "planarconfig": "separate", "photometric": photometric} | alpha | options


def tiff(*pages, byteorder="<", bigtiff=False, **options):
    file = io.BytesIO()
    with tifffile.TiffWriter(file, byteorder=byteorder, bigtiff=bigtiff) as writer:
        for page in pages:
            writer.write(**page, **options)
    return file


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("mode", "bits"),
    [
        ("RGB", 8),
        ("RGB", 10),
        ("RGB", 12),
        ("RGB", 16),
        ("RGBA", 8),
        ("RGBA", 16),
        ("LA", 8),
        ("CMYK", 8),
        ("CMYK", 16),
    ],
)
def test_planes_are_joined(mode, bits, layout):
    image = drawing().convert(mode)
    assert difference(pixels_of(tiff(planar(image, bits), **LAYOUTS[layout])), image) == 0


def test_each_page_is_joined_and_turned_once():
    second = drawing(ink="maroon")
    pages = pages_of(tiff(planar(drawing(), 16), planar(second, 12, extratags=[(Tag.Orientation, "H", 1, 6)])))
    assert difference(pages[0].pixels, drawing()) == 0
    assert difference(pages[1].pixels, second.rotate(-90, expand=True)) == 0


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
@pytest.mark.parametrize("mode", ["1", "L", "P", "I;16"])
def test_a_lone_channel_may_be_marked_as_a_plane(mode, compression):
    shown = drawing().convert("L" if mode == "I;16" else mode)
    stored = Image.fromarray(deep(shown, 16)) if mode == "I;16" else shown
    tags = {Tag.PlanarConfiguration: 1} | ({Tag.PhotometricInterpretation: 0} if mode in ("1", "L") else {})
    file = encoded(stored, "TIFF", compression=compression, tiffinfo=tags)
    file = file.replace(*(struct.pack("<HHIH", Tag.PlanarConfiguration, 3, 1, each) for each in (1, 2)))
    assert Image.open(io.BytesIO(file)).tag_v2[Tag.PlanarConfiguration] == 2
    assert difference(pixels_of(file), shown) == 0
