"""What the chain tells the user besides the verdict, in plain sentences."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, Literal

from ..finding.boxes import covers
from ..finding.places import Place
from ..modules import Modules
from ..preprocessing.document import Document
from ..preprocessing.signature import Signature
from .references import Sorted

ADVISED = 5  # references; docs/accuracy.md shows the error falling steeply up to here

Code = Literal[
    "copy",
    "not_found",
    "several",
    "unreadable",
    "incomplete",
    "unconfirmed_style",
    "narrowed",
    "chosen",
    "turned",
    "method",
    "uncalibrated",
    "edited",
    "reference_skipped",
    "reference_repeated",
    "reference_stranger",
    "reference_unclear",
    "reference_partly_used",
    "styles",
    "few_references",
    "synthetic",
]


class Note(str):
    """A sentence or two for people, with a `code` for programs. A view may word the places in it in its own way."""

    code: Code
    parts: tuple[str | Place, ...]

    def __new__(cls, code: Code, *parts: str | Place) -> "Note":
        note = super().__new__(cls, "".join(map(str, parts)))
        note.code, note.parts = code, parts
        return note

    def __reduce__(self) -> Any:
        return Note, (self.code, *self.parts)

    def worded(self, describe: Callable[[Place], str]) -> str:
        return "".join(describe(part) if isinstance(part, Place) else part for part in self.parts)


EDITED = Note(
    "edited", "An analyst's edits changed the ratio. The published error rates hold only for checks without edits."
)
SYNTHETIC = Note(
    "synthetic",
    "These signatures are synthetic: a program drew an invented name. The verdict is computed like any other.",
)


def skipped(cause: str) -> Note:
    return Note("reference_skipped", f"A reference was left out. {cause}")


def too_few(method: str, least: int, reasons: Sequence[Note]) -> str:
    need = (
        "There is no usable reference. Add at least one signature that is known to be genuine."
        if least == 1
        else f"The {method} method needs at least {least} different references of the same signature. Add more."
    )
    if sum(each.code == "reference_unclear" for each in reasons) > 1:
        need = "Choosing it in one file is enough: Paraph then finds the same signature in the others."
    return " ".join([*reasons, need])


def few(count: int) -> list[Note]:
    if count >= ADVISED:
        return []
    start = "One reference cannot show" if count == 1 else f"Only {count} references show"
    advice = f"With {ADVISED} or more, a clear verdict is more likely."
    return [Note("few_references", f"{start} how much the signer varies. {advice}")]


def uncalibrated(modules: Modules) -> list[Note]:
    """Only the steps bear on a method that looks past the feature table."""
    bearing = ("steps",) if modules.classifier.reads == "strokes" else ("steps", "features", "matcher")
    if not (changed := [stage for stage in modules.changed if stage in bearing]):
        return []
    return [
        Note(
            "uncalibrated",
            f"This check did not use the default {' and '.join(changed)}, with which the ratio was calibrated. "
            "The ratio, the verdict and the published error rates may not hold for it.",
        )
    ]


def sorting(found: Sorted, names: Sequence[str], *, same_person: bool) -> list[Note]:
    """Which references were dropped, and which styles were told apart."""
    notes = [
        Note("reference_repeated", f"{names[i]} shows the same signing as {names[j]}, so they count once.")
        for i, j in found.repeats.items()
    ]
    notes += [
        Note(
            "reference_stranger",
            f"{names[i]} is plainly another signature than the other references, and was left out.",
        )
        for i in found.strangers
    ]
    if len(found.groups) > 1:
        styles = "; ".join(", ".join(sorted(names[i] for i in group)) for group in found.groups)
        trust = "You confirmed that" if same_person else "Make sure that"
        notes.append(
            Note(
                "styles",
                f"The references show {len(found.groups)} different signatures ({styles}). The closest one was used. "
                f"{trust} all are the same person's.",
            )
        )
    return notes


def documents(found: Sorted, given: Sequence[Document], files: Sequence[int]) -> list[Note]:
    """What became of each file with several pieces of handwriting; `files` says which file each piece is from."""
    taken = [files[i] for i in (*chain(*found.groups), *found.repeats, *found.strangers)]
    notes = []
    for file, document in enumerate(given):
        pieces, used = len(document.signatures), taken.count(file)
        start = f"{document.name} has handwriting in {pieces} places"
        if not used:
            notes.append(
                Note(
                    "reference_unclear",
                    f"{start}, and it is unclear which is the signer's, so none was used. Choose the signature, crop "
                    "the file to it, or add a reference that shows it alone.",
                )
            )
        elif used < pieces:
            ending = f"Only those like the other references were used: {used} of {pieces}."
            notes.append(Note("reference_partly_used", f"{start}. {ending}"))
    return sorted(notes)


def narrowed(document: Document) -> list[Note]:
    """What the user's choice of a page or a box has left unseen."""
    name, page, region = document.name, document.page, document.signatures[0].region
    if page is None:
        return []
    if document.box is not None and not covers(document.box, (0, 0, *region.page_size)):
        rest = "The rest of the file was not looked at."
        place = Place(page, document.box)
        return [
            Note("narrowed", f"Only one place in {name} was checked, which was chosen by hand: ", place, f". {rest}")
        ]
    if region.pages == 1:
        return []
    runs = [(first, last) for first, last in ((1, page - 1), (page + 1, region.pages)) if first <= last]
    others = " and ".join(str(first) if first == last else f"{first} to {last}" for first, last in runs)
    unseen = f"Page {others} was" if region.pages == 2 else f"Pages {others} were"
    return [Note("narrowed", f"Only page {page} of {name} was checked. {unseen} not looked at.")]


