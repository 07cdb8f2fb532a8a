"""Which of the handwriting in a questioned file the verdict is about."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from ..errors import InputError
from ..finding.flaws import Flaw
from ..finding.regions import Region
from ..finding.regrouping import overlapping, regroupings
from ..preprocessing.document import Document
from ..preprocessing.signature import Signature
from . import notes
from .result import Result

# In units of Result.unlikeness, from fitting signers placed on forms and cheques.
DOUBTFUL = 0.45  # most genuine signatures that are cut out whole and clean lie below
CLEARLY = 0.85  # share of a piece's that another grouping must get below; dropping a letter gains less
MOST_TRIED = 16  # groupings; judgement: bounds the work

Judge = Callable[[Signature], Result]
Read = Callable[[Region], Document]


def closest(document: Document, judge: Judge, read: Read) -> Result:
    """The result for the piece most like the references, withheld if another resembles them too.

    Raises InputError where none resembles them and all may be mere print, as on an unsigned cheque.
    """
    results = _regrouped(list(map(judge, document.signatures)), judge, read)
    result = min(results, key=_unlikeness)
    if result.unlikeness >= 1 and all(each.region.doubtful for each in document.signatures):
        raise InputError(f"{document.name}: {Flaw.NO_HANDWRITING.value}")
    if len(rivals := [each.questioned for each in results if each.unlikeness < 1]) > 1:
        result = replace(result.withheld(notes.rivals(rivals)), copy_of=None)
    elif len(results) > 1:
        result = replace(result, notes=(*result.notes, notes.chosen(result.questioned, len(results))))
    elif result.questioned.region is not document.signatures[0].region:
        result = replace(result, notes=(*result.notes, notes.regrouped(result.questioned)))
    return replace(result, candidates=tuple(each.questioned for each in results))


def _regrouped(results: list[Result], judge: Judge, read: Read) -> list[Result]:
    """With any grouping that is clearly more like the references in place of the pieces that it is made from."""
    best = min(map(_unlikeness, results))
    regions = [each.questioned.region for each in sorted(results, key=_unlikeness)]
    if best < (1 if regions[0].is_tidy else DOUBTFUL):
        return results
    doubted = regions[:1] if best < 1 else regions
    tried: list[Result] = []
    for region in islice(chain.from_iterable(regroupings(each, regions) for each in doubted), MOST_TRIED):
        with suppress(InputError):
            tried += map(judge, read(region).signatures)
    for other in sorted(tried, key=_unlikeness):
        replaced = [each for each in results if overlapping(each.questioned.region, other.questioned.region)]
        if other.unlikeness < min([1, *(CLEARLY * each.unlikeness for each in replaced)]):
            results = [*(each for each in results if each not in replaced), other]
            results.sort(key=lambda each: (each.questioned.page, each.questioned.box[1]))
    return results


def _unlikeness(result: Result) -> float:
    return result.unlikeness
