"""The PDF's pictures and its vector charts. Lengths are in points, with y up."""

import io
from collections.abc import Callable
from functools import partial

from reportlab.lib.colors import HexColor, white
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Image

from ..classification.properties import PropertyTest
from ..result import Result
from . import palette, wording
from .charts import Scale, Span
from .pdf_text import BOLD, REGULAR
from .pictures import Jpeg


class _Drawing(Flowable):
    """Paints straight onto the canvas: a report has hundreds of these, and `reportlab.graphics` is slow."""

    def __init__(self, paint: Callable[[Canvas, float], None], width: float, height: float) -> None:
        super().__init__()
        self.paint, self.width, self.height, self.hAlign = paint, width, height, "CENTER"

    def draw(self) -> None:
        self.paint(self.canv, self.width)


def picture(jpeg: Jpeg, width: float, height: float) -> Flowable:
    """As large as fits in the box."""
    scale = min(width / jpeg.width, height / jpeg.height)
    return Image(io.BytesIO(jpeg.data), scale * jpeg.width, scale * jpeg.height)


def verdict_icon(result: Result, size: float) -> Flowable:
    """The verdict's sign on a disc of its colour."""
    return _Drawing(partial(_icon, result), size, size)


def scale_chart(scale: Scale, width: float) -> Flowable:
    """The three verdicts' zones, with a pointer at the ratio."""
    return _Drawing(partial(_scale, scale), width, 38)


def bar_chart(bar: Span, width: float) -> Flowable:
    """One part of the evidence."""
    return _Drawing(partial(_bar, bar), width, 14)


def departure_key(width: float) -> Flowable:
    """What the colours of the departure map mean."""
    return _Drawing(_key, width, 17)


def property_plot(test: PropertyTest, colour: str, width: float) -> Flowable:
    """The interval as a band, the references as ticks, and the questioned value as a dot."""
    return _Drawing(partial(_property, test, colour), width, 7)


def _icon(result: Result, canvas: Canvas, size: float) -> None:
    canvas.setFillColor(palette.VERDICTS[result.verdict])
    canvas.circle(size / 2, size / 2, size / 2, stroke=0, fill=1)
    canvas.setFillColor(white)
    canvas.setFont(BOLD, 0.62 * size)
    canvas.drawCentredString(size / 2, 0.29 * size, wording.ICONS[result.verdict])


def _scale(scale: Scale, canvas: Canvas, width: float) -> None:
    canvas.setFont(BOLD, 7.5)
    for zone in scale.zones:
        canvas.setFillColor(zone.colour, alpha=0.16)
        canvas.rect(zone.start * width, 13, (zone.end - zone.start) * width, 15, stroke=0, fill=1)
        canvas.setFillColor(zone.colour, alpha=1)
        canvas.drawCentredString((zone.start + zone.end) / 2 * width, 18, zone.label)
    canvas.setFont(REGULAR, 7)
    canvas.setFillColor(palette.MUTED)
    for place, label in scale.ticks:
        canvas.rect(place * width - 0.25, 10, 0.5, 3, stroke=0, fill=1)
        canvas.drawCentredString(place * width, 2, label)
    canvas.setFont(REGULAR, 13)
    canvas.setFillColor(palette.INK)
    canvas.drawCentredString(scale.marker * width, 28, "▼")


def _bar(bar: Span, canvas: Canvas, width: float) -> None:
    canvas.setFillColor(bar.colour)
    canvas.rect(bar.start * width, 3, (bar.end - bar.start) * width, 8, stroke=0, fill=1)
    canvas.setFillColor(palette.MUTED)
    canvas.rect(width / 2 - 0.25, 0, 0.5, 14, stroke=0, fill=1)


def _key(canvas: Canvas, width: float) -> None:
    canvas.setFont(REGULAR, 7)
    canvas.setFillColor(palette.MUTED)
    canvas.drawString(0, 2, wording.CLOSE)
    canvas.drawRightString(width, 2, wording.FAR)
    strip = canvas.beginPath()
    strip.rect(0, 10, width, 4)
    canvas.clipPath(strip, stroke=0)
    canvas.linearGradient(0, 0, width, 0, [HexColor(colour) for colour in palette.DEPARTURE])


def _property(test: PropertyTest, colour: str, canvas: Canvas, width: float) -> None:
    if test.interval is None:
        return
    low, high = test.interval

    def place(value: float) -> float:
        """The interval takes the middle third; a value beyond the plot stays at its edge."""
        return min(max((1 + (value - low) / (high - low)) / 3, 0), 1) * width

    canvas.setFillColor(palette.RULE)
    canvas.rect(width / 3, 0, width / 3, 7, stroke=0, fill=1)
    canvas.setStrokeColor(palette.MUTED)
    canvas.setLineWidth(0.4)
    canvas.lines([(x, 1, x, 6) for x in (place(value) for value in test.references if value is not None)])
    if test.value is not None:
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(4)
        canvas.setLineCap(1)  # round, which makes a dot of a line with no length
        canvas.line(place(test.value), 3.5, place(test.value) + 0.01, 3.5)
