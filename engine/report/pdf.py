"""The report: a first page that stands alone for a lay reader, then what an examiner needs to check it."""

import threading
from datetime import UTC, datetime
from importlib.metadata import version

from reportlab.platypus import CondPageBreak, Flowable, KeepTogether, Spacer

from ..notes import turns
from ..preprocessing.signature import Signature
from ..result import Result
from . import charts, numbers, palette, pdf_features, pictures, wording
from .particulars import Particulars
from .pdf_drawings import bar_chart, departure_key, picture, scale_chart, verdict_icon
from .pdf_layout import WIDTH, print_pages, table
from .pdf_text import BOLD, BULLET, CAPTION, FINE_BULLET, HEADING, HEADLINE, SMALL, STRONG, TITLE, text

NAME = "Signature verification report"

_printing = threading.Lock()  # ReportLab cuts every document's fonts from one shared reader


def report_pdf(result: Result, *, case: str = "", examiner: str = "", notes: str = "") -> bytes:
    """The report on `result`, as the bytes of an A4 PDF file. Safe to call from several threads."""
    particulars = Particulars(case, examiner, notes)
    story = [
        text(NAME, TITLE),
        text(f"Questioned: {result.questioned.name}. {wording.basis(result)}", SMALL),
        *_verdict(result),
        *_departures(result),
        *([] if wording.withheld(result) else _strength(result)),
        *_limits(),
        *([] if wording.withheld(result) else _parts(result)),
        *(text(f"{label}: {line}") for label, words in particulars.given() for line in words.splitlines()),
        *_items(result),
        *pdf_features.overlays(result),
        *pdf_features.properties(result),
    ]
    footer = f"{NAME} · Paraph {version('paraph')} · {datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
    with _printing:
        return print_pages(story, title=NAME, footer=footer)


def _verdict(result: Result) -> list[Flowable]:
    words = [
        text(f"{wording.LABELS[result.verdict]}. {wording.headline(result)}", HEADLINE),
        text(wording.support(result)),
    ]
    banner = table(
        [[verdict_icon(result, 30), words]],
        [52, WIDTH - 52],
        ("BACKGROUND", (0, 0), (-1, -1), palette.WASH),
        ("LINEBEFORE", (0, 0), (0, 0), 3, palette.VERDICTS[result.verdict], "butt"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 10) for side in ("TOP", "BOTTOM", "RIGHT")),
        ("LEFTPADDING", (0, 0), (0, 0), 13),
        spaceBefore=8,
        spaceAfter=8,
    )
    notes = [text("Notes", STRONG), *(text(note, BULLET) for note in result.notes), Spacer(0, 4)]
    return [banner, *(notes if result.notes else []), text(wording.advice(result))]


def _departures(result: Result) -> list[Flowable]:
    figure = [
        text("Where it departs from the references", HEADING),
        picture(pictures.departure_map(result), 0.85 * WIDTH, 110),
        departure_key(190),
        text(wording.DEPARTURES, CAPTION),
    ]
    return [KeepTogether(figure)]


def _strength(result: Result) -> list[Flowable]:
    figure = f"Likelihood ratio {numbers.ratio(result.log10_lr)} (log10 {numbers.signed(result.log10_lr)})."
    return [
        CondPageBreak(100),
        text("Strength of the evidence", HEADING),
        text(f"{figure} {wording.likelihood(result)}"),
        scale_chart(charts.ratio_scale(result), WIDTH),
    ]


def _parts(result: Result) -> list[Flowable]:
    rows = [
        [[text(part.name, STRONG), text(part.meaning, SMALL)], bar_chart(bar, 132), "", bar.label]
        for part, bar in zip(result.evidence, charts.evidence_bars(result), strict=True)
    ]
    parts = table(
        [["", wording.FOR_IMITATOR, wording.FOR_SIGNER, "log10"], *rows, ["Sum", "", "", numbers.signed(result.score)]],
        [WIDTH - 176, 72, 72, 32],
        *(("SPAN", (1, at), (2, at)) for at in range(1, len(rows) + 1)),
        ("TEXTCOLOR", (0, 0), (-1, 0), palette.MUTED),
        ("ALIGN", (1, 0), (1, 0), "RIGHT"),
        ("ALIGN", (-1, 0), (-1, -1), "RIGHT"),
        ("FONT", (0, 1), (-1, -1), BOLD, 9, 11),
        ("LINEBELOW", (0, 0), (-1, -2), 0.25, palette.RULE),
        *((f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("TOP", "BOTTOM")),
        spaceBefore=6,
        spaceAfter=4,
    )
    return [parts, text(wording.parts(result), SMALL)]


def _limits() -> list[Flowable]:
    return [KeepTogether([text("Limits", HEADING), *(text(limit, FINE_BULLET) for limit in wording.LIMITS)])]


def _items(result: Result) -> list[Flowable]:
    references = (_item(f"Reference {number}", each) for number, each in enumerate(result.references, start=1))
    rows = [_item("Questioned", result.questioned), *references]
    return [
        CondPageBreak(400),
        text("Items compared", HEADING),
        table(rows, [170, WIDTH - 170], ("LINEABOVE", (0, 0), (-1, -1), 0.25, palette.RULE)),
    ]


def _item(role: str, signature: Signature) -> list[Flowable | list[Flowable]]:
    x, y, width, height = signature.box
    facts = [
        text(role, STRONG),
        text(signature.name),
        text(f"Page {signature.page}, box of {width} × {height} pixels from x = {x}, y = {y}", SMALL),
        *(text(turn, SMALL) for turn in turns([signature])),
        text(f"SHA-256 {signature.sha256}", SMALL),
    ]
    return [picture(pictures.plain(signature), 155, 56), facts]
