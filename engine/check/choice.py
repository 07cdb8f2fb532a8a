"""Which of the handwriting in a questioned file the verdict is about."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice
from operator import attrgetter

from ..errors import InputError
from ..finding.regions import Region
from ..finding.regrouping import overlapping, regroupings
from ..model import Model
from ..preprocessing.document import Document
from ..preprocessing.signature import Signature
from .candidates import Candidate

CLEARLY = 0.85  # share of a piece's unlikeness that another grouping must get below; dropping a letter gains less
MOST_TRIED = 16  # groupings; judgement: bounds the work

Compare = Callable[[Signature], Candidate]
Read = Callable[[Region], Document]

_unlikeness = attrgetter("unlikeness")


def candidates_in(document: Document, compare: Compare, read: Read, model: Model) -> list[Candidate]:
    """Its pieces in reading order. A grouping that is clearly more like the references replaces its own pieces."""
    found = list(map(compare, document.signatures))
    best, regions = _closest(found), [each.signature.region for each in sorted(found, key=_unlikeness)]
    if best.unlikeness < (1 if regions[0].is_tidy else model.limits["doubtful"]):
        return found
    doubted = regions[:1] if best.is_attempt else regions
    tried: list[Candidate] = []
    for region in islice(chain.from_iterable(regroupings(each, regions) for each in doubted), MOST_TRIED):
        with suppress(InputError):
            tried += map(compare, read(region).signatures)
    for other in sorted(tried, key=_unlikeness):
        replaced = [each for each in found if overlapping(each.signature.region, other.signature.region)]
        if other.unlikeness < _to_beat(replaced):
            found = [*(each for each in found if each not in replaced), other]
            found.sort(key=lambda each: (each.signature.page, each.signature.box[1]))
    return found


def _to_beat(pieces: list[Candidate]) -> float:
    """The unlikeness below which another grouping takes their place.

    The parts of one name, and of a poor imitation too, are more like the references together than apart.
    """
    own = [each.unlikeness for each in pieces]
    if len(own) > 1:
        return min(own) * (1 if max(own) < 1 else CLEARLY)
    return min([1, *(CLEARLY * each for each in own)])


def meant(candidates: list[Candidate]) -> Candidate:
    """The one most like the references or, where none resembles them, the file's only signature."""
    best = _closest(candidates)
    signatures = [each for each in candidates if each.signature.region.is_signature]
    return signatures[0] if len(signatures) == 1 and not best.is_attempt else best


def _closest(candidates: list[Candidate]) -> Candidate:
    return min(candidates, key=_unlikeness)
