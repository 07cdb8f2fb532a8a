import numpy as np
import pytest
from PIL import Image

from paraph.samples import DEMO_NAMES, demo_set


@pytest.mark.parametrize("name", DEMO_NAMES)
def test_a_set_holds_distinct_named_pngs_of_one_size(name):
    demo = demo_set(name)
    samples = demo.references + demo.genuine + demo.imitations
    assert (demo.name, len(demo.references), len(demo.genuine), len(demo.imitations)) == (name, 5, 3, 3)
    assert len({sample.name for sample in samples}) == len({sample.data for sample in samples}) == 11
    images = [Image.open(sample.open()) for sample in samples]
    assert {(image.format, image.mode, image.size) for image in images} == {("PNG", "RGB", (840, 360))}


def test_there_are_five_sets_in_blue_and_black():
    blueness = []
    for name in DEMO_NAMES:
        pixels = np.asarray(Image.open(demo_set(name).references[0].open()), float)
        red, _, blue = pixels[pixels[..., 0] < 120].mean(axis=0)
        blueness.append(blue - red)
    assert len(blueness) == 5
    assert max(blueness) > 40
    assert 0 < min(blueness) < 15


def test_each_opening_is_a_fresh_named_file():
    sample = demo_set(DEMO_NAMES[0]).references[0]
    assert sample.open().read() == sample.open().read() == sample.data
    assert sample.open().name == "reference-1.png"


def test_a_set_is_cached_and_would_be_drawn_the_same_again():
    name = DEMO_NAMES[0]
    assert demo_set(name) is demo_set(name)
    assert demo_set.__wrapped__(name) == demo_set(name)


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=DEMO_NAMES[0]):
        demo_set("Nobody")
