"""The PDF's pictures of signatures, with their marks. Lengths are in points, with y up."""

import io
from collections.abc import Sequence
from functools import partial

from reportlab.lib.colors import white
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Image

from ...preprocessing.signature import Signature
from .. import palette, pictures
from ..marks import Mark
from ..pictures import Jpeg
from .drawings import Drawing
from .text import BOLD, colour_of, printable

LABEL_SIZE = 5.5  # points


class Portraits:
    """The signatures of one report as they were found. Each is stored once, however often it is shown."""

    def __init__(self) -> None:
        self._stored: dict[Signature, tuple[str, Jpeg]] = {}

    def of(self, signature: Signature, width: float, height: float, marks: Sequence[Mark] | None = None) -> Flowable:
        """As large as fits in the box. With `marks`, even none, it is faded and they are drawn on it."""
        rows, columns = signature.ink.shape
        if signature not in self._stored:
            self._stored[signature] = f"signature{len(self._stored)}", pictures.plain(signature)
        scale = min(width / columns, height / rows)
        return Drawing(
            partial(_portrait, *self._stored[signature], (rows, columns), marks), scale * columns, scale * rows, after=2
        )


def picture(jpeg: Jpeg, width: float, height: float) -> Flowable:
    """As large as fits in the box."""
    scale = min(width / jpeg.width, height / jpeg.height)
    return Image(io.BytesIO(jpeg.data), scale * jpeg.width, scale * jpeg.height)


def tile(jpeg: Jpeg, side: float) -> Flowable:
    """A square picture with an edge."""
    return Drawing(partial(_framed, jpeg), side, side, after=2)


def _portrait(
    form: str, jpeg: Jpeg, frame: tuple[int, int], marks: Sequence[Mark] | None, canvas: Canvas, width: float
) -> None:
    if not canvas.hasForm(form):
        canvas.beginForm(form)
        canvas.drawImage(ImageReader(io.BytesIO(jpeg.data)), 0, 0, 1, 1)
        canvas.endForm()
    scale = width / frame[1]
    height = scale * frame[0]
    canvas.saveState()
    canvas.scale(width, height)
    canvas.doForm(form)
    canvas.restoreState()
    _edge(canvas, width, height)
    if marks is None:
        return
    canvas.setFillColor(white, alpha=0.55)
    canvas.rect(0, 0, width, height, stroke=0, fill=1)
    canvas.setFillAlpha(1)
    canvas.setLineWidth(0.6)
    canvas.setLineJoin(1)
    for mark in marks:
        canvas.setStrokeColor(colour_of(mark.colour))
        points = ((mark.outline + 0.5) * (scale, -scale) + (0, height)).tolist()
        # Written out: ReportLab's paths take ten times as long over each point.
        canvas.addLiteral(" ".join(f"{x:.1f} {y:.1f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points)) + " S")
    canvas.setFont(BOLD, LABEL_SIZE)
    canvas.setFillColor(colour_of(palette.INK))
    for mark in marks:
        x, y = mark.label_place(LABEL_SIZE / scale, frame) * scale
        canvas.drawCentredString(x, height - y - 0.35 * LABEL_SIZE, printable(mark.label))


def _edge(canvas: Canvas, width: float, height: float) -> None:
    """White paper would otherwise run into the page, and into the next picture."""
    canvas.setStrokeColor(colour_of(palette.RULE))
    canvas.setLineWidth(0.8)
    canvas.rect(0, 0, width, height)


def _framed(jpeg: Jpeg, canvas: Canvas, side: float) -> None:
    canvas.drawImage(ImageReader(io.BytesIO(jpeg.data)), 0, 0, side, side)
    _edge(canvas, side, side)
