"""The reference files, read and sorted into the styles that the chain compares with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..features.extract import extract_features
from ..finding.detection import SEEN
from ..matching.common import CommonFeatures, MatchedFeature, common_features, match_questioned
from ..model import Model
from ..modules import Modules
from ..preprocessing.document import Document, Input, read_document
from ..preprocessing.signature import Signature, turned
from ..preprocessing.steps import Step
from ..reading.limits import check_count, check_pieces
from ..strokes.orientation import reference_turns, resemblance
from ..strokes.rose import rose_of
from ..strokes.style import Style
from . import notes
from .notes import Note
from .references import sort_references


@dataclass(frozen=True, eq=False)
class Enrolled:
    """The references of one style, as each method needs them."""

    references: tuple[Signature, ...]
    roses: tuple[NDArray[np.float32], ...]  # as they lay before they were turned
    style: Style
    confirmed: bool  # whether it is surely the signer's: the user has said so, or no style has as many references
    modules: Modules

    @cached_property
    def common(self) -> CommonFeatures:
        features = [extract_features(reference, self.modules.extractors) for reference in self.references]
        return common_features(features, self.modules.pairing)

    def matched(self, questioned: Signature) -> tuple[MatchedFeature, ...]:
        """The references' common features, each with its counterpart on the questioned signature."""
        features = extract_features(questioned, self.modules.extractors)
        return match_questioned(self.common, features, self.modules.pairing)


def read_references(sources: Sequence[Input], steps: Sequence[Step], model: Model) -> tuple[list[Document], list[Note]]:
    """The usable files, and a note on each of the others."""
    documents, skipped = [], []
    for number, source in enumerate(sources, start=1):
        try:
            documents.append(_readable(read_document(source, name=f"reference {number}", steps=steps, model=model)))
        except InputError as error:
            skipped.append(notes.skipped(str(error)))
        check_pieces(sum(len(document.signatures) for document in documents))
    return documents, sorted(skipped)


def enrolled_styles(
    documents: Sequence[Document], modules: Modules, model: Model, *, same_person: bool
) -> tuple[list[Enrolled], list[Note]]:
    """The signer's styles, and notes on whatever was left out."""
    if not documents:
        return [], []
    pieces = [(signature, file) for file, document in enumerate(documents) for signature in _numbered(document)]
    # A canonical order, so that the order given changes nothing; of two repeats, it puts the finer one first.
    pieces.sort(key=lambda piece: (-piece[0].resolution, piece[0].sha256, piece[0].name))
    files = [file for _, file in pieces]
    roses = [rose_of(signature) for signature, _ in pieces]
    resemblances = resemblance(roses, roses)
    signatures = [turned(piece[0], turn) for piece, turn in zip(pieces, reference_turns(resemblances), strict=True)]
    found = sort_references(signatures, files, resemblances.max(axis=2), model, same_person=same_person)
    check_count(sum(map(len, found.groups)))
    enrolled = [
        Enrolled(
            references=tuple(signatures[i] for i in group),
            roses=tuple(roses[i] for i in group),
            style=style,
            confirmed=same_person or all(len(group) > len(other) for other in found.groups if other is not group),
            modules=modules,
        )
        for group, style in zip(found.groups, found.styles, strict=True)
    ]
    return enrolled, [
        *notes.documents(found, documents, files),
        *notes.sorting(found, [s.name for s in signatures], same_person=same_person),
    ]


def _readable(document: Document) -> Document:
    """With only its signatures, if the finder is sure of any. A flaw is believed even in a place that was marked."""
    if flaw := document.signatures[0].region.flaw:
        raise InputError(f"{document.name}: {flaw.value}")
    signatures = tuple(each for each in document.signatures if each.region.is_signature)
    if len(signatures) > 1:  # a sheet, on which the others vouch for a doubtful one
        signatures = tuple(each for each in document.signatures if each.region.confidence > SEEN)
    return replace(document, signatures=signatures or document.signatures)


def _numbered(document: Document) -> Sequence[Signature]:
    """Its signatures, with names that tell them apart."""
    if len(document.signatures) == 1:
        return document.signatures
    return [replace(each, name=f"{each.name} #{number}") for number, each in enumerate(document.signatures, start=1)]
