"""What would make an inconclusive check more telling, given what this very case lacks."""

from collections.abc import Callable, Iterator

from ..check.notes import ADVISED
from ..check.result import Result
from ..preprocessing.signature import Signature
from ..strokes.circumstances import FINE_ENOUGH

PLENTY = 10  # references; more have not been measured
OTHER_PEN = 1.5  # times as wide or as narrow as every reference's line; judgement


def remedies(result: Result) -> Iterator[str]:
    """At least one, the most promising first."""
    questioned, references = result.questioned, result.references
    if result.modules.classifier.reads != "strokes":
        yield "A check with the default method, which compares the strokes themselves."
    if (count := len(references)) < PLENTY:
        yield (
            f"More references, signed at about the same time and in the same form as the questioned signature. There "
            f"{'is' if count == 1 else 'are'} {count}; with {ADVISED if count < ADVISED else PLENTY}, a clear verdict "
            "is more likely."
        )
    if coarse := _which(result, lambda each: each.resolution < FINE_ENOUGH):
        yield f"A sharper scan of {coarse}, at 300 dots an inch or more. Enlarging the picture adds nothing."
    if flat := _which(result, lambda each: not each.tonal):
        yield f"A colour or grey scan of {flat}: pure black and white hides how hard the pen was pressed."
    if all(not 1 / OTHER_PEN < each.pen_width / questioned.pen_width < OTHER_PEN for each in references):
        yield "References written with a similar pen: the questioned line is of another thickness than theirs."
    yield "A forensic document examiner with the original in hand, who can see what a picture does not show."


def _which(result: Result, lacks: Callable[[Signature], bool]) -> str:
    count = sum(map(lacks, result.references))
    every = "the reference" if count == 1 else "the references"
    references = every if count == len(result.references) else f"{count} of the references"
    return " and ".join(["the questioned signature"] * lacks(result.questioned) + [references] * bool(count))
