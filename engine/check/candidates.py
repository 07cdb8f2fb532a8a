"""One piece of a questioned file's handwriting, compared with the references in each of their styles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..classification.methods import Findings
from ..classification.table import FeatureTable
from ..model import Model
from ..preprocessing.signature import Signature, turned
from ..strokes.comparison import compare
from ..strokes.copies import is_copy
from ..strokes.description import strokes_of
from ..strokes.orientation import resemblance, turn_towards
from ..strokes.rose import rose_of
from .enrolment import Enrolled

VOUCHED_FOR = 0.85  # unlikeness that writing must get below if the finder doubts it; logos on the tuning letters do not


@dataclass(frozen=True, eq=False)
class InStyle:
    signature: Signature  # turned to suit the style
    enrolled: Enrolled
    findings: Findings

    @property
    def copy_of(self) -> Signature | None:
        """The reference of which the signature is a digital copy."""
        found = self.findings
        for reference, own, pair in zip(
            self.enrolled.references, found.style.references, found.comparisons, strict=True
        ):
            if is_copy((self.signature, reference), (found.questioned.layout, own.layout), pair.partners[0]):
                return reference
        return None


@dataclass(frozen=True, eq=False)
class Candidate:
    signature: Signature  # as it lies in its file
    styles: tuple[InStyle, ...]
    unlikeness: float  # in the closest style

    @property
    def is_attempt(self) -> bool:
        """Whether it is the references' signature or an imitation of it, rather than other writing."""
        return self.unlikeness < (1 if self.signature.region.is_signature else VOUCHED_FOR)


def candidate_of(signature: Signature, styles: Sequence[Enrolled], model: Model) -> Candidate:
    each = tuple(_in_style(signature, enrolled, model) for enrolled in styles)
    return Candidate(signature, each, min(style.findings.unlikeness for style in each))


def _in_style(signature: Signature, enrolled: Enrolled, model: Model) -> InStyle:
    roses = resemblance([rose_of(signature)], enrolled.roses)[0]
    signature = turned(signature, turn_towards(roses, [reference.turn for reference in enrolled.references]))
    strokes, table = strokes_of(signature, model), FeatureTable(partial(enrolled.matched, signature), model)
    comparisons = [compare(strokes, reference) for reference in enrolled.style.references]
    return InStyle(signature, enrolled, Findings(enrolled.style, strokes, comparisons, model, table))
