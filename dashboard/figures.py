"""Plotly figures of the error model."""

from collections.abc import Sequence

import plotly.graph_objects as go

from paraph.classification.error_model import ErrorRates
from paraph.report import numbers, palette

RATES = {  # attribute: name, colour, dash
    "aer": ("Average error", palette.BLUE, "solid"),
    "far": ("Imitations accepted", palette.RED, "dash"),
    "frr": ("Genuine refused", palette.AMBER, "dot"),
}


def error_curves(axis: str, values: Sequence[float], errors: Sequence[ErrorRates], *, chosen: float) -> go.Figure:
    """The three rates against one parameter, with a line at its `chosen` value."""
    figure = go.Figure()
    for attribute, (name, colour, dash) in RATES.items():
        rates = [getattr(error, attribute) for error in errors]
        figure.add_scatter(
            x=list(values),
            y=rates,
            name=name,
            mode="lines",
            line={"color": colour, "dash": dash, "width": 3 if attribute == "aer" else 1.3},
            text=[numbers.percent(rate) for rate in rates],
            hovertemplate="%{text}",
        )
    figure.add_vline(chosen, line={"color": palette.MUTED, "width": 1})
    return figure.update_layout(
        xaxis={"title": axis},
        yaxis={"tickformat": ".0%", "rangemode": "tozero"},
        hovermode="x unified",
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        margin={"l": 0, "r": 10, "t": 30, "b": 0},
        height=340,
    )
