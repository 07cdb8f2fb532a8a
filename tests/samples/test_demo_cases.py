import re
from functools import cache

import pytest
from PIL import Image

import paraph
from paraph.samples import DEMO_CASES, demo_case

MARGIN = 0.75  # log10 units between a score and the nearest threshold
SHOWS = {
    "The lease": ("genuine", "match"),
    "The loan": ("imitation", "no_match"),
    "The parcel": ("other person", "no_match"),
    "The will": ("imitation", "inconclusive"),
    "The phone photo": ("genuine", "match"),
    "The specimen sheet": ("imitation", "no_match"),
    "The cheque": ("genuine", "match"),
}


@cache
def checked(title):
    case = demo_case(title)
    return paraph.enroll([each.open() for each in case.references]).verify(case.questioned.open())


@pytest.mark.parametrize("title", DEMO_CASES)
def test_a_case_gives_the_verdict_that_it_is_there_to_show(title):
    result = checked(title)
    assert (demo_case(title).truth, result.verdict) == SHOWS[title]
    assert min(abs(result.score - threshold) for threshold in result.band) > MARGIN
    assert result.evidence  # weighed, not withheld


@pytest.mark.parametrize("title", DEMO_CASES)
def test_nothing_shown_before_the_guess_gives_the_answer_away(title):
    case = demo_case(title)
    shown = [case.title, DEMO_CASES[title], case.story, *(each.name for each in (*case.references, case.questioned))]
    assert not re.search("genuine|imitat|forge|fake|match|other person|stranger|inconclusive", " ".join(shown), re.I)
    assert case.story.count(".") == 1


def test_the_sheet_is_one_file_that_gives_six_references():
    assert len(demo_case("The specimen sheet").references) == 1
    assert len(checked("The specimen sheet").references) == 6


def test_on_the_cheque_the_signature_is_picked_from_the_other_writing():
    result = checked("The cheque")
    width, height = Image.open(demo_case("The cheque").questioned.open()).size
    assert len(result.candidates) > 1
    assert result.questioned.box[0] > width / 2
    assert result.questioned.box[1] > height / 2


def test_a_case_is_cached_and_would_be_drawn_the_same_again():
    title = "The phone photo"
    assert demo_case(title) is demo_case(title)
    assert demo_case.__wrapped__(title) == demo_case(title)


def test_an_unknown_title_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="The cheque"):
        demo_case("The ransom note")
