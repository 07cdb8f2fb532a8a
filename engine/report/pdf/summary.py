"""The PDF's first page, for a reader who reads no other."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from reportlab.platypus import Flowable, KeepInFrame

from ...check.result import Result
from ...finding.places import Place
from .. import charts, numbers, palette, wording
from ..particulars import LABELS, Particulars
from .drawings import scale_chart, verdict_icon
from .layout import HEIGHT, WIDTH, grid, panel
from .portraits import Portraits
from .text import BULLET, CAPTION, HEADING, HEADLINE, SMALL, STRONG, TITLE, printable, text

NAME = "Signature verification report"
TERMS = (
    "A computer program compared a signature that is in doubt, the questioned one, with references: signatures that "
    "were supplied as the signer's own."
)
ROOM = 700  # characters of notes, and as many of edits, that the page has room for
LINE = 110  # characters; what even the shortest sentence takes up
NAME_ROOM = 260  # characters of a file's name


def page_one(result: Result, particulars: Particulars, date: str, portraits: Portraits) -> Flowable:
    """Always one page: a crowded one is set smaller, and long lists go on in the section on the case."""
    given = [f"{label}: {words}" for label, words in particulars.given() if label != LABELS["notes"]]
    story = [
        text(NAME, TITLE),
        text(" · ".join([*(" ".join(each.split()) for each in given), f"Date: {date}"]), SMALL),
        text(f"Questioned: {_cut(result.questioned.name, NAME_ROOM)}. {wording.basis(result)}", SMALL),
        text(TERMS),
        _verdict(result),
        *_edits(result),
        *_listed("Notes", _first(_plain_notes(result))),
        *_signatures(result, portraits),
        *(_strength(result) if result.status == "judged" else []),
        *_listed("Main reasons", wording.reasons(result)),
        *_listed("What to do next", wording.next_steps(result)),
        *_listed("Limits", wording.LIMITS),
    ]
    return KeepInFrame(WIDTH, HEIGHT, story, mode="shrink")


def _plain_notes(result: Result) -> list[str]:
    """A box in pixels tells a lay reader nothing. The section on the case has the notes as they are."""

    def describe(place: Place) -> str:
        pictured = place.id == result.questioned.place.id and not result.awaits_choice
        return f"on page {place.page}, pictured below" if pictured else str(place)

    return [note.worded(describe) for note in result.notes]


def _verdict(result: Result) -> Flowable:
    words = [
        text(f"{wording.label(result)}. {wording.headline(result)}", HEADLINE),
        text(wording.support(result)),
    ]
    return panel([verdict_icon(result, 30), words], [52, WIDTH - 52], palette.VERDICTS[result.verdict])


def _edits(result: Result) -> list[Flowable]:
    if not result.edits:
        return []
    words = [text(wording.EDITED, STRONG), *(text(edit, BULLET) for edit in _first(result.edits))]
    return [panel([words], [WIDTH], palette.INK)]


def _signatures(result: Result, portraits: Portraits) -> list[Flowable]:
    nearest, count = result.departures.nearest[0], len(result.references)
    reference = result.references[nearest]
    which = f"The most alike of the {count} references" if count > 1 else "The reference"
    questioned = "The candidate most like the references" if result.awaits_choice else "Questioned signature"
    shown = ((result.questioned, questioned), (reference, f"{which}: {_cut(reference.name, NAME_ROOM)}"))
    return [grid([[portraits.of(each, WIDTH / 2 - 16, 90), text(words, CAPTION)] for each, words in shown], across=2)]


def _strength(result: Result) -> list[Flowable]:
    return [
        text("How strong the evidence is", HEADING),
        text(f"{wording.likelihood(result)} That is a likelihood ratio of {numbers.ratio(result.log10_lr)}."),
        scale_chart(charts.ratio_scale(result), WIDTH),
        text(wording.track_record(result)),
    ]


def _listed(title: str, sentences: Iterable[str]) -> list[Flowable]:
    bullets = [text(sentence, BULLET) for sentence in sentences]
    return [text(title, HEADING), *bullets] if bullets else []


def _first(sentences: Sequence[str]) -> list[str]:
    """As many as there is room for, and at least the start of one."""
    used = accumulate(max(len(printable(sentence)), LINE) for sentence in sentences)
    shown = [_cut(sentence, ROOM) for sentence in sentences[: max(sum(total <= ROOM for total in used), 1)]]
    return shown if shown == list(sentences) else [*shown, f"The whole list, of {len(sentences)}, is in section 1."]


def _cut(words: str, room: int) -> str:
    return words if len(printable(words)) <= room else f"{printable(words)[:room]}…"
