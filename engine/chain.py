"""Every stage in order."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from .check import notes
from .check.candidates import candidate_of
from .check.choice import candidates_in, meant
from .check.enrolment import Enrolled, enrolled_styles, read_references
from .check.grounds import grounded
from .check.judgement import judge
from .check.notes import Note
from .check.result import Result
from .classification.methods import DEFAULT, MethodLike
from .errors import InputError
from .features.extract import FEATURES, Extractor
from .finding.boxes import Box
from .finding.regions import Region
from .matching.consensus import DEFAULT_MATCHER, Matcher
from .model import SHIPPED, Model
from .modules import Modules, several
from .preprocessing.document import Document, Input, read_document
from .preprocessing.signature import Signature
from .preprocessing.steps import Step
from .reading.limits import check_bytes, check_references
from .reading.picture import is_source


def enroll(
    references: Input | Iterable[Input],
    *,
    same_person: bool = False,
    method: MethodLike = DEFAULT,
    steps: str | Step | Iterable[str | Step] = (),
    features: str | Extractor | Iterable[str | Extractor] = tuple(FEATURES),
    matcher: str | Matcher = DEFAULT_MATCHER,
    model: Model = SHIPPED,
) -> "Signer":
    """Learn one person's signature from paths, bytes, file objects, PIL images, arrays or regions, in any order.

    With `same_person`, the caller vouches for every style among the references. Each module is a name or your own
    function. An unusable reference is skipped with a note. Raises InputError when too few remain for the method.
    """
    modules = Modules(method, several(steps), several(features), matcher)
    least = modules.classifier.least_references
    sources = [references] if is_source(references) or isinstance(references, Region | Document) else list(references)
    size = check_references(sources)
    documents, skipped = read_references(sources, modules.preparation, model)
    styles, remarks = enrolled_styles(documents, modules, model, same_person=same_person)
    if not (enrolled := tuple(style for style in styles if len(style.references) >= least)):
        raise InputError(notes.too_few(modules.classifier.name, least, [*skipped, *remarks]))
    if modules.shape_the_table:  # a fault in the user's own module should show here, and not in some later view
        _ = [style.common for style in enrolled]
    advice = notes.few(sum(len(style.references) for style in enrolled))
    return Signer(modules, (*notes.uncalibrated(modules), *skipped, *remarks, *advice), model, enrolled, size)


@dataclass(frozen=True, eq=False)
class Signer:
    """One person's references, ready for any number of checks. Made by `enroll`."""

    modules: Modules
    notes: tuple[Note, ...]
    _model: Model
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

        Where there are no grounds for a verdict, the result's status says why. Raises InputError for an unusable file.
        """
        check_bytes([questioned], already=self._bytes)
        read = partial(read_document, name="questioned signature", steps=self.modules.preparation, model=self._model)
        compare = partial(candidate_of, styles=self._styles, model=self._model)
        document = read(questioned, page=page, box=box)
        candidates = candidates_in(document, compare, read, self._model)
        chosen = meant(candidates)
        result = grounded(judge(chosen, self.modules), chosen, candidates, document)
        if self.modules.shape_the_table:
            _ = result.features
        turns = notes.turns([result.questioned, *result.references])
        return replace(result, notes=(*result.notes, *self.notes, *turns))
