import io
import re
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image

from paraph.errors import InputError
from tests.reading.specimens import cut_short, difference, drawing, encoded, pixels_of

GRAIN = np.random.default_rng(0).integers(0, 40, (128, 192, 3), np.uint8)
PHOTO = Image.fromarray(np.maximum(np.asarray(drawing().resize((192, 128))), 40) - GRAIN)
FILES = {
    f"{mode} {order} {layout}": encoded(PHOTO.convert(mode), "JPEG", progressive=order == "progressive", **options)
    for mode in ("RGB", "L", "CMYK")
    for order in ("baseline", "progressive")
    for layout, options in {"plain": {}, "with restarts": {"restart_marker_blocks": 3}}.items()
}
THUMBNAIL = b"Exif\0\0" + encoded(drawing(), "JPEG")
QUIRKS = {
    "trailing bytes": lambda jpeg: jpeg + bytes(range(256)),
    "a broken second image": lambda jpeg: jpeg + cut_short(jpeg, 0.5),
    "padding before the end": lambda jpeg: jpeg[:-2] + bytes(40) + b"\xff\xff\xff\xd9",
    "stray bytes in the header": lambda jpeg: jpeg.replace(b"\xff\xdb", b"\0\0\0\xff\xdb", 1),
    "an unknown JFIF version": lambda jpeg: jpeg.replace(b"JFIF\0\1", b"JFIF\0\3"),
    "a thumbnail": lambda jpeg: jpeg[:2] + b"\xff\xe1" + (len(THUMBNAIL) + 2).to_bytes(2) + THUMBNAIL + jpeg[2:],
}


@pytest.mark.parametrize("quirk", QUIRKS)
@pytest.mark.parametrize("kind", FILES)
def test_a_harmless_quirk_neither_refuses_a_whole_file_nor_hides_a_cut(kind, quirk):
    assert difference(pixels_of(QUIRKS[quirk](FILES[kind])), Image.open(io.BytesIO(FILES[kind]))) == 0
    with pytest.raises(InputError, match="given: is cut off or damaged"):
        pixels_of(QUIRKS[quirk](cut_short(FILES[kind], 0.8)))


@pytest.mark.parametrize("kind", FILES)
def test_data_that_stops_before_the_end_marker_is_refused(kind):
    for share in (0.02, 0.1, 0.2, 0.7, 0.9, 0.98):
        with pytest.raises(InputError, match="given: is cut off or damaged"):
            pixels_of(cut_short(FILES[kind], share))


@pytest.mark.parametrize("order", ["baseline", "progressive"])
def test_a_cut_just_before_a_restart_is_refused(order):
    whole = FILES[f"RGB {order} with restarts"]
    with pytest.raises(InputError, match="is cut off"):
        pixels_of(whole[: whole.rindex(b"\xff\xd3")] + b"\xff\xd9")


@pytest.mark.parametrize("kind", FILES)
def test_no_cut_leaves_part_of_the_picture_missing(kind):
    whole, read = pixels_of(FILES[kind]), []
    for share in np.linspace(0.01, 0.99, 50):
        with suppress(InputError):
            read.append(pixels_of(cut_short(FILES[kind], share)).astype(int))
    assert len(read) < 10
    assert all(np.abs(pixels - whole).mean(axis=(1, 2)).max() < 15 for pixels in read)  # only grain is lost


def test_a_cut_between_scans_is_refused_unless_only_precision_is_lost():
    whole = FILES["RGB progressive plain"]
    starts = [found.start() for found in re.finditer(b"\xff\xda", whole)]
    for start in starts[1:5]:
        with pytest.raises(InputError, match="is cut off"):
            pixels_of(whole[:start] + b"\xff\xd9")
    assert difference(pixels_of(whole[: starts[-1]] + b"\xff\xd9"), pixels_of(whole)) < 6


def test_a_baseline_file_that_lacks_only_its_end_marker_is_read():
    whole = FILES["RGB baseline plain"]
    assert difference(pixels_of(whole[:-2]), pixels_of(whole)) == 0
