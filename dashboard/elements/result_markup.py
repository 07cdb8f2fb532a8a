"""A result as HTML. The words and the figures are the engine's; every text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape

from paraph import Result
from paraph.check.notes import Note
from paraph.preprocessing.signature import Signature
from paraph.report import charts, numbers, palette, wording
from paraph.report.pictures import Detail
from paraph.report.validation import validation_for

from . import markup


def verdict(result: Result, boxes: Sequence[Signature] = ()) -> str:
    """The verdict, its strength and the notes. Those call a place by its number, if it is among the `boxes` on show."""
    notes = "".join(f'<li data-code="{note.code}">{escape(_numbered(note, boxes))}</li>' for note in result.notes)
    return f"""
<div class="p-verdict" role="status" data-status="{result.status}" style="--tone: {palette.VERDICTS[result.verdict]}">
  <div class="p-icon" aria-hidden="true">{wording.ICONS[result.verdict]}</div>
  <div>
    <div class="p-label">{wording.label(result)} <span>· {escape(result.questioned.name)}</span></div>
    <div class="p-headline">{escape(wording.headline(result))}</div>
  </div>
  <div class="p-support">
    {markup.paragraph(wording.support(result))}
    {f'<ul class="p-notes" aria-label="Notes">{notes}</ul>' if notes else ""}
  </div>
</div>"""


def summary(name: str, result: Result | None, *, refused: bool) -> str:
    """One of several questioned files, and its verdict."""
    words, tone = "Cannot be checked" if refused else "Comparing…", palette.MUTED
    if result:
        words = f"{wording.ICONS[result.verdict]} {wording.label(result)}"
        tone = palette.VERDICTS[result.verdict]
    return f'<div class="p-summary" style="--tone: {tone}"><div class="p-label">{words}</div>{escape(name)}</div>'


def reasons(result: Result) -> str:
    """Each with its finding in front, and what it means beneath."""
    items = (reason.partition(". ") for reason in wording.reasons(result))
    listed = "".join(f"<li>{escape(finding)}. <small>{escape(meaning)}</small></li>" for finding, _, meaning in items)
    return f'<ol class="p-list p-reasons">{listed}</ol>'


def strength(result: Result) -> str:
    """The likelihood ratio, and how such verdicts did in testing."""
    ratio = f'<div class="p-ratio"><b>{numbers.ratio(result.log10_lr)}</b> likelihood ratio</div>'
    texts = (wording.likelihood(result), wording.standing(result), wording.track_record(result))
    return ratio + "".join(markup.paragraph(text) for text in texts if text)


def scale(result: Result) -> str:
    """The ratio's scale, and above it where the test signatures fell."""
    scale = charts.ratio_scale(result)
    zones = "".join(f'<div class="p-zone" style="{_placed(zone)}">{zone.label}</div>' for zone in scale.zones)
    ticks = "".join(f'<div style="left: {place:.2%}">{label}</div>' for place, label in scale.ticks)
    return f"""
<div class="p-scale" aria-hidden="true" style="--free-side: {"left" if scale.marker > 0.5 else "right"}">
  {"".join(_crowds(result))}
  <div class="p-zones">{zones}</div>
  <div class="p-ticks">{ticks}</div>
  <div class="p-marker" style="left: {scale.marker:.2%}">
    <b style="translate: -{scale.marker:.0%}">This signature</b>
  </div>
</div>"""


def _crowds(result: Result) -> Iterable[str]:
    if tested := validation_for(result):
        for spread in charts.ratio_spreads(result, tested):
            bars = "".join(f'<i style="height: {share / max(spread.shares):.1%}"></i>' for share in spread.shares)
            label = f"<span>{spread.label} in testing</span>"
            yield f'<div class="p-crowd" style="--tone: {spread.colour}">{label}{bars}</div>'


def departure_key() -> str:
    """What the colours of the departure map mean."""
    return f"""
<div class="p-key">
  <div style="background: linear-gradient(to right, {", ".join(palette.DEPARTURE)})"></div>
  <span>{wording.CLOSE}</span> <span>{wording.FAR}</span>
</div>"""


def overlay_key(result: Result) -> str:
    """Which colour is which signature."""
    nearest = result.references[result.departures.nearest[0]].name
    return f"""
<div class="p-key p-halves">
  <div style="background: {palette.QUESTIONED}"></div> <div style="background: {palette.REFERENCE}"></div>
  <span>Questioned</span> <span>{escape(nearest)}</span>
</div>"""


def details(result: Result, places: Sequence[Detail]) -> str:
    """For each place the questioned signature, and next to it the nearest reference."""
    pairs = ""
    for place in places:
        alt, ((number, jpeg),) = f"Place {place.number}, enlarged", place.references
        own = markup.figure(place.questioned, alt=alt, caption=f"{place.number}. Questioned", kind="p-doubted")
        pairs += own + markup.figure(jpeg, alt=alt, caption=result.references[number - 1].name)
    return f'<div class="p-places" style="--tone: {palette.QUESTIONED}">{pairs}</div>'


def parts(result: Result) -> str:
    """The named parts of the evidence, each with a bar, and their sum."""
    rows = "".join(
        f"<tr><th scope='row'>{escape(part.name)} <small>{escape(part.meaning)}</small></th>"
        f'<td><div class="p-bar"><div style="{_placed(bar)}"></div></div></td><td>{bar.label}</td></tr>'
        for part, bar in zip(result.evidence, charts.evidence_bars(result), strict=True)
    )
    sides = f'<div class="p-sides"><span>{wording.FOR_IMITATOR}</span> <span>{wording.FOR_SIGNER}</span></div>'
    return f"""
<table class="p-parts">
  <thead><tr><td></td><td>{sides}</td><td>log10</td></tr></thead>
  <tbody>{rows}</tbody>
  <tfoot><tr><th scope="row">Sum</th><td></td><td>{numbers.signed(result.score)}</td></tr></tfoot>
</table>"""


def _numbered(note: Note, boxes: Sequence[Signature]) -> str:
    """A note gives a place in pixels, which suits the PDF. The page shows boxes with numbers instead."""
    names = {each.place.id: f"box {number} on page {each.page}" for number, each in enumerate(boxes, start=1)}
    return note.worded(lambda place: names.get(place.id, str(place)))


def _placed(span: charts.Span) -> str:
    return f"left: {span.start:.2%}; width: {span.end - span.start:.2%}; --tone: {span.colour}"
