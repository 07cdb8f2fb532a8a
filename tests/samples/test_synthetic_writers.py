import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraph.samples.writers import random_writer


def darkness(picture):
    red = picture[..., 0].astype(np.float32)
    return 1 - red / np.median(red)


def outline(picture):
    """Where the ink lies, whatever its position and size."""
    ink = (darkness(picture) > 0.25).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(ink)
    return cv2.resize(ink[y : y + height, x : x + width].astype(np.float32), (200, 80), interpolation=cv2.INTER_AREA)


def likeness(first, second, blur):
    return np.corrcoef([cv2.GaussianBlur(outline(picture), (0, 0), blur).ravel() for picture in (first, second)])[0, 1]


@pytest.fixture(scope="module")
def signed():
    """Two genuine signatures and an imitation for each of several writers."""
    return [(w.genuine(0), w.genuine(1), w.imitation(0)) for w in map(random_writer, range(16))]


@settings(max_examples=10)
@given(st.integers(0, 2**32), st.integers(0, 1000))
def test_a_signature_is_repeatable_and_lies_wholly_on_its_sheet(seed, index):
    writer = random_writer(seed)
    imitation, genuine = writer.imitation(index), writer.genuine(index)
    assert np.array_equal(genuine, random_writer(seed).genuine(index))
    for picture in genuine, imitation:
        ink = darkness(picture) > 0.25
        assert (picture.shape, picture.dtype) == ((360, 840, 3), np.uint8)
        assert 0.005 < ink.mean() < 0.1
        assert ink[3:-3, 3:-3].sum() == ink.sum()


def test_two_signings_are_never_copies(signed):
    assert max(likeness(first, second, blur=0.5) for first, second, _ in signed) < 0.7


def test_an_imitation_is_less_like_than_a_genuine_signature_but_more_than_another_name(signed):
    genuine = np.mean([likeness(first, second, blur=3) for first, second, _ in signed])
    imitated = np.mean([likeness(first, imitation, blur=3) for first, _, imitation in signed])
    other = np.mean([likeness(signed[i][0], signed[i - 1][0], blur=3) for i in range(len(signed))])
    assert genuine - 0.03 > imitated > other + 0.1


def test_paper_tone_and_ink_darkness_do_not_give_an_imitation_away(signed):
    def tones(picture):
        dark = darkness(picture)
        return np.median(picture) / 255, dark[dark > 0.25].mean()

    genuine, _, imitated = np.mean([[tones(picture) for picture in pictures] for pictures in signed], axis=0)
    assert imitated == pytest.approx(genuine, abs=0.015)
