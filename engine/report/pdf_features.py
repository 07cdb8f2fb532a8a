"""The PDF's pages on features: the overlays, and a table of properties for each feature."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from reportlab.lib.utils import simpleSplit
from reportlab.platypus import CondPageBreak, Flowable

from ..classification.properties import PropertyTest
from ..result import Result
from . import palette, pictures, wording
from .pdf_drawings import picture, property_plot
from .pdf_layout import WIDTH, table
from .pdf_text import BOLD, CAPTION, HEADING, REGULAR, SMALL, text
from .rows import Row, feature_rows

PICTURES_ACROSS, VALUES_ACROSS = 3, 5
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
TYPE_SIZE, PADDING = 6.5, 2  # points


def overlays(result: Result) -> list[Flowable]:
    """The features drawn on the questioned signature and on each reference."""
    width = WIDTH / PICTURES_ACROSS
    cells = [
        [picture(jpeg, width - 12, 75), text(f"Reference {number}", CAPTION)]
        for number, jpeg in enumerate(pictures.reference_overlays(result), start=1)
    ]
    grid = list(zip_longest(*[iter(cells)] * PICTURES_ACROSS, fillvalue=""))
    return [
        CondPageBreak(230),
        text("Features", HEADING),
        text(wording.OVERLAYS),
        picture(pictures.questioned_overlay(result), 0.8 * WIDTH, 160),
        text("Questioned", CAPTION),
        table(
            grid,
            [width] * PICTURES_ACROSS,
            ("VALIGN", (0, 0), (-1, -1), "BOTTOM"),
            ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        ),
    ]


def properties(result: Result) -> list[Flowable]:
    """Every row of `result.features`."""
    by_feature = groupby(zip(result.features, feature_rows(result), strict=True), key=lambda pair: pair[1].feature)
    story = [
        CondPageBreak(200),
        text("Properties", HEADING),
        text(wording.tests_summary(result)),
        text(
            f"{wording.COLUMNS} In each plot the band is the interval, the ticks are the references and the dot is "
            "the questioned value.",
            SMALL,
        ),
    ]
    for title, pairs in by_feature:
        story += [CondPageBreak(70), _feature_table(title, list(pairs))]
    return story


def _feature_table(title: str, pairs: Sequence[tuple[PropertyTest, Row]]) -> Flowable:
    return table(
        [[title, *COLUMN_WIDTHS], *(_cells(test, row) for test, row in pairs)],
        [NAME_WIDTH, *COLUMN_WIDTHS.values()],
        ("FONT", (0, 0), (-1, -1), REGULAR, TYPE_SIZE, 8),
        ("FONT", (0, 0), (-1, 0), BOLD, TYPE_SIZE, 8),
        ("FONTSIZE", (0, 0), (0, 0), 8),
        ("BACKGROUND", (0, 0), (-1, 0), palette.WASH),
        ("LINEBELOW", (0, 0), (-1, -1), 0.25, palette.RULE),
        ("ALIGN", (2, 0), (-3, -1), "RIGHT"),
        ("ALIGN", (-2, 0), (-2, -1), "CENTER"),
        *((f"{side}PADDING", (0, 0), (-1, -1), PADDING) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
        *(("TEXTCOLOR", (-1, at), (-1, at), palette.OUTCOMES[row.outcome]) for at, (_, row) in enumerate(pairs, 1)),
        repeatRows=1,
        spaceBefore=9,
    )


def _cells(test: PropertyTest, row: Row) -> list[str | Flowable]:
    """Plain strings, broken into lines here: hundreds of paragraphs would be slow to set."""
    values = row.references
    lines = ("  ".join(values[start : start + VALUES_ACROSS]) for start in range(0, len(values), VALUES_ACROSS))
    plot = property_plot(test, palette.OUTCOMES[row.outcome], COLUMN_WIDTHS[""] - 12)
    return [
        "\n".join(simpleSplit(row.property, REGULAR, TYPE_SIZE, NAME_WIDTH - 2 * PADDING)),
        "\n".join(lines),
        row.mean,
        row.spread,
        row.interval,
        row.value,
        row.deviation,
        plot,
        row.outcome,
    ]
