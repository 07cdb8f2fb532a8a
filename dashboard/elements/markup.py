"""HTML for what Streamlit has no element for. Every text is escaped: Streamlit's own messages would render Markdown.

Pictures go inline, so that they have no address on the server and stay out of its shared media store.
"""

import base64
from collections.abc import Iterable
from html import escape

from paraph.report.pictures import Jpeg


def inline(jpeg: Jpeg) -> str:
    """The picture as an address that holds it."""
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.data).decode()}"


def figure(jpeg: Jpeg, *, alt: str, caption: str = "", kind: str = "", tag: str = "") -> str:
    """A picture on a white card. `kind` is a class in style.css; a `tag` is written across it."""
    across = f"<mark>{escape(tag)}</mark>" if tag else ""
    return _card(f'<img src="{inline(jpeg)}" alt="{escape(alt)}">{across}', caption, kind)


def blank(words: str, *, caption: str, kind: str) -> str:
    """A card with words where there is no picture to show."""
    return _card(f"<div>{escape(words)}</div>", caption, kind)


def gallery(figures: Iterable[str]) -> str:
    """Figures side by side, in as many rows as they need."""
    return f'<div class="p-gallery">{"".join(figures)}</div>'


def file_heading(title: str) -> str:
    """The line above a document's page."""
    return f'<div class="p-file">{escape(title)}</div>'


def problem(message: str) -> str:
    """Why a file or a check was refused."""
    return f'<div class="p-problem" role="alert">{escape(message)}</div>'


def advice(notes: Iterable[str]) -> str:
    """What the visitor should know about their files."""
    return f'<div class="p-advice" role="status">{"".join(map(paragraph, notes))}</div>'


def paragraph(text: str) -> str:
    return f'<p class="p-text">{escape(text)}</p>'


def listed(items: Iterable[str]) -> str:
    return f'<ul class="p-list">{"".join(f"<li>{escape(item)}</li>" for item in items)}</ul>'


def lead(text: str) -> str:
    """The sentence under the title."""
    return f'<p class="p-lead">{escape(text)}</p>'


def hint(text: str) -> str:
    """What stands in the place of a result."""
    return f'<div class="p-hint">{escape(text)}</div>'


def story(title: str, text: str, *, truth: str = "") -> str:
    """An example's story, and its truth once that may be told."""
    told = f"<br><b>The truth, which Paraph is not told:</b> {escape(truth)}" if truth else ""
    return f'<p class="p-story"><b>{escape(title)}.</b> {escape(text)}{told}</p>'


def progress(message: str, share: float) -> str:
    """It floats at the foot of the window, so that it is seen wherever the visitor has scrolled to."""
    bar = f'<div style="width: {max(share, 0.08):.0%}"></div>'
    return f'<div class="p-progress" role="status"><span>{escape(message)}</span>{bar}</div>'


def _card(content: str, caption: str, kind: str) -> str:
    label = f'<figcaption title="{escape(caption)}">{escape(caption)}</figcaption>' if caption else ""
    return f'<figure class="p-figure {kind}">{content}{label}</figure>'
