import numpy as np
import pytest

from benchmarks.finding import overlap
from benchmarks.scenes.photos import photographed
from benchmarks.scenes.scene import ink_of, paper, signed
from paraph import find_signatures
from paraph.finding.framing import framed
from paraph.samples.writers import random_writer

INK = ink_of(random_writer(3).genuine(0))


@pytest.mark.parametrize("on_a_table", [False, True])
def test_only_the_surroundings_of_a_lone_signature_are_searched(on_a_table):
    sheet = signed(paper(2400, 1800), INK, 700, 900)
    sheet = photographed(sheet, np.random.default_rng(0)) if on_a_table else sheet
    assert overlap(framed(sheet.pixels), sheet.box) > 0.5


@pytest.mark.parametrize("place", [(1500, 200), (0, 1500)], ids=["apart", "at the edge"])
def test_a_second_signature_is_never_framed_out(place):
    page = signed(paper(2400, 1800), INK, 700, 900).pixels
    signed(page, ink_of(random_writer(4).genuine(0)), *place)
    assert len(find_signatures(page)) == 2
