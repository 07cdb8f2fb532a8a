"""The PDF's pages on features: for each kind, its overlays, and a table of properties for each feature."""

import math
from collections.abc import Sequence
from itertools import groupby

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import CondPageBreak, Flowable

from ...check.result import Result
from ...classification.properties import PropertyTest
from ...matching.common import kind_of
from .. import palette, wording
from ..marks import MEANINGS, feature_marks
from ..rows import Row, feature_rows, feature_title
from .drawings import property_plot
from .layout import WIDTH, grid, table
from .portraits import Portraits
from .text import BOLD, CAPTION, CELL, CELL_TITLE, HEADING, REGULAR, SMALL, colour_of, printable, text

PICTURES_ACROSS, VALUES_ACROSS = 6, 5
LABELLED_ACROSS = 3  # pictures, where each has several marks with labels to be told apart
PICTURE_HEIGHT = 75  # points, at most
PICTURED = 11  # references at most, the nearest ones, for each kind: whole rows with the questioned signature
COLUMN_WIDTHS = {  # points; the property's name takes the rest
    "Reference values": 130,
    "Mean": 31,
    "Spread": 29,
    "Interval": 66,
    "Value": 31,
    "Dev.": 27,
    "": 50,
    "Outcome": 38,
}
NAME_WIDTH = WIDTH - sum(COLUMN_WIDTHS.values())
TYPE_SIZE, PADDING = CELL.fontSize, 2  # points

KEY = (
    "A feature is a part or an aspect that most of the references share. Reference values are in the order of the "
    "items, with – where one lacks the feature. In each plot the band is the interval, the ticks are the references "
    "and the dot is the questioned value; an arrow stands for a value beyond the plot. Properties depend on each "
    "other, so the number of failed tests is not a measure of evidence."
)
INTERVALS = (
    "A spread is never taken as less than the step in which the property can be measured. The interval reaches as "
    "many spreads from the mean as gives the fewest errors, for this number of references and for how much more "
    "imitators vary in that property; even a reference can lie outside it. Positions are measured from the centre, to "
    "the right and up, and angles anticlockwise."
)


def features(result: Result, portraits: Portraits) -> list[Flowable]:
    """Every row of `result.features`."""
    if not result.features:
        return [text("The references have no feature in common.")]
    story = [text(wording.tests_summary(result)), text(KEY, SMALL), text(f"{wording.COLUMNS} {INTERVALS}", SMALL)]
    if len(result.references) > PICTURED:
        story.append(text(f"The pictures show the {PICTURED} references most like the questioned signature.", SMALL))
    rows = zip(result.features, feature_rows(result), strict=True)
    for kind, of_kind in groupby(rows, key=lambda pair: kind_of(pair[0].feature)):
        story += _overlays(result, kind, portraits)
        for title, pairs in groupby(of_kind, key=lambda pair: pair[1].feature):
            story += [CondPageBreak(45), _feature_table(title, list(pairs))]
    return story


def _overlays(result: Result, kind: str, portraits: Portraits) -> list[Flowable]:
    shown = [("Questioned", result.questioned, feature_marks(result, only=kind))] + [
        (f"Reference {index + 1}", result.references[index], feature_marks(result, index, only=kind))
        for index in sorted(result.departures.nearest[:PICTURED])
    ]
    heading = [text(feature_title(kind), HEADING), text(MEANINGS.get(kind, ""), SMALL)]
    if not any(marks for *_, marks in shown):
        return [CondPageBreak(110), *heading]
    labelled = any(len(marks) > 1 for *_, marks in shown)
    across = LABELLED_ACROSS if labelled else min(len(shown), PICTURES_ACROSS)
    drawn = [portraits.of(each, WIDTH / across - 5, PICTURE_HEIGHT, marks) for _, each, marks in shown]
    cells = [[picture, text(name, CAPTION)] for picture, (name, *_) in zip(drawn, shown, strict=True)]
    # The pictures stay with their heading and with the start of the first table.
    room = math.ceil(len(cells) / across) * (max(each.height for each in drawn) + 18) + 80
    return [CondPageBreak(room), *heading, grid(cells, across=across)]


def _feature_table(title: str, pairs: Sequence[tuple[PropertyTest, Row]]) -> Flowable:
    return table(
        [[text(title, CELL_TITLE), *COLUMN_WIDTHS], *(_cells(test, row) for test, row in pairs)],
        [NAME_WIDTH, *COLUMN_WIDTHS.values()],
        ("FONT", (0, 0), (-1, -1), REGULAR, TYPE_SIZE, 8),
        ("FONT", (0, 0), (-1, 0), BOLD, TYPE_SIZE, 8),
        ("BACKGROUND", (0, 0), (-1, 0), palette.WASH),
        ("LINEBELOW", (0, 0), (-1, -1), 0.25, palette.RULE),
        ("ALIGN", (2, 0), (-3, -1), "RIGHT"),
        ("ALIGN", (-2, 0), (-2, -1), "CENTER"),
        *((f"{side}PADDING", (0, 0), (-1, -1), PADDING) for side in ("LEFT", "RIGHT")),
        *((f"{side}PADDING", (0, 0), (-1, -1), PADDING / 2) for side in ("TOP", "BOTTOM")),
        *(
            ("TEXTCOLOR", (-1, at), (-1, at), colour_of(palette.OUTCOMES[row.outcome]))
            for at, (_, row) in enumerate(pairs, 1)
        ),
        repeatRows=1,
        spaceBefore=4,
    )


def _cells(test: PropertyTest, row: Row) -> list[str | Flowable]:
    """Plain strings wherever they fit: hundreds of paragraphs would be slow to set."""
    name, values = printable(row.property), row.references
    lines = ("  ".join(values[start : start + VALUES_ACROSS]) for start in range(0, len(values), VALUES_ACROSS))
    plot = property_plot(test, palette.OUTCOMES[row.outcome], COLUMN_WIDTHS[""] - 12)
    return [
        name if stringWidth(name, REGULAR, TYPE_SIZE) < NAME_WIDTH - 2 * PADDING else text(name, CELL),
        "\n".join(lines),
        row.mean,
        row.spread,
        row.interval,
        row.value,
        row.deviation,
        plot,
        row.outcome,
    ]
