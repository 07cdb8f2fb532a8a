"""The PDF's pictures of the questioned signature against the references."""

from reportlab.platypus import Flowable, KeepTogether

from ...check.result import Result
from .. import pictures, wording
from .drawings import departure_key
from .layout import WIDTH, grid, table
from .portraits import picture, tile
from .text import CAPTION, HEADING, SMALL, text

PIXELS, DETAIL_PIXELS = 720, 150  # of width; more than the frames hold
DETAIL_SIDE = 72  # points

ROLE = (
    "These pictures show where to look. They mark differences in the form of the strokes only; the ratio comes from "
    "the parts listed in the next section."
)


def comparison(result: Result) -> list[Flowable]:
    """A copy gets the overlay alone: nothing in it departs."""
    overlay = _figure(
        "Laid over the nearest reference", pictures.overlay(result, width=PIXELS), wording.overlay_caption(result)
    )
    if result.copy_of is not None:
        return overlay
    departures = pictures.departure_map(result, width=PIXELS)
    return [
        text(wording.CANDIDATE if result.awaits_choice else ROLE),
        _beside(
            overlay, _figure("Where it departs", departures, wording.departures_caption(result), departure_key(190))
        ),
        KeepTogether(_details(result)),
    ]


def _beside(left: list[Flowable], right: list[Flowable]) -> Flowable:
    return table([[left, right]], [WIDTH / 2] * 2, ("VALIGN", (0, 0), (-1, -1), "TOP"))


def _figure(title: str, jpeg: pictures.Jpeg, caption: str, *key: Flowable) -> list[Flowable]:
    return [text(title, HEADING), text(caption, SMALL), picture(jpeg, WIDTH / 2 - 12, 130), *key]


def _details(result: Result) -> list[Flowable]:
    details = pictures.details(result, width=DETAIL_PIXELS)
    cells = [
        [tile(jpeg, DETAIL_SIDE), text(label, CAPTION)]
        for detail in details
        for label, jpeg in (
            (f"Questioned, place {detail.number}", detail.questioned),
            *((f"Reference {number}", jpeg) for number, jpeg in detail.references),
        )
    ]
    across = len(cells) // len(details)
    return [
        *_figure("Enlarged details", pictures.detail_map(result, width=pictures.SMALL), wording.DETAILS),
        grid(cells, across=across, width=across * (DETAIL_SIDE + 18)),
    ]
