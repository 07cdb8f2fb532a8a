"""All the handwriting that may be a signature in one file, cleaned."""

from dataclasses import dataclass

from ..acquisition.picture import Source
from ..acquisition.regions import Region, find_signatures
from ..acquisition.views import Box
from ..errors import InputError
from .signature import Signature, clean


@dataclass(frozen=True, eq=False)
class Document:
    """A crop holds one signature, a specimen sheet several, and a cheque other handwriting too."""

    name: str
    signatures: tuple[Signature, ...]  # at least one, in reading order


Input = Source | Region | Document


def read_document(source: Input, *, name: str, page: int | None = None, box: Box | None = None) -> Document:
    """`name` stands in where the source has none. Raises InputError where there is no signature to judge."""
    if isinstance(source, Region | Document) and (page is not None or box is not None):
        raise InputError(f"{source.name}: a place in it has been chosen already. Give the page and box with the file.")
    if isinstance(source, Document):
        return source
    regions = [source] if isinstance(source, Region) else find_signatures(source, name=name, page=page, box=box)
    signatures, reasons = [], []
    for region in regions:
        try:
            signatures.append(clean(region))
        except InputError as error:
            reasons.append(str(error))
    if not signatures:
        raise InputError(reasons[0])
    return Document(regions[0].name, tuple(signatures))
