"""A small drawing, and files that hold it."""

import io

import numpy as np
from PIL import Image, ImageDraw

from paraph.reading.picture import read_pages, read_picture


def drawing(mode="RGB", *, ink="navy", paper="ivory"):
    """96 by 64 pixels, unlike any of its turns and mirror images."""
    image = Image.new(mode, (96, 64), paper)
    ImageDraw.Draw(image).line([(8, 56), (20, 8), (40, 40), (88, 30)], fill=ink, width=5)
    return image


def encoded(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIC":
        import pillow_heif

        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def cut_short(jpeg, share):
    """With that share of what follows the first scan's marker, and the end marker."""
    start = jpeg.index(b"\xff\xda")
    return jpeg[: start + round(share * (len(jpeg) - start))] + b"\xff\xd9"


def deep(image, bits):
    return np.rint(np.asarray(image) * ((2**bits - 1) / 255)).astype(np.uint16)


def pixels_of(source):
    return read_picture(source, name="given").pixels


def pages_of(source, **options):
    return list(read_pages(source, name="given", **options))


def difference(pixels, expected):
    """The mean difference in grey levels, between images that must be of one size."""
    expected = np.asarray(expected.convert("RGB") if isinstance(expected, Image.Image) else expected)
    assert pixels.shape == expected.shape
    assert pixels.dtype == np.uint8
    return np.abs(pixels.astype(int) - expected).mean()
