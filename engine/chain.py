"""Every stage in order: acquisition, preprocessing, features, matching, classification."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import notes
from .acquisition.picture import Source, is_source, read_picture
from .classification.decision import strength_of
from .classification.departures import departures
from .classification.methods import DEFAULT, Findings, method_named
from .classification.properties import property_tests
from .errors import InputError
from .features.extract import extract_features
from .features.rose import rose_of
from .features.strokes import describe_strokes
from .matching.common import CommonFeatures, common_features, match_questioned
from .matching.comparison import compare
from .matching.copies import is_copy
from .matching.orientation import reference_turns, resemblance, turn_towards
from .matching.references import sort_references
from .matching.style import Style
from .preprocessing.signature import Signature, clean, turned
from .result import Result


@dataclass(frozen=True, eq=False)
class Enrolled:
    """The references of one style, as each method needs them."""

    references: tuple[Signature, ...]
    roses: tuple[NDArray[np.float32], ...]  # as they lay before they were turned
    style: Style
    common: CommonFeatures


@dataclass(frozen=True, eq=False)
class Signer:
    """One person's references, ready for any number of checks. Made by `enroll`."""

    method: str
    enrolled: tuple[Enrolled, ...]
    notes: tuple[str, ...]

    def verify(self, questioned: Source | Signature) -> Result:
        """Check one signature, against the style that it is most like. Raises InputError for an unusable picture."""
        signature = signature_in(questioned, name="questioned signature")
        rose = rose_of(signature)
        results = [self._against(enrolled, signature, rose) for enrolled in self.enrolled]
        return max(results, key=lambda result: (result.copy_of is not None, result.score))

    def _against(self, enrolled: Enrolled, signature: Signature, rose: NDArray[np.float32]) -> Result:
        references, style, method = enrolled.references, enrolled.style, method_named(self.method)
        turn = turn_towards(resemblance([rose], enrolled.roses)[0], [reference.turn for reference in references])
        signature = turned(signature, turn)
        strokes = describe_strokes(signature)
        comparisons = [compare(strokes, reference) for reference in style.references]
        matched = match_questioned(enrolled.common, extract_features(signature))
        rows = property_tests(matched)
        decision = method.decide(Findings(style, strokes, comparisons, rows))
        copied = (
            reference.name
            for reference, own, comparison in zip(references, style.references, comparisons, strict=True)
            if is_copy((signature, reference), (strokes.layout, own.layout), comparison.partners[0])
        )
        if (copy_of := next(copied, None)) is not None:
            decision = decision.withheld(notes.copy(signature.name, copy_of))
        return Result(
            verdict=decision.verdict,
            log10_lr=decision.log10_lr,
            score=decision.score,
            strength=strength_of(decision.log10_lr),
            band=decision.band,
            evidence=decision.evidence,
            features=rows,
            notes=(*decision.notes, *self.notes, *notes.turns([signature, *references])),
            method=self.method,
            copy_of=copy_of,
            questioned=signature,
            references=references,
            matched=matched,
            departures=departures(style, strokes, comparisons),
        )


def enroll(references: Source | Iterable[Source | Signature], *, method: str = DEFAULT) -> Signer:
    """Learn one person's signature from paths, bytes, file objects, PIL images or arrays, in any order.

    An unusable reference is skipped with a note. Raises InputError when too few remain for the method.
    """
    least = method_named(method).least_references
    signatures, skipped = _usable(references)
    if not signatures:
        raise InputError(notes.too_few(method, least, skipped))
    # A canonical order, so that the order given changes nothing; of two repeats, it puts the finer one first.
    signatures.sort(key=lambda signature: (-signature.resolution, signature.sha256, signature.name))
    roses = [rose_of(signature) for signature in signatures]
    resemblances = resemblance(roses, roses)
    signatures = list(map(turned, signatures, reference_turns(resemblances)))
    found = sort_references(signatures, [describe_strokes(each) for each in signatures], resemblances.max(axis=2))
    enrolled = tuple(
        Enrolled(
            references=tuple(signatures[i] for i in group),
            roses=tuple(roses[i] for i in group),
            style=style,
            common=common_features([extract_features(signatures[i]) for i in group]),
        )
        for group, style in zip(found.groups, found.styles, strict=True)
        if len(group) >= least
    )
    remarks = (*skipped, *notes.sorting(found, [signature.name for signature in signatures]))
    if not enrolled:
        raise InputError(notes.too_few(method, least, remarks))
    return Signer(method, enrolled, (*remarks, *notes.few(sum(len(each.references) for each in enrolled))))


def signature_in(source: Source | Signature, *, name: str) -> Signature:
    return source if isinstance(source, Signature) else clean(read_picture(source, name=name))


def _usable(references: Source | Iterable[Source | Signature]) -> tuple[list[Signature], Sequence[str]]:
    signatures, skipped = [], []
    for number, source in enumerate([references] if is_source(references) else references, start=1):
        try:
            signatures.append(signature_in(source, name=f"reference {number}"))
        except InputError as error:
            skipped.append(notes.skipped(error))
    return signatures, sorted(skipped)
