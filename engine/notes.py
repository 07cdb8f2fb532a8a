"""What the chain tells the user besides the verdict, in plain sentences."""

from collections.abc import Sequence

from .errors import InputError
from .matching.references import Sorted
from .preprocessing.signature import Signature

ADVISED = 5  # references; docs/accuracy.md shows the error falling steeply up to here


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


def copy(questioned: str, reference: str) -> str:
    return (
        f"{questioned} is a copy of the reference {reference}: the lines coincide, which two real signings never do. "
        "Either the same signature was given twice, or it was copied or traced onto the document."
    )


def turns(signatures: Sequence[Signature]) -> list[str]:
    return [
        f"{signature.name} was turned {abs(signature.turn):.0f}° {'anticlockwise' if signature.turn > 0 else 'clockwise'} "
        "to line up with the others."
        for signature in signatures
        if signature.turn
    ]
