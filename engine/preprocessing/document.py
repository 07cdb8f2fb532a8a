"""All the handwriting that may be a signature in one file, cleaned."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from ..errors import InputError
from ..finding.boxes import Box
from ..finding.regions import Region, find_signatures
from ..reading.picture import Source
from .signature import Signature, clean
from .steps import Step, apply_steps


@dataclass(frozen=True, eq=False)
class Document:
    """A crop holds one signature, a specimen sheet several, and a cheque other handwriting too."""

    name: str
    signatures: tuple[Signature, ...]  # at least one, in reading order


Input = Source | Region | Document
Piece = TypeVar("Piece", Region, Signature)


def read_document(
    source: Input, *, name: str, page: int | None = None, box: Box | None = None, steps: Sequence[Step] = ()
) -> Document:
    """`name` stands in where the source has none. Raises InputError where there is no signature to judge.

    The `steps` are applied in order to each signature, those of a Document too: give them once.
    """
    if isinstance(source, Region | Document) and (page is not None or box is not None):
        raise InputError(f"{source.name}: a place in it has been chosen already. Give the page and box with the file.")
    if not isinstance(source, Document):
        regions = [source] if isinstance(source, Region) else find_signatures(source, name=name, page=page, box=box)
        source = Document(regions[0].name, _usable(clean, regions))
    return Document(source.name, _usable(partial(apply_steps, steps=steps), source.signatures)) if steps else source


def _usable(prepare: Callable[[Piece], Signature], pieces: Sequence[Piece]) -> tuple[Signature, ...]:
    """The pieces that `prepare` does not refuse. If it refuses all, the first refusal is raised."""
    signatures, reasons = [], []
    for piece in pieces:
        try:
            signatures.append(prepare(piece))
        except InputError as error:
            reasons.append(str(error))
    if not signatures:
        raise InputError(reasons[0])
    return tuple(signatures)
