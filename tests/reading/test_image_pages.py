import io

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps, PngImagePlugin
from PIL.ExifTags import Base as Tag

from paraph.errors import InputError
from paraph.reading import pixels
from tests.reading.specimens import deep, difference, drawing, encoded, pages_of, pixels_of


def tagged(orientation):
    exif = Image.Exif()
    exif[Tag.Orientation] = orientation
    return exif.tobytes()


def as_shown(image, orientation):
    image.info["exif"] = tagged(orientation)
    return ImageOps.exif_transpose(image)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "AVIF"])
def test_a_picture_is_turned_as_its_tag_says(kind, orientation):
    file = encoded(drawing(), kind, exif=tagged(orientation))
    for source in (file, Image.open(io.BytesIO(file))):
        assert difference(pixels_of(source), as_shown(drawing(), orientation)) < 6


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "AVIF"])
def test_an_orientation_only_in_xmp_is_ignored(kind):
    xmp = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description tiff:Orientation="2"/></x:xmpmeta>'
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", xmp)
    file = encoded(drawing(), kind, xmp=xmp, pnginfo=text, tiffinfo={Tag.XMLPacket: xmp})
    assert xmp in file
    assert difference(pixels_of(file), drawing()) < 6
    assert kind == "TIFF" or difference(pixels_of(Image.open(io.BytesIO(file))), drawing()) < 6


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_a_large_colour_profile_is_ignored(kind):
    file = encoded(drawing(), kind, icc_profile=bytes(3_000_000), exif=tagged(3))
    assert difference(pixels_of(file), as_shown(drawing(), 3)) < 6


def test_a_pngs_long_texts_are_ignored_but_not_the_orientation_among_them():
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "a" * 3_000_000, zip=True)
    text.add_text("Raw profile type exif", f"\nexif\n{len(tagged(6))}\n{tagged(6).hex()}", zip=True)
    text.add_itxt("History", "b" * 3_000_000, zip=True)
    assert difference(pixels_of(encoded(drawing(), "PNG", pnginfo=text)), as_shown(drawing(), 6)) == 0


def test_broken_metadata_is_ignored():
    assert difference(pixels_of(encoded(drawing(), "PNG", exif=b"Exif\0\0not a directory")), drawing()) == 0


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG"), ("LAB", "TIFF")])
def test_colour_models(mode, kind):
    image = drawing().quantize() if mode == "P" else drawing().convert(mode)
    assert difference(pixels_of(encoded(image, kind)), drawing()) < 3


@pytest.mark.parametrize("bits", [10, 12, 14, 16])
@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
@pytest.mark.parametrize("suffix", [".png", ".tiff"])
def test_a_deep_scan_keeps_its_tones(suffix, mode, bits):
    image = drawing(mode, ink="#123456")
    values = deep(image, bits)
    if mode != "L":
        values[..., :3] = values[..., 2::-1].copy()  # OpenCV's order
        values[..., 3:] = 65535
    assert difference(pixels_of(cv2.imencode(suffix, values)[1].tobytes()), image) < 0.5


def test_the_pages_of_a_12_bit_tiff_are_turned_once():
    file, second = io.BytesIO(), drawing(ink="maroon")
    with tifffile.TiffWriter(file) as writer:
        writer.write(deep(drawing(), 12))
        writer.write(deep(second, 12), extratags=[(Tag.Orientation, "H", 1, 6)])
    assert difference(pages_of(file)[1].pixels, as_shown(second, 6)) == 0


def test_each_page_of_a_tiff_has_its_own_size_and_colours():
    pages = [drawing(), drawing("L").resize((40, 50)), drawing(ink="red").quantize()]
    file = encoded(pages[0], "TIFF", save_all=True, append_images=pages[1:])
    assert [(p.page, difference(p.pixels, pages[p.page - 1])) for p in pages_of(file)] == [(1, 0), (2, 0), (3, 0)]
    assert [(p.page, p.pixels.shape) for p in pages_of(file, page=2)] == [(2, (50, 40, 3))]


def test_a_tiffs_thumbnail_is_not_a_page():
    file = io.BytesIO()
    with tifffile.TiffWriter(file) as writer:
        writer.write(np.asarray(drawing().reduce(4)), subfiletype=1)
        writer.write(np.asarray(drawing()))
    assert [(page.page, page.pixels.shape) for page in pages_of(file)] == [(1, (64, 96, 3))]


