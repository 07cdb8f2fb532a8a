"""Every stage in order: acquisition, preprocessing, features, matching, classification."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from .check import notes
from .check.choice import closest
from .check.enrolment import Enrolled, enrolled_styles, read_references
from .check.result import Result
from .classification.methods import DEFAULT, Findings, MethodLike
from .classification.properties import property_tests
from .errors import InputError
from .features.extract import FEATURES, Extractor, extract_features
from .finding.boxes import Box
from .finding.regions import Region
from .matching.common import match_questioned
from .matching.consensus import DEFAULT_MATCHER, Matcher
from .modules import Modules, several
from .preprocessing.document import Document, Input, read_document
from .preprocessing.signature import Signature, turned
from .preprocessing.steps import Step
from .reading.limits import check_bytes, check_references
from .reading.picture import is_source
from .strokes.comparison import compare
from .strokes.copies import is_copy
from .strokes.departures import departures
from .strokes.description import strokes_of
from .strokes.likeness import unlikeness
from .strokes.orientation import resemblance, turn_towards
from .strokes.rose import rose_of


def enroll(
    references: Input | Iterable[Input],
    *,
    method: MethodLike = DEFAULT,
    steps: str | Step | Iterable[str | Step] = (),
    features: str | Extractor | Iterable[str | Extractor] = tuple(FEATURES),
    matcher: str | Matcher = DEFAULT_MATCHER,
) -> "Signer":
    """Learn one person's signature from paths, bytes, file objects, PIL images, arrays or regions, in any order.

    Each module is a name or your own function. An unusable reference is skipped with a note.
    Raises InputError when too few remain for the method.
    """
    modules = Modules(method, several(steps), several(features), matcher)
    least = modules.classifier.least_references
    sources = [references] if is_source(references) or isinstance(references, Region | Document) else list(references)
    size = check_references(sources)
    documents, skipped = read_references(sources, modules.preparation)
    styles, remarks = enrolled_styles(documents, modules)
    if not (enrolled := tuple(style for style in styles if len(style.references) >= least)):
        raise InputError(notes.too_few(modules.classifier.name, least, [*skipped, *remarks]))
    advice = notes.few(sum(len(style.references) for style in enrolled))
    return Signer(modules, (*notes.uncalibrated(modules), *skipped, *remarks, *advice), enrolled, size)


@dataclass(frozen=True, eq=False)
class Signer:
    """One person's references, ready for any number of checks. Made by `enroll`."""

    modules: Modules
    notes: tuple[str, ...]
    _styles: tuple[Enrolled, ...]
    _bytes: int

    @property
    def method(self) -> str:
        return self.modules.classifier.name

    @property
    def references(self) -> tuple[Signature, ...]:
        """Those that were enrolled, in any style."""
        return tuple(reference for style in self._styles for reference in style.references)

    def verify(self, questioned: Input, *, page: int | None = None, box: Box | None = None) -> Result:
        """Check the signature in a file, or on its `page` (from 1), or in its `box` (x, y, width, height).

        Of several pieces of handwriting the closest is judged, unless more than one resembles the references.
        Raises InputError for an unusable file.
        """
        check_bytes([questioned], already=self._bytes)
        read = partial(read_document, name="questioned signature", steps=self.modules.preparation)
        result = closest(read(questioned, page=page, box=box), self._judge, read)
        turns = notes.turns([result.questioned, *result.references])
        return replace(result, notes=(*result.notes, *self.notes, *turns))

    def _judge(self, signature: Signature) -> Result:
        return max((self._check(signature, style) for style in self._styles), key=_standing)

    def _check(self, signature: Signature, enrolled: Enrolled) -> Result:
        references, style, modules = enrolled.references, enrolled.style, self.modules
        roses = resemblance([rose_of(signature)], enrolled.roses)[0]
        signature = turned(signature, turn_towards(roses, [reference.turn for reference in references]))
        strokes, features = strokes_of(signature), extract_features(signature, modules.extractors)
        comparisons = [compare(strokes, reference) for reference in style.references]
        matched = match_questioned(enrolled.common, features, modules.pairing)
        findings = Findings(style, strokes, comparisons, rows := property_tests(matched))
        result = Result(
            **vars(modules.classifier.decide(findings)),
            features=rows,
            method=self.method,
            questioned=signature,
            references=references,
            matched=matched,
            departures=departures(style, strokes, comparisons),
            unlikeness=min(map(unlikeness, comparisons)) / style.attempt,
            modules=modules,
            findings=findings,
        )
        for reference, own, comparison in zip(references, style.references, comparisons, strict=True):
            if is_copy((signature, reference), (strokes.layout, own.layout), comparison.partners[0]):
                return replace(result.withheld(notes.copy(signature.name, reference.name)), copy_of=reference.name)
        return result


def _standing(result: Result) -> tuple[bool, float]:
    """A signature is judged in the style that suits it best, but being a copy in any style comes first."""
    return result.copy_of is not None, result.score
