"""The PDF's paper: margins, tables, and a footer that knows the number of pages."""

import io
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph, Table

from .. import palette
from .text import REGULAR, SECTION, STRONG, colour_of, printable, text

MARGIN, TOP_MARGIN = 17 * mm, 13 * mm
WIDTH, HEIGHT = A4[0] - 2 * MARGIN, A4[1] - MARGIN - TOP_MARGIN
FOOTER_WIDTH = WIDTH - 70  # points; the page number takes the rest

rl_config.useA85 = False  # spelling the pictures out in ASCII adds a quarter to the file, and is slow


def table(rows: Sequence[Sequence[Any]], widths: Sequence[float], *style: tuple[Any, ...], **options: Any) -> Table:
    """A table flush with the text. `style` and `options` are ReportLab's."""
    plain = [
        ("FONT", (0, 0), (-1, -1), REGULAR, 7, 8.5),
        ("TEXTCOLOR", (0, 0), (-1, -1), colour_of(palette.INK)),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LEFTPADDING", (0, 0), (0, -1), 0),
        ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
    ]
    return Table(rows, widths, style=[*plain, *style], **options)


def facts(rows: Iterable[tuple[str, str | Sequence[Flowable]]]) -> Table:
    """Labels, each with its words beside it. A row may run over several pages."""
    cells = [[text(label, STRONG), text(words) if isinstance(words, str) else words] for label, words in rows]
    padding = ((f"{side}PADDING", (0, 0), (-1, -1), 1.5) for side in ("TOP", "BOTTOM"))
    return table(cells, [95, WIDTH - 95], ("VALIGN", (0, 0), (-1, -1), "TOP"), *padding, splitInRow=1, spaceAfter=5)


def grid(cells: Sequence[Sequence[Flowable]], *, across: int, width: float = WIDTH) -> Table:
    """Pictures with their captions, in rows."""
    return table(
        list(zip_longest(*[iter(cells)] * across, fillvalue="")),
        [width / across] * across,
        ("VALIGN", (0, 0), (-1, -1), "BOTTOM"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT")),
        ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        spaceBefore=4,
    )


def panel(cells: Sequence[Flowable | Sequence[Flowable]], widths: Sequence[float], colour: str) -> Table:
    """A shaded box with a coloured edge, for what must not be missed."""
    return table(
        [cells],
        widths,
        ("BACKGROUND", (0, 0), (-1, -1), palette.WASH),
        ("LINEBEFORE", (0, 0), (0, 0), 3, colour, "butt"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 9) for side in ("TOP", "BOTTOM", "RIGHT")),
        ("LEFTPADDING", (0, 0), (0, 0), 13),
        spaceBefore=6,
        spaceAfter=4,
    )


class _Document(BaseDocTemplate):
    def afterFlowable(self, flowable: Flowable) -> None:
        """A bookmark for each section."""
        if isinstance(flowable, Paragraph) and flowable.style is SECTION:
            self.canv.bookmarkPage(flowable.text)
            self.canv.addOutlineEntry(flowable.text, flowable.text)


def print_pages(story: list[Flowable], *, title: str, footer: str) -> bytes:
    """The story on A4 pages, each with `footer` and "page x of y"."""
    footer = printable(footer)
    while stringWidth(footer, REGULAR, 7.5) > FOOTER_WIDTH:
        footer = f"{footer[: min(len(footer) - 2, 200)]}…"

    class NumberedCanvas(Canvas):
        # Each page refers to a form, which is drawn only at the end, when the total is known.
        def showPage(self) -> None:
            self.doForm(f"footer{self.getPageNumber()}")
            super().showPage()

        def save(self) -> None:
            total = self.getPageNumber() - 1
            for number in range(1, total + 1):
                self.beginForm(f"footer{number}")
                self.setFont(REGULAR, 7.5)
                self.setFillColor(palette.MUTED)
                self.drawString(MARGIN, 10 * mm, footer)
                self.drawRightString(MARGIN + WIDTH, 10 * mm, f"page {number} of {total}")
                self.endForm()
            super().save()

    file = io.BytesIO()
    frame = Frame(MARGIN, MARGIN, WIDTH, HEIGHT, 0, 0, 0, 0)
    document = _Document(
        file,
        pagesize=A4,
        pageTemplates=[PageTemplate(frames=[frame])],
        title=title,
        author="",
        subject="",
        creator="Paraph",
        lang="en",
        initialFontName=REGULAR,
    )
    document.build(story, canvasmaker=NumberedCanvas)
    return file.getvalue()