def test_a_reduced_copy_by_itself_is_a_page():
    assert difference(pixels_of(encoded(drawing(), "TIFF", tiffinfo={Tag.NewSubfileType: 1})), drawing()) == 0


def test_a_raw_photo_is_not_judged_by_its_thumbnail():
    file = io.BytesIO()
    with tifffile.TiffWriter(file) as writer:
        writer.write(np.asarray(drawing().reduce(4)), subfiletype=1, subifds=1)
        writer.write(deep(drawing("L"), 14), photometric="cfa")
    with pytest.raises(InputError, match="given: is a raw photo, of which only the thumbnail can be read"):
        pixels_of(file)


@pytest.mark.parametrize("bigtiff", [False, True])
@pytest.mark.parametrize(
    ("values", "photometric"), [(deep(drawing("L"), 14), "cfa"), (np.asarray(drawing(), np.float32), "rgb")]
)
def test_a_tiff_that_no_decoder_reads_is_called_damaged_only_if_it_is(values, photometric, bigtiff):
    file = io.BytesIO()
    tifffile.imwrite(file, values, photometric=photometric, bigtiff=bigtiff)
    with pytest.raises(InputError, match="given: is a raw photo or a rare kind of TIFF"):
        pixels_of(file)
    with pytest.raises(InputError, match="given: is cut off"):
        pixels_of(file.getvalue()[:-100])


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF", "MPO"])
def test_further_frames_are_not_pages(kind):
    (picture,) = pages_of(encoded(drawing(), kind, save_all=True, append_images=[drawing(paper="red")]))
    assert difference(picture.pixels, drawing()) < 6


@pytest.mark.parametrize(
    ("dpi", "orientation", "size"),
    [((204, 98), 1, (96, 133)), ((204, 391), 1, (184, 64)), ((204, 98), 6, (133, 96)), ((300, 1), 1, (96, 64))],
)
def test_a_fax_gets_square_pixels_and_no_shades(dpi, orientation, size):
    fax = drawing("1", ink=0, paper=1)
    result = pixels_of(encoded(fax, "TIFF", compression="group3", dpi=dpi, exif=tagged(orientation)))
    assert difference(result, as_shown(fax, orientation).resize(size)) < 2
    assert np.unique(result).tolist() == [0, 255]


def test_a_huge_jpeg_is_reduced_and_turned(monkeypatch):
    monkeypatch.setattr(pixels, "KEPT_PIXELS", 96 * 64 - 1)
    (picture,) = pages_of(encoded(drawing(), "JPEG", quality=95, exif=tagged(6)))
    assert picture.scale == 0.5
    assert difference(picture.pixels, as_shown(drawing(), 6).reduce(2)) < 3


@pytest.fixture
def formats(corpora):
    return corpora.parent / "formats"


def test_every_collected_file_decodes(formats):
    counts = {path.name: len(pages_of(path)) for path in formats.iterdir()}
    assert {name: count for name, count in counts.items() if count != 1} == {"g4-multi.tiff": 3, "multipage.tiff": 3}


@pytest.mark.parametrize(
    ("name", "upright"),
    [*((f"Landscape_{n}.jpg", "Landscape_1.jpg") for n in (3, 5, 6, 8)), ("hopper_orientation_6.webp", "hopper.webp")],
)
def test_collected_photos_come_out_upright(formats, name, upright):
    assert difference(pixels_of(formats / name), pixels_of(formats / upright)) < 8


@pytest.mark.parametrize(
    ("name", "size", "corner"),
    [
        ("16bit.cropped.tif", (64, 64), None),
        ("arrow.heic", (3024, 4032), None),
        ("g4_orientation_6.tif", (590, 88), (255, 255, 255)),
        ("pil_sample_cmyk.jpg", (100, 100), (255, 0, 0)),
        ("pil123p.png", (162, 150), (255, 255, 255)),
        ("transparent.gif", (200, 150), (255, 255, 255)),
        ("transparent.webp", (200, 150), (255, 255, 255)),
        ("L_16__128x128.png", (128, 128), (255, 255, 255)),
        ("LA_16__128x128.png", (128, 128), None),
        ("RGB_16__128x128.png", (128, 128), (0, 0, 255)),
        ("RGB_8__128x128.heif", (128, 128), (0, 0, 255)),
    ],
)
def test_collected_files_look_as_a_viewer_shows_them(formats, name, size, corner):
    result = pixels_of(formats / name)
    assert result.shape[1::-1] == size
    assert np.ptp(result) > 80
    assert corner is None or np.abs(result[0, 0] - corner).max() < 40
