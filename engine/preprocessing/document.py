"""All the handwriting that may be a signature in one file, cleaned."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from ..errors import InputError
from ..finding.boxes import Box
from ..finding.regions import Region, find_handwriting
from ..model import SHIPPED, Model
from ..reading.picture import Source
from .signature import Signature, clean
from .steps import Step, apply_steps


@dataclass(frozen=True, eq=False)
class Document:
    """A crop holds one signature, a specimen sheet several, and a cheque other handwriting too."""

    name: str
    signatures: tuple[Signature, ...]  # at least one, in reading order
    unreadable: tuple[Region, ...] = ()  # handwriting that was seen, but cannot be compared
    page: int | None = None  # the only one that was looked at, if the user chose one
    box: Box | None = None  # the same, on that page

    @classmethod
    def marked(cls, signature: Signature) -> "Document":
        """The signature as the user's own choice."""
        return cls(signature.name, (signature,), page=signature.page, box=signature.box)


Input = Source | Region | Document
Piece = TypeVar("Piece", Region, Signature)


def read_document(
    source: Input,
    *,
    name: str,
    page: int | None = None,
    box: Box | None = None,
    steps: Sequence[Step] = (),
    model: Model = SHIPPED,
) -> Document:
    """`name` stands in where the source has none. Raises InputError where there is no signature to judge.

    The `steps` are applied in order to each signature, those of a Document too: give them once.
    """
    if isinstance(source, Region | Document) and (page is not None or box is not None):
        raise InputError(f"{source.name}: a place in it has been chosen already. Give the page and box with the file.")
    if isinstance(source, Region):
        source = Document.marked(clean(source))
    elif not isinstance(source, Document):
        regions = find_handwriting(source, name=name, page=page, box=box, model=model)
        flawed = [region for region in regions if region.flaw and box is None]
        signatures, refused = _usable(clean, [region for region in regions if region not in flawed])
        unreadable = (*flawed, *refused)
        source = Document(regions[0].name, signatures, unreadable, page if box is None else regions[0].page, box)
    signatures, spoiled = _usable(partial(apply_steps, steps=steps), source.signatures)
    return replace(source, signatures=signatures, unreadable=(*source.unreadable, *(each.region for each in spoiled)))


def _usable(
    prepare: Callable[[Piece], Signature], pieces: Sequence[Piece]
) -> tuple[tuple[Signature, ...], list[Piece]]:
    """What `prepare` makes of the pieces, and those that it refuses. If it refuses all, the first refusal is raised."""
    signatures, refused, reasons = [], [], []
    for piece in pieces:
        try:
            signatures.append(prepare(piece))
        except InputError as error:
            refused.append(piece)
            reasons.append(str(error))
    if not signatures:
        raise InputError(reasons[0])
    return tuple(signatures), refused
