"""What is left to compute for a case, a step at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..chain import enroll
from ..check import notes
from ..errors import InputError
from ..reading import limits
from ..samples import demo_case
from .case import QUESTIONED, REFERENCES, Case, Example
from .exhibits import Exhibits
from .held import HeldFile
from .refusal import Refusal, attempt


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


def _draw_example(case: Case, example: Example) -> None:
    example.demo = demo_case(example.title)
    case.hold(REFERENCES, example.demo.references)
    case.hold(QUESTIONED, [example.demo.questioned])


def _read(case: Case, file: HeldFile) -> None:
    file.read()
    try:
        limits.check_pieces(sum(len(each.signatures) for each in case.references))
    except InputError as error:
        case.decline(REFERENCES, [each for each in case.references if each is file or not each.searched], error)


def _enrol(case: Case) -> None:
    usable = [document for file in case.references if not isinstance(document := file.document, Refusal)]
    case.enrolled(signer := attempt(lambda: enroll(usable, same_person=case.same_person)))
    for file in case.references:
        file.show_upright(() if isinstance(signer, Refusal) else signer.references)


def _check(case: Case, file: HeldFile) -> None:
    case.checked(file, attempt(lambda: _verified(case, file)))
    if (result := case.result(file)) and result.awaits_choice and not case.opened:
        case.open(file.serial)


def _verified(case: Case, file: HeldFile) -> Exhibits | Refusal:
    document, signer = file.document, case.signer
    if isinstance(document, Refusal):
        return document
    skipped = [notes.skipped(each.refusal.message) for each in case.references if each.refusal]
    if isinstance(signer, Refusal):
        return Refusal(" ".join([*skipped, signer.message]))
    assert signer  # enrolling is an earlier step
    result = signer.verify(document)
    file.regroup(result.candidates)
    file.show_upright([result.questioned])
    synthetic = [notes.SYNTHETIC] if case.example else []  # as notes, these travel with the PDF
    return Exhibits(replace(result, notes=(*result.notes, *skipped, *synthetic)))
