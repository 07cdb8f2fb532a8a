import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from paraph.errors import InputError
from paraph.reading.limits import MB, check_bytes, check_references
from tests.reading.specimens import drawing, encoded, pages_of, pixels_of

pytestmark = pytest.mark.filterwarnings("error")


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return path


def png_claiming(width, height):
    """Its pixels are missing, so a decoder would call it cut off."""
    file = encoded(drawing(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:60]


def test_fifty_references_pass_and_one_more_does_not():
    assert check_references([b"abc"] * 50) == 150
    with pytest.raises(InputError, match="51 references, and the limit is 50"):
        check_references([b"abc"] * 51)


def test_the_questioned_file_counts_towards_a_checks_bytes(tmp_path):
    total = check_references([sparse(tmp_path / "a", 50 * MB)] * 4)
    assert total == 200 * MB
    with pytest.raises(InputError, match="the limit is 200 MB"):
        check_bytes([b"a"], already=total)


def test_what_will_not_be_read_counts_as_nothing(tmp_path):
    file = io.BytesIO(b"12345")
    file.seek(2)
    assert check_bytes([file, tmp_path / "gone", sparse(tmp_path / "big", 300 * MB), drawing()]) == 5
    assert file.tell() == 2


def test_a_file_above_the_limit_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"big\.png: is larger than the limit of 50 MB"):
        pixels_of(sparse(tmp_path / "big.png", 50 * MB + 1))
    with pytest.raises(InputError, match="is not an image"):
        pixels_of(sparse(tmp_path / "big.png", 50 * MB))


def test_an_endless_stream_is_refused():
    class Endless:
        def read(self, size):
            return bytes(min(size, MB))

    with pytest.raises(InputError, match="given: is larger than the limit"):
        pixels_of(Endless())


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((12_000, 10_000), "is cut off"),
        ((12_000, 10_001), "120 megapixels"),
        ((60_000, 60_000), "120 megapixels"),
        ((1, 100_000_000), "65535 pixels a side"),
    ],
)
def test_too_many_pixels_are_refused_from_the_header(size, cause):
    with pytest.raises(InputError, match=f"given: .*{cause}"):
        pixels_of(png_claiming(*size))


def test_an_array_has_the_same_limit():
    with pytest.raises(InputError, match="120 megapixels"):
        pixels_of(np.broadcast_to(0.5, (12_000, 10_001)))


def test_an_encoding_that_needs_too_much_memory_has_a_lower_limit():
    file = encoded(drawing(), "JPEG", progressive=True, subsampling="4:4:4")
    file = file.replace(struct.pack(">BHH", 8, 64, 96), struct.pack(">BHH", 8, 10_000, 11_000))
    with pytest.raises(InputError, match=r"given: has 110 megapixels.* the limit for its encoding is 100\."):
        pixels_of(file)


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_fifty_pages_pass_and_one_more_does_not(kind):
    def document(count):
        page = Image.new("L", (8, 8))
        return encoded(page, kind, save_all=True, append_images=[page] * (count - 1))

    assert len(pages_of(document(50))) == 50
    with pytest.raises(InputError, match="given: has more pages than the limit of 50"):
        pixels_of(document(51))
