"""The PDF's vector charts. Lengths are in points, with y up."""

from collections.abc import Callable, Sequence
from functools import partial

from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from ...check.result import Result
from ...classification.properties import PropertyTest
from .. import numbers, palette, wording
from ..charts import Scale, Span, Spread
from .text import BOLD, REGULAR, colour_of


class Drawing(Flowable):
    """Paints straight onto the canvas: a report has hundreds of these, and `reportlab.graphics` is slow."""

    def __init__(self, paint: Callable[[Canvas, float], None], width: float, height: float, after: float = 0) -> None:
        super().__init__()
        self.spaceAfter = after
        self.paint, self.width, self.height, self.hAlign = paint, width, height, "CENTER"

    def draw(self) -> None:
        self.paint(self.canv, self.width)


def verdict_icon(result: Result, size: float) -> Flowable:
    """The verdict's sign on a disc of its colour."""
    return Drawing(partial(_icon, result), size, size)


def scale_chart(scale: Scale, width: float) -> Flowable:
    """The three verdicts' zones, with a pointer at the ratio."""
    return Drawing(partial(_scale, scale), width, 38, after=5)


def spread_chart(spreads: Sequence[Spread], marker: float, width: float) -> Flowable:
    """Histograms above each other, to stand on a `scale_chart`, with a line at the ratio."""
    return Drawing(partial(_spreads, spreads, marker), width, 52 * len(spreads))


def bar_chart(bar: Span, width: float) -> Flowable:
    """One part of the evidence."""
    return Drawing(partial(_bar, bar), width, 14)


def departure_key(width: float) -> Flowable:
    """What the colours of the departure map mean."""
    return Drawing(_key, width, 17)


def property_plot(test: PropertyTest, colour: str, width: float) -> Flowable:
    """The interval as a band, the references as ticks, and the questioned value as a dot."""
    return Drawing(partial(_property, test, colour), width, 7)


def _spreads(spreads: Sequence[Spread], marker: float, canvas: Canvas, width: float) -> None:
    tallest = max(share for spread in spreads for share in spread.shares)
    for row, spread in enumerate(reversed(spreads)):
        floor, step = 52 * row, width / len(spread.shares)
        canvas.setFillColor(spread.colour)
        for at, share in enumerate(spread.shares):
            if share:  # a rare ratio must not look like one that never occurred
                canvas.rect(at * step + 0.5, floor, step - 1, max(40 * share / tallest, 0.4), stroke=0, fill=1)
        canvas.setFont(REGULAR, 7)
        most = max(spread.shares)
        middle = (spread.shares.index(most) + 0.5) * step
        beside = middle + (1.2 * step if middle < width / 2 else -1.2 * step)  # the line may run through the bar
        canvas.drawCentredString(beside, floor + max(40 * most / tallest - 6, 12), numbers.share(most))
        canvas.setFont(BOLD, 7.5)
        canvas.drawCentredString(width / 2, floor + 38, spread.label)
    canvas.setStrokeColor(colour_of(palette.INK))
    canvas.setLineWidth(0.6)
    canvas.setDash(2, 2)
    canvas.line(marker * width, 0, marker * width, 52 * len(spreads))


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
    canvas.setFillColor(colour_of(palette.MUTED))
    for place, label in scale.ticks:
        canvas.rect(place * width - 0.25, 10, 0.5, 3, stroke=0, fill=1)
        canvas.drawCentredString(place * width, 2, label)
    canvas.setFont(REGULAR, 13)
    canvas.setFillColor(colour_of(palette.INK))
    canvas.drawCentredString(scale.marker * width, 28, "▼")


def _bar(bar: Span, canvas: Canvas, width: float) -> None:
    canvas.setFillColor(bar.colour)
    canvas.rect(bar.start * width, 3, (bar.end - bar.start) * width, 8, stroke=0, fill=1)
    canvas.setFillColor(colour_of(palette.MUTED))
    canvas.rect(width / 2 - 0.25, 0, 0.5, 14, stroke=0, fill=1)


def _key(canvas: Canvas, width: float) -> None:
    canvas.setFont(REGULAR, 7)
    canvas.setFillColor(colour_of(palette.MUTED))
    canvas.drawString(0, 2, wording.CLOSE)
    canvas.drawRightString(width, 2, wording.FAR)
    strip = canvas.beginPath()
    strip.rect(0, 10, width, 4)
    canvas.clipPath(strip, stroke=0)
    canvas.linearGradient(0, 0, width, 0, [colour_of(colour) for colour in palette.DEPARTURE])


def _property(test: PropertyTest, colour: str, canvas: Canvas, width: float) -> None:
    if test.interval is None:
        return
    low, high = test.interval

    def place(value: float) -> float:
        """The interval takes the middle third; a value beyond the plot stays at its edge."""
        return min(max((1 + (value - low) / (high - low)) / 3, 0), 1) * width

    canvas.setFillColor(colour_of(palette.RULE))
    canvas.rect(width / 3, 0, width / 3, 7, stroke=0, fill=1)
    canvas.setStrokeColor(colour_of(palette.MUTED))
    canvas.setLineWidth(0.4)
    canvas.lines([(x, 1, x, 6) for x in (place(value) for value in test.references if value is not None)])
    if test.value is None:
        return
    x = place(test.value)
    canvas.setStrokeColor(colour_of(colour))
    if 0 < x < width:
        canvas.setLineWidth(4)
        canvas.setLineCap(1)  # round, which makes a dot of a line with no length
        canvas.line(x, 3.5, x + 0.01, 3.5)
    else:
        back = x - 3 if x else 3
        canvas.setLineWidth(1.2)
        canvas.lines([(back, 1, x, 3.5), (back, 6, x, 3.5)])
