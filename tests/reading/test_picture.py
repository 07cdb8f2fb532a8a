import hashlib
import io
import os
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from paraph.errors import InputError
from paraph.reading.picture import is_source, read_picture
from tests.reading.specimens import difference, drawing, encoded, pages_of, pixels_of

PNG = encoded(drawing(), "PNG")
TWO_PAGES = {"save_all": True, "append_images": [drawing().rotate(180)]}
FILES = {
    kind: encoded(drawing(), kind) for kind in ("PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF", "AVIF", "HEIC", "PDF")
} | {
    "progressive JPEG": encoded(drawing(), "JPEG", progressive=True),
    "lossless WebP": encoded(drawing(), "WEBP", lossless=True),
    "palette TIFF": encoded(drawing().quantize(), "TIFF", compression="tiff_lzw"),
    "TIFF of two pages": encoded(drawing(), "TIFF", **TWO_PAGES),
    "fax of two pages": encoded(
        drawing("1", ink=0, paper=1),
        "TIFF",
        compression="group4",
        save_all=True,
        append_images=[drawing("1", ink=1, paper=0)],
        dpi=(204, 98),
    ),
}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF", "AVIF", "HEIC", "PDF"])
def test_the_content_decides_the_format(kind, tmp_path):
    path = tmp_path / "misnamed.jpg"
    path.write_bytes(FILES[kind])
    (picture,) = pages_of(path)
    assert difference(picture.pixels, drawing()) < 6
    assert (picture.name, picture.page, picture.scale) == ("misnamed.jpg", 1, 1)
    assert picture.sha256 == hashlib.sha256(FILES[kind]).hexdigest()


@pytest.mark.parametrize("kind", FILES)
@given(data=st.data())
def test_a_cut_off_file_is_never_half_decoded(kind, data):
    whole = FILES[kind]
    kept = data.draw(st.integers(20, len(whole) - 1) | st.integers(max(len(whole) - 200, 20), len(whole) - 1))
    try:
        pages = pages_of(whole[:kept])
    except InputError as error:
        assert str(error).startswith("given: is cut off")
    else:  # only padding or a closing mark was lost
        assert all(np.array_equal(one.pixels, other.pixels) for one, other in zip(pages, pages_of(whole), strict=True))


@pytest.mark.filterwarnings("ignore::UserWarning:PIL.TiffImagePlugin")
@pytest.mark.parametrize("kind", FILES)
@given(data=st.data())
def test_a_damaged_file_gives_pixels_or_a_refusal(kind, data):
    damaged = bytearray(FILES[kind])
    damaged[data.draw(st.integers(0, min(len(damaged), 300) - 1))] ^= data.draw(st.sampled_from([1, 4, 32]))
    try:
        assert pixels_of(damaged).shape[2] == 3
    except InputError as error:
        assert str(error).startswith("given: ")


@pytest.mark.parametrize(("error", "cause"), [(ZeroDivisionError, "is cut off"), (MemoryError, "needs more memory")])
@pytest.mark.parametrize(
    ("kind", "decoder"),
    [("PNG", "PIL.ImageFile.ImageFile.load"), ("HEIC", "pillow_heif.open_heif"), ("PDF", "pypdfium2.PdfPage.get_size")],
)
def test_whatever_a_decoder_raises_is_a_refusal(kind, decoder, error, cause, monkeypatch):
    monkeypatch.setattr(decoder, Mock(side_effect=error))
    with pytest.raises(InputError, match=f"given: {cause}"):
        pixels_of(FILES[kind])


@pytest.mark.parametrize("make", [bytes, bytearray, memoryview, io.BytesIO, lambda data: Image.open(io.BytesIO(data))])
def test_every_kind_of_source_gives_the_same_pixels(make):
    assert is_source(make(PNG))
    assert difference(pixels_of(make(PNG)), drawing()) == 0


def test_a_file_object_is_read_whole_each_time_and_left_where_it_stood(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    with (tmp_path / "a.png").open("rb") as file:
        file.read(10)
        for _ in range(2):
            picture = read_picture(file, name="given")
            assert (picture.name, difference(picture.pixels, drawing()), file.tell()) == ("a.png", 0, 10)


def test_a_pipe_is_read():
    reader, writer = os.pipe()
    os.write(writer, PNG)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        picture = read_picture(pipe, name="given")
    assert (picture.name, difference(picture.pixels, drawing())) == ("given", 0)


def closed_file():
    with io.BytesIO(PNG) as file:
        return file


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "is empty"),
        (b"BMW service invoice, not a bitmap", "is not an image"),
        (encoded(drawing(), "PPM"), "is not an image"),
        (io.StringIO("text"), "is open as text"),
        (closed_file(), "cannot be read"),
        (None, "is of type NoneType"),
        (Image.new("RGB", (0, 5)), "has no pixels"),
        (Image.open(io.BytesIO(PNG[: len(PNG) // 2])), "is cut off"),
        (np.zeros(9), r"is an array of shape \(9,\)"),
        (np.zeros((3, 20, 30)), "is an array of shape"),
        (np.zeros((0, 30)), "is an array of shape"),
        (np.zeros((20, 30), complex), "is an array of complex128"),
        (np.array([[0.5, np.nan]]), "holds NaN"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_name_the_cause_and_a_remedy(source, cause):
    with pytest.raises(InputError, match=rf"^given: {cause}.*\. [A-Z].+\.$"):
        pixels_of(source)


def test_a_folder_and_a_missing_file_are_named(tmp_path):
    with pytest.raises(InputError, match=f"{tmp_path.name}: is a folder"):
        pixels_of(tmp_path)
    with pytest.raises(InputError, match=r"gone\.png: cannot be opened \(No such file"):
        pixels_of(str(tmp_path / "gone.png"))


@pytest.mark.parametrize(("source", "page"), [(PNG, 2), (drawing(), 2), (FILES["TIFF of two pages"], 0)], ids=range(3))
def test_a_page_that_does_not_exist_is_refused(source, page):
    with pytest.raises(InputError, match=f"given: has no page {page}. Choose"):
        pages_of(source, page=page)


def test_heic_without_its_extra_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match=r'given: is a HEIC photo.*pip install "\.\[heic\]"'):
        pixels_of(FILES["HEIC"])


def test_a_png_needs_neither_the_pdf_nor_the_heic_library():
    script = (
        "import sys; from paraph.reading.picture import read_picture; read_picture(sys.stdin.buffer, name='a');"
        "sys.exit('pypdfium2' in sys.modules or 'pillow_heif' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], input=PNG, check=False).returncode == 0
