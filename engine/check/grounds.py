"""Whether there are grounds for a verdict. `no_match` accuses someone, and `match` vouches for a whole file."""

from collections.abc import Sequence
from dataclasses import replace

from ..finding.places import Place
from ..finding.regions import Region
from ..preprocessing.document import Document
from . import notes
from .candidates import Candidate
from .result import Result

SMALLEST_RIVAL = 0.4  # share of a signature's length on its page; judgement: smaller writing is initials or a date


def grounded(result: Result, chosen: Candidate, candidates: Sequence[Candidate], document: Document) -> Result:
    """The `chosen` candidate's result as one for the whole file: with its places, and withheld where it must be."""
    signature, attempts = result.questioned, [each.signature for each in candidates if each.is_attempt]
    hidden = [_unreadable(each) for each in document.unreadable if _could_be(each, signature.region)]
    if len(attempts) > 1:
        result = result.withheld("several", notes.rivals(attempts))
    elif not (chosen.is_attempt or _is_surely_meant(chosen, document)):
        result = result.withheld("not_found", notes.not_found(signature))
    elif hidden:
        result = result.withheld("several", notes.unreadable(signature, hidden))
    elif len(candidates) > 1 or signature.region is not document.signatures[0].region:
        result = replace(result, notes=(*result.notes, notes.chosen(signature, len(candidates))))
    places = [
        replace(each.signature.place, state="judged" if each is chosen and not result.awaits_choice else "passed_over")
        for each in candidates
    ]
    return replace(
        result,
        places=tuple(sorted([*places, *map(_unreadable, document.unreadable)], key=lambda place: place.page)),
        candidates=tuple(signature if each is chosen else each.signature for each in candidates),
        notes=(*result.notes, *notes.narrowed(document)),
    )


def _is_surely_meant(chosen: Candidate, document: Document) -> bool:
    """Of writing that is unlike the references."""
    return document.box is not None or (chosen.signature.region.alone and len(document.signatures) == 1)


def _could_be(unreadable: Region, signature: Region) -> bool:
    """Pages of one file may differ in resolution, so lengths count as shares of the page."""
    length, own = (max(each.box[2:]) / max(each.page_size) for each in (unreadable, signature))
    return length > SMALLEST_RIVAL * own


def _unreadable(region: Region) -> Place:
    return Place(region.page, region.box, "unreadable")