def chosen(signature: Signature, pieces: int) -> Note:
    start = (
        f"{signature.name} has handwriting in {pieces} places. The verdict is only about the one most like"
        if pieces > 1
        else f"In {signature.name}, the verdict is about the writing that resembles"
    )
    return Note("chosen", f"{start} the references: ", signature.place, ".")


def not_found(closest: Signature) -> Note:
    return Note(
        "not_found",
        f"None of the writing in {closest.name} is surely the signature in question. The closest to the references "
        "is at ",
        closest.place,
        ".",
    )


def rivals(signatures: Sequence[Signature]) -> Note:
    return Note(
        "several",
        f"{len(signatures)} signatures in {signatures[0].name} resemble the references, and one cannot vouch for "
        "another. Choose the one in doubt: ",
        *_listed([signature.place for signature in signatures]),
    )


def unreadable(read: Signature, places: Sequence[Place]) -> Note:
    return Note(
        "unreadable",
        f"{read.name} has handwriting that is too small or too blurred to read, and could be the signature in doubt: ",
        *_listed(places),
        " The signature that could be read does not vouch for it: ",
        read.place,
        ".",
    )


def incomplete(signature: Signature, lack: str) -> Note:
    finding = {
        "less": "agrees with a part of the references, and lacks the rest: it may be cut off, hidden or shortened",
        "more": "agrees with the references in part, and has more to it: a stray stroke, or a longer form of the name",
        "stretched": "agrees with the references only in other proportions: a pad or a scanner may have stretched it",
    }
    return Note("incomplete", f"The signature in {signature.name} {finding[lack]}.")


def unconfirmed(questioned: Signature, references: Sequence[Signature]) -> Note:
    names = ", ".join(sorted(reference.name for reference in references))
    return Note(
        "unconfirmed_style",
        f"{questioned.name} resembles only {names}. The other references show a different signature, so "
        f"{'that one' if len(references) == 1 else 'those'} may be another person's.",
    )


def copy(questioned: str, reference: str) -> Note:
    return Note(
        "copy",
        f"{questioned} is a copy of the reference {reference}: the lines coincide, which two real signings never do. "
        "Either the same signature was given twice, or it was copied or traced onto the document.",
    )


def turns(signatures: Sequence[Signature]) -> list[Note]:
    return [
        Note(
            "turned",
            f"{each.name} was turned {abs(each.turn):.0f}° {'anticlockwise' if each.turn > 0 else 'clockwise'} "
            "to line up with the others.",
        )
        for each in signatures
        if each.turn
    ]


def _listed(places: Sequence[Place]) -> list[str | Place]:
    parts: list[str | Place] = [part for place in places for part in ("; ", place)]
    return [*parts[1:], "."]
