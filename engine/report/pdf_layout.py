"""The PDF's paper: margins, tables, and a footer that knows the number of pages."""

import io
from collections.abc import Sequence
from typing import Any

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Table

from . import palette
from .pdf_text import REGULAR

MARGIN, TOP_MARGIN = 17 * mm, 13 * mm
WIDTH = A4[0] - 2 * MARGIN


def table(rows: Sequence[Sequence[Any]], widths: Sequence[float], *style: tuple[Any, ...], **options: Any) -> Table:
    """A table flush with the text. `style` and `options` are ReportLab's."""
    plain = [
        ("FONT", (0, 0), (-1, -1), REGULAR, 7, 8.5),
        ("TEXTCOLOR", (0, 0), (-1, -1), palette.INK),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LEFTPADDING", (0, 0), (0, -1), 0),
        ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
    ]
    return Table(rows, widths, style=[*plain, *style], **options)


def print_pages(story: list[Flowable], *, title: str, footer: str) -> bytes:
    """The story on A4 pages, each with `footer` and "page x of y"."""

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
    frame = Frame(MARGIN, MARGIN, WIDTH, A4[1] - MARGIN - TOP_MARGIN, 0, 0, 0, 0)
    document = BaseDocTemplate(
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
