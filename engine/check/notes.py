"""What the chain tells the user besides the verdict, in plain sentences."""

from collections.abc import Sequence
from itertools import chain

from ..classification.methods import DEFAULT
from ..errors import InputError
from ..modules import Modules
from ..preprocessing.document import Document
from ..preprocessing.signature import Signature
from .references import Sorted

ADVISED = 5  # references; docs/accuracy.md shows the error falling steeply up to here
EDITED = "An analyst's edits changed the ratio. The published error rates hold only for checks without edits."


def skipped(error: InputError) -> str:
    return f"A reference was left out. {error}"


def too_few(method: str, least: int, reasons: Sequence[str]) -> str:
    need = (
        "There is no usable reference. Add at least one signature that is known to be genuine."
        if least == 1
        else f"The {method} method needs at least {least} different references of the same signature. Add more."
    )
    return " ".join([*reasons, need])


def few(count: int) -> list[str]:
    if count >= ADVISED:
        return []
    start = "One reference cannot show" if count == 1 else f"Only {count} references show"
    return [f"{start} how much the signer varies. With {ADVISED} or more, a clear verdict is more likely."]


def uncalibrated(modules: Modules) -> list[str]:
    """The default method looks past the feature table, so only the steps bear on it."""
    bearing = ("steps",) if modules.classifier.name == DEFAULT else ("steps", "features", "matcher")
    if not (changed := [stage for stage in modules.changed if stage in bearing]):
        return []
    return [
        f"This check did not use the default {' and '.join(changed)}, with which the ratio was calibrated. "
        "The ratio, the verdict and the published error rates may not hold for it."
    ]


def sorting(found: Sorted, names: Sequence[str]) -> list[str]:
    """Which references were dropped, and which styles were told apart."""
    notes = [f"{names[i]} shows the same signing as {names[j]}, so they count once." for i, j in found.repeats.items()]
    notes += [
        f"{names[i]} is plainly another signature than the other references, and was left out." for i in found.strangers
    ]
    if len(found.groups) > 1:
        styles = "; ".join(", ".join(sorted(names[i] for i in group)) for group in found.groups)
        notes.append(
            f"The references show {len(found.groups)} different signatures ({styles}). The closest one was used. "
            "Make sure that all are the same person's."
        )
    return notes


def documents(found: Sorted, given: Sequence[Document], files: Sequence[int]) -> list[str]:
    """What became of each file with several pieces of handwriting; `files` says which file each piece is from."""
    taken = [files[i] for i in (*chain(*found.groups), *found.repeats, *found.strangers)]
    notes = []
    for file, document in enumerate(given):
        pieces, used = len(document.signatures), taken.count(file)
        start = f"{document.name} has handwriting in {pieces} places"
        if not used:
            notes.append(
                f"{start}, and it is unclear which is the signer's, so none was used. Choose the signature, crop the "
                "file to it, or add a reference that shows it alone."
            )
        elif used < pieces:
            notes.append(f"{start}. Only those like the other references were used: {used} of {pieces}.")
    return sorted(notes)


def chosen(signature: Signature, pieces: int) -> str:
    return (
        f"{signature.name} has handwriting in {pieces} places. The verdict is only about the one most like the "
        f"references: {signature.place}."
    )


def regrouped(signature: Signature) -> str:
    return f"In {signature.name}, the verdict is about the writing that resembles the references: {signature.place}."


def rivals(signatures: Sequence[Signature]) -> str:
    return (
        f"{len(signatures)} signatures in {signatures[0].name} resemble the references, and one cannot vouch for "
        f"another. Choose the one in doubt: {'; '.join(signature.place for signature in signatures)}."
    )


def copy(questioned: str, reference: str) -> str:
    return (
        f"{questioned} is a copy of the reference {reference}: the lines coincide, which two real signings never do. "
        "Either the same signature was given twice, or it was copied or traced onto the document."
    )


def turns(signatures: Sequence[Signature]) -> list[str]:
    return [
        f"{each.name} was turned {abs(each.turn):.0f}° {'anticlockwise' if each.turn > 0 else 'clockwise'} "
        "to line up with the others."
        for each in signatures
        if each.turn
    ]
