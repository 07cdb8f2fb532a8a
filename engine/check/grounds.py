"""Whether there are grounds for a verdict. `no_match` accuses someone, and `match` vouches for a whole file."""

from collections.abc import Sequence
from dataclasses import replace

from ..finding.detection import PROBABLE
from ..finding.flaws import Flaw
from ..finding.places import Place
from ..finding.regions import Region
from ..preprocessing.document import Document
from . import notes
from .candidates import Candidate
from .notes import Note
from .result import Result
from .wholeness import lack_of

CONFIDENT = 0.85  # the finder's confidence that most signatures on the tuning letters reach, and few logos
DRAWING = 2.8  # times the references' line, in length or in fineness, from which it may be a drawing; judgement
ON_A_PAGE = 0.25  # share of a page that a large signature spans; one that spans more is on a crop
SMALLEST_RIVAL = 0.4  # share of a signature's length on its page; judgement: smaller writing is initials or a date


def grounded(result: Result, chosen: Candidate, candidates: Sequence[Candidate], document: Document) -> Result:
    """The `chosen` candidate's result as one for the whole file: with its places, and withheld where it must be."""
    signature, attempts = result.questioned, [each.signature for each in candidates if each.is_attempt]
    hidden = [_unreadable(each) for each in document.unreadable if _could_be(each, signature.region)]
    if len(attempts) > 1:
        result = result.withheld("several", notes.rivals(attempts))
    elif result.verdict == "no_match" and (lack := lack_of(result)):
        result = result.withheld("incomplete", notes.incomplete(signature, lack))
    elif not (chosen.is_attempt or _is_surely_meant(result, candidates, document)) or _may_be_a_piece(result, document):
        result = result.withheld("not_found", notes.not_found(signature))
    elif flaw := signature.region.flaw:
        result = result.withheld("incomplete", Note("incomplete", f"{signature.name}: {flaw.value}"))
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


def _is_surely_meant(result: Result, candidates: Sequence[Candidate], document: Document) -> bool:
    """Of writing that is unlike the references: it was marked, or it is the only signature and plainly one."""
    region, own, references = result.questioned.region, result.findings.questioned, result.findings.style.references
    only = sum(each.signature.region.is_signature for each in candidates) == 1
    drawing = all(own.length > DRAWING * each.length or DRAWING * own.pen < each.pen for each in references)
    return document.box is not None or (only and not drawing and (region.alone or region.confidence >= CONFIDENT))


def _may_be_a_piece(result: Result, document: Document) -> bool:
    """What the finder doubts amid print, it seldom cuts out whole and clean. So that may match, but never accuse."""
    region = result.questioned.region
    doubted = region.overprint > 0 and region.confidence < PROBABLE
    return result.verdict == "no_match" and document.box is None and doubted


def _could_be(unreadable: Region, signature: Region) -> bool:
    """Pages of one file may differ in resolution, so lengths count as shares of the page."""
    length, own = (max(each.box[2:]) / max(each.page_size) for each in (unreadable, signature))
    return unreadable.flaw is not Flaw.PLAIN and length > SMALLEST_RIVAL * min(own, ON_A_PAGE)


def _unreadable(region: Region) -> Place:
    return Place(region.page, region.box, "unreadable")
