"""A page on which a box can be drawn."""

from collections.abc import Collection, Mapping

import plotly.graph_objects as go

from paraph.finding.boxes import Box
from paraph.report import palette
from paraph.report.pictures import Preview

from ..elements.figures import backdrop

PAGE_WIDTH, PAGE_HEIGHT = 480, 560  # pixels of the screen: about a column's width, and the most that a page is high


def boxed_page(page: Preview, boxes: Mapping[int, Box], *, marked: Collection[int], planned: Box | None) -> go.Figure:
    """The page in its file's pixels. The `marked` numbers are in use, and the `planned` box is dashed.

    Plotly reads a label as markup, so none may hold a visitor's text.
    """
    figure = backdrop(page)
    for number, (x, y, width, height) in boxes.items():
        colour, line, label = (
            (palette.PURPLE, 3, f"{number}: used") if number in marked else (palette.BLUE, 1.5, number)
        )
        figure.add_shape(type="rect", x0=x, y0=y, x1=x + width, y1=y + height, line={"color": colour, "width": line})
        figure.add_annotation(
            x=x,
            y=y,
            text=f"<b>{label}</b>",
            xanchor="left",
            yanchor="bottom",
            showarrow=False,
            bgcolor=colour,
            font={"color": "white", "size": 12},
        )
    if planned:
        x, y, width, height = planned
        dashed = {"color": palette.RED, "width": 2, "dash": "dash"}
        figure.add_shape(type="rect", x0=x, y0=y, x1=x + width, y1=y + height, line=dashed)
    edge = {"showline": True, "mirror": True, "linecolor": palette.RULE}
    return figure.update_layout(
        xaxis=edge,
        yaxis={**edge, "constraintoward": "top"},
        dragmode="select",
        selectdirection="d",  # or a flat drag, as round a long signature, would take the page's whole width
        newselection={"line": {"color": palette.PURPLE, "width": 2}},
        margin={"l": 2, "r": 2, "t": 20, "b": 2, "pad": 0},
        height=min(round(PAGE_WIDTH * page.height / page.width), PAGE_HEIGHT) + 22,
    )
