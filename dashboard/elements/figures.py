"""What the pages' Plotly figures are made of."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from paraph.report.pictures import Preview

from . import markup

# Lighter than the report's palette, to stand out on the dark theme as well as on the light.
BLUE, RED, AMBER, PURPLE, GREY = "#4f83d9", "#dd5248", "#c98a12", "#ab62c4", "#858f9e"
SHARE = {"tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"}


def backdrop(page: Preview) -> go.Figure:
    """The picture alone, on axes that count its pixels from the top left."""
    axis = {"fixedrange": True, "constrain": "domain", "showgrid": False, "zeroline": False, "showticklabels": False}
    place = {"xref": "x", "yref": "y", "x": 0, "y": 0, "sizex": page.width, "sizey": page.height, "layer": "below"}
    layout = {
        "images": [{**place, "source": markup.inline(page.jpeg)}],
        "xaxis": {**axis, "range": (0, page.width)},
        "yaxis": {**axis, "range": (page.height, 0), "scaleanchor": "x"},
    }
    # Without a trace, Plotly offers no selection.
    return go.Figure(go.Scatter(x=[0], y=[0], mode="markers", opacity=0, hoverinfo="none", showlegend=False), layout)


def line_of(
    name: str, x: ArrayLike, y: ArrayLike, colour: str, dash: str = "solid", *, width: float = 2.5
) -> go.Scatter:
    look = {"color": colour, "dash": dash, "width": width}
    return go.Scatter(x=np.ravel(x).tolist(), y=np.ravel(y).tolist(), name=name, mode="lines", line=look)


def chart(traces: Sequence[Any], x_title: str, y_axis: Mapping[str, Any], *, marks: Sequence[float] = ()) -> go.Figure:
    """With an upright line at each of `marks`. The axes are fixed, so that a finger on a plot scrolls the page."""
    upright = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": GREY, "width": 1.5}}
    layout = {
        "xaxis": {"title": x_title, "fixedrange": True},
        "yaxis": {**y_axis, "fixedrange": True},
        "shapes": [{**upright, "x0": mark, "x1": mark} for mark in marks],
        "dragmode": False,
        "hovermode": "x unified",
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
        "margin": {"l": 0, "r": 10, "t": 30, "b": 0},
        "height": 320,
    }
    return go.Figure(traces, layout)


def faint(colour: str, opacity: float = 0.3) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity:.2f})"
