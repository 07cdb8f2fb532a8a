"""HTML for what Streamlit has no element for. Every text is escaped: Streamlit's own messages would render Markdown.

Pictures go inline, so that they have no address on the server and stay out of its shared media store.
"""

import base64
from collections.abc import Iterable
from html import escape

from paraph.report import charts, numbers, palette, wording
from paraph.report.pictures import Jpeg
from paraph.result import Result

SCROLL_TO_VERDICT = """<script>
  setTimeout(() => document.querySelector(".p-verdict")?.scrollIntoView({behavior: "smooth", block: "nearest"}), 300)
</script>"""


def inline(jpeg: Jpeg) -> str:
    """The picture as an address that holds it."""
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.data).decode()}"


def figure(jpeg: Jpeg, *, alt: str, caption: str = "", kind: str = "") -> str:
    """A picture on a white card. `kind` is a class in style.css."""
    label = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
    return f'<figure class="p-figure {kind}"><img src="{inline(jpeg)}" alt="{escape(alt)}">{label}</figure>'


def gallery(figures: Iterable[str]) -> str:
    """Figures side by side, in as many rows as they need."""
    return f'<div class="p-gallery">{"".join(figures)}</div>'


def file_heading(title: str) -> str:
    """The line above a document's page or a sheet's signatures."""
    return f'<div class="p-file">{escape(title)}</div>'


def problem(message: str) -> str:
    """Why a file or a check was refused."""
    return f'<div class="p-problem" role="alert">{escape(message)}</div>'


def verdict(result: Result) -> str:
    """The verdict, its strength, the notes and what to do next."""
    notes = "".join(f"<li>{escape(note)}</li>" for note in _numbered_notes(result))
    return f"""
<div class="p-verdict" role="status" style="--tone: {palette.VERDICTS[result.verdict]}">
  <div class="p-icon" aria-hidden="true">{wording.ICONS[result.verdict]}</div>
  <div>
    <div class="p-label">{wording.LABELS[result.verdict]}</div>
    <div class="p-headline">{escape(wording.headline(result))}</div>
  </div>
  <div class="p-details">
    <p>{escape(wording.support(result))}</p>
    {f'<ul class="p-notes" aria-label="Notes">{notes}</ul>' if notes else ""}
    <p>{escape(wording.advice(result))}</p>
  </div>
</div>"""


def departure_key() -> str:
    """What the colours of the departure map mean."""
    return f"""
<div class="p-key">
  <div style="background: linear-gradient(to right, {", ".join(palette.DEPARTURE)})"></div>
  <span>{wording.CLOSE}</span> <span>{wording.FAR}</span>
</div>"""


def strength(result: Result) -> str:
    """The likelihood ratio in figures, in words and on a scale."""
    scale = charts.ratio_scale(result)
    zones = "".join(f'<div class="p-zone" style="{_placed(zone)}">{zone.label}</div>' for zone in scale.zones)
    ticks = "".join(f'<div class="p-tick" style="left: {place:.2%}">{label}</div>' for place, label in scale.ticks)
    return f"""
<div class="p-ratio">
  <b>{numbers.ratio(result.log10_lr)}</b> likelihood ratio (log10 <span>{numbers.signed(result.log10_lr)}</span>)
</div>
<p>{escape(wording.likelihood(result))}</p>
<div class="p-scale" aria-hidden="true">
  {zones}{ticks}<div class="p-marker" style="left: {scale.marker:.2%}"></div>
</div>"""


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


def _numbered_notes(result: Result) -> Iterable[str]:
    """The notes give a place in pixels, which suits the PDF. The page shows boxes with numbers instead."""
    for note in result.notes:
        for number, each in enumerate(result.candidates, start=1):
            note = note.replace(each.place, f"box {number} on page {each.page}")
        yield note


def _placed(span: charts.Span) -> str:
    return f"left: {span.start:.2%}; width: {span.end - span.start:.2%}; --tone: {span.colour}"
