import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageDraw

from paraph.reading import pixels
from tests.reading.specimens import difference, drawing, encoded, pages_of, pixels_of

CLEAR = (0, 0, 0, 0)
SIDES = st.integers(1, 9)


@given(arrays(np.uint8, st.tuples(SIDES, SIDES) | st.tuples(SIDES, SIDES, st.integers(1, 4))))
def test_an_array_means_the_same_in_every_type(values):
    values[0, 0] = 255  # the depth is told from the brightest value
    expected = pixels_of(values)
    deep = [np.rint(values * (white / 255)).astype(np.uint16) for white in (1023, 4095, 65535)]
    for other in (*deep, deep[2].astype(">u2"), values / 255, values.astype(np.float32), values.astype(int)):
        assert difference(pixels_of(other), expected) == 0


def test_true_is_white():
    assert pixels_of(np.array([[True, False]])).tolist() == [[[255] * 3, [0] * 3]]


def test_floats_a_little_out_of_range_are_clipped():
    assert pixels_of(np.array([[-0.1, 0.4, 1.1]]))[0, :, 0].tolist() == [0, 102, 255]


def test_a_picture_shares_nothing_with_the_callers_array():
    values = np.array(drawing())
    assert not np.shares_memory(pixels_of(values), values)
    assert difference(pixels_of(values[::-1, ::2]), values[::-1, ::2]) == 0


@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("navy", "white"), ("white", "black")])
@pytest.mark.parametrize("hidden", [0, 255])
@pytest.mark.parametrize(("kind", "options"), [("PNG", {}), ("GIF", {}), ("TIFF", {}), ("WEBP", {"lossless": True})])
def test_ink_on_a_clear_ground_is_visible(ink, paper, hidden, kind, options):
    file = encoded(drawing("RGBA", ink=ink, paper=(hidden, hidden, hidden, 0)), kind, **options)
    assert difference(pixels_of(file), drawing(ink=ink, paper=paper)) == 0


def test_faint_ink_keeps_its_shade():
    assert difference(pixels_of(drawing("LA", ink=(0, 55), paper=(0, 0))), drawing("L", ink=200, paper=255)) == 0


def test_a_sheet_cut_out_of_a_clear_ground_lies_on_white():
    image = Image.new("RGBA", (300, 200), CLEAR)
    image.paste(drawing(paper="white"), (50, 50))
    assert pixels_of(image)[0, 0].tolist() == [255, 255, 255]


def test_a_sheet_with_pale_writing_and_a_clear_corner_lies_on_white():
    image = drawing("RGBA", ink="silver", paper="white")
    ImageDraw.Draw(image).rectangle((0, 0, 4, 4), CLEAR)
    assert pixels_of(image)[0, 0].tolist() == [255, 255, 255]


def test_the_clear_value_of_a_16_bit_png_is_paper():
    image = Image.fromarray(np.array([[0, 257 * 20, 257 * 100]], np.uint16))
    assert pixels_of(encoded(image, "PNG", transparency=0))[0, :, 0].tolist() == [255, 20, 100]


@given(st.integers(20, 60), st.integers(20, 60), st.integers(1, 500), st.sampled_from([1, 2, 3]))
def test_reducing_band_by_band_is_reducing_the_whole(width, height, band, factor):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pixels, "BAND_PIXELS", band)
        patch.setattr(pixels, "KEPT_PIXELS", width * height // factor**2 + 1)
        for source in (image, np.asarray(image), encoded(image, "PNG")):
            (picture,) = pages_of(source)
            assert (difference(picture.pixels, image.reduce(factor)), picture.scale) == (0, 1 / factor)


def test_a_phones_largest_photo_is_kept_whole():
    assert (pixels.reduction(8192 * 6144), pixels.reduction(120_000_000)) == (1, 2)
