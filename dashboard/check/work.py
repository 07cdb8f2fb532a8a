"""The slow part of the check page: what is left to compute for a case, and the bar that shows how far it has got."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

import paraph
from paraph.check import notes
from paraph.preprocessing.signature import Signature
from paraph.reading import limits
from paraph.report import wording
from paraph.samples import demo_case

from ..elements import progress
from ..elements.refusal import Refusal, attempt
from .case import QUESTIONED, REFERENCES, Case, Example
from .exhibits import Exhibits
from .held import HeldFile

SYNTHETIC = "These signatures are synthetic: a program drew an invented name. The verdict is computed like any other."


class Step(NamedTuple):
    label: str
    do: Callable[[], None]


def steps(case: Case) -> Iterator[Step]:
    """In order. Doing one can change the rest."""
    if case.example and not case.example.demo:
        yield Step("Drawing the example", partial(_draw_example, case, case.example))
    for file in (*case.references, *case.questioned):
        if file.unread:
            yield Step(f"Looking for the signature in {file.name}", partial(_read, case, file))
    if case.opened and case.opened.pages is None:
        yield Step(f"Opening {case.opened.name}", case.opened.read_pages)
    if case.references and case.signer is None:
        yield Step("Comparing the known signatures with each other", partial(_enrol, case))
    for file in case.questioned if case.references else ():
        if case.outcome(file) is None:
            yield Step(f"Comparing {file.name} with the known signatures", partial(_check, case, file))


def catch_up(case: Case) -> None:
    """Do what is left, then draw the page again. Call it last: by then the old verdict is off the screen."""
    bar, done = st.empty(), 0
    while left := list(steps(case)):
        # A turn for each step, so that one visitor's fifty files do not hold up everyone else.
        with progress.step(bar, f"{left[0].label}…", done / (done + len(left))):
            left[0].do()
        done += 1
    if done:
        bar.empty()  # here Streamlit takes up a click made meanwhile; `rerun` would override a change of page
        st.rerun()


def _draw_example(case: Case, example: Example) -> None:
    example.demo = demo_case(example.title)
    case.hold(REFERENCES, example.demo.references)
    case.hold(QUESTIONED, [example.demo.questioned])


def _read(case: Case, file: HeldFile) -> None:
    file.read()
    try:
        limits.check_pieces(sum(len(each.signatures) for each in case.references))
    except paraph.InputError as error:
        case.decline(REFERENCES, [each for each in case.references if each is file or not each.searched], error)


def _enrol(case: Case) -> None:
    usable = [document for file in case.references if not isinstance(document := file.document, Refusal)]
    case.enrolled(signer := attempt(lambda: paraph.enroll(usable)))
    for file in case.references:
        file.show_upright(() if isinstance(signer, Refusal) else signer.references)


def _check(case: Case, file: HeldFile) -> None:
    case.checked(file, attempt(lambda: _verified(case, file)))
    if (result := case.result(file)) and wording.awaits_choice(result) and not case.opened:
        case.open(file.serial)


def _verified(case: Case, file: HeldFile) -> Exhibits | Refusal:
    document, signer = file.document, case.signer
    if isinstance(document, Refusal):
        return document
    skipped = [notes.skipped(paraph.InputError(each.refusal.message)) for each in case.references if each.refusal]
    if isinstance(signer, Refusal):
        return Refusal(" ".join([*skipped, signer.message]))
    assert signer  # enrolling is an earlier step
    result = signer.verify(document)
    file.regroup(result.candidates)
    file.show_upright([result.questioned])
    # As notes, these travel with the PDF.
    chosen = [_by_hand(result.questioned)] if file.chosen and not wording.withheld(result) else []
    return Exhibits(replace(result, notes=(*chosen, *result.notes, *skipped, *([SYNTHETIC] if case.example else []))))


def _by_hand(judged: Signature) -> str:
    """The engine sees only the chosen place, so its report would pass for one on the whole document."""
    return f"The verdict is only about one place in {judged.name}, which was chosen by hand: {judged.place}."
