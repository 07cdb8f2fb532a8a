"""The workbench's figures. They draw what the engine has worked out.

Plotly reads a label as markup, so none may hold a visitor's text.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
from streamlit.delta_generator import DeltaGenerator

from paraph.evaluation.curves import LEAST_RATE, Curve, Histograms, deviates
from paraph.preprocessing.skeletons import spaced
from paraph.report import numbers, palette, rows
from paraph.report.pictures import Preview

from ..elements.figures import AMBER, BLUE, RED, SHARE, backdrop, chart, faint, line_of

Found = Mapping[str, Any]  # a feature, as `paraph.inspection` gives it


class Kind(NamedTuple):
    """How a kind of check is shown."""

    name: str
    colour: str
    dash: str
    pattern: str


KINDS = {
    "genuine": Kind("Genuine", BLUE, "solid", ""),
    "skilled": Kind("Skilled forgeries", RED, "solid", "/"),
    "other": Kind("Other signers", AMBER, "dash", "."),
}
# The pictures are white in either theme.
COLOURS = {
    "endpoint": palette.RED,
    "junction": palette.INK,
    "upper envelope": palette.AMBER,
    "lower envelope": palette.QUESTIONED,
}
STROKES = (palette.GREEN, "#12a5b8", "#6a9a1f", "#0d5c63")  # in turn, so that a stroke can be followed through a knot
HOVER_STEP = 2  # pixels of the frame between the points of an outline: Plotly answers the pointer only near a point
DET_TICKS = (LEAST_RATE, 0.01, 0.05, 0.2, 0.5, 0.8)


def plot(place: DeltaGenerator, figure: go.Figure, *, key: str, alt: str) -> None:
    place.plotly_chart(figure, key=f"workbench-plot-{key}", config={"displayModeBar": False}, alt=alt)


def on_signature(picture: Preview, traces: Sequence[go.Scatter]) -> go.Figure:
    """The traces on a white card, with a key that does not move the picture when it changes."""
    key = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yref": "container", "yanchor": "bottom"}
    return (
        backdrop(picture)
        .add_traces(list(traces))
        .update_layout(
            height=380,
            margin={"l": 8, "r": 8, "t": 12, "b": 40, "pad": 0},
            paper_bgcolor="white",
            plot_bgcolor="white",
            dragmode=False,
            hovermode="closest",
            hoverlabel={"bgcolor": "white", "font": {"color": palette.INK}, "align": "left"},
            showlegend=True,
            legend={**key, "font": {"color": palette.INK}, "itemclick": False, "itemdoubleclick": False},
        )
    )


def skeleton(points: np.ndarray) -> go.Scatter:
    marker = {"color": palette.INK, "size": 2.5, "symbol": "square"}
    return go.Scatter(**_placed(points), mode="markers", marker=marker, name="Skeleton", hoverinfo="skip")


def circles(strokes: Sequence[np.ndarray]) -> list[go.Scatter]:
    """The Scanning Circle Algorithm's control points."""
    return [
        go.Scatter(
            **_placed(points),
            mode="lines+markers",
            line={"color": "#d1368f", "width": 1},
            marker={"size": 5},
            name="Control points",
            showlegend=number == 1,
            hovertemplate=f"<b>Scanned stroke {number}</b><br>{numbers.count(len(points), 'point')}<extra></extra>",
        )
        for number, points in enumerate(strokes, start=1)
    ]


def features(found: Sequence[Found]) -> list[go.Scatter]:
    """In the colours of their kinds."""
    traces = []
    for each in found:
        kind, index = each["kind"], each["index"]
        colour = STROKES[index % len(STROKES)] if kind == "stroke" else COLOURS.get(kind, palette.of_kind(kind))
        traces.append(_outline(each, colour).update(name=kind.capitalize(), showlegend=index == 0))
    return traces


def candidates(found: Sequence[Found], feature: str) -> list[go.Scatter]:
    """Features of one kind, numbered, with the one that is `feature` standing out."""
    traces = []
    for each in found:
        chosen = each["matched"] == feature
        colour = palette.PURPLE if chosen else palette.BLUE
        line = _outline(each, colour, width=4 if chosen else 1.5)
        label = go.Scatter(
            **_placed(np.array([min(each["outline"], key=lambda point: point[1])])),
            mode="markers+text",
            text=[str(each["index"] + 1)],
            marker={"color": colour, "size": 18, "line": {"color": "white", "width": 1}},
            textfont={"color": "white", "size": 11},
            hovertemplate=line.hovertemplate,
            showlegend=False,
            cliponaxis=False,
        )
        traces += [line.update(name=f"Paired as {feature}", showlegend=chosen), label]
    return traces


def candidate_name(found: Found) -> str:
    return f"Number {found['index'] + 1}: " + (f"now {found['matched']}" if found["matched"] else "unmatched")


def score_histograms(counted: Histograms) -> go.Figure:
    bars = [
        go.Bar(
            x=counted.centres.tolist(),
            y=counted.shares[kind].tolist(),
            name=look.name,
            marker={"color": look.colour, "pattern": {"shape": look.pattern, "fillmode": "overlay", "size": 6}},
            opacity=0.7,
        )
        for kind, look in KINDS.items()
        if kind in counted.shares
    ]
    figure = chart(bars, "Score", {**SHARE, "title": "Share of its kind"}, marks=[0])
    return figure.update_layout(barmode="overlay", bargap=0.06, xaxis_hoverformat=".2f")


def roc(found: Mapping[str, Curve]) -> go.Figure:
    axis = {"tickformat": ".0%", "range": (-0.02, 1.02)}
    lines = [_curve(kind, curve, curve.far, curve.accepted) for kind, curve in found.items()]
    return _rates_chart(lines, "Genuine accepted", axis)


def det(found: Mapping[str, Curve]) -> go.Figure:
    places = deviates(DET_TICKS).tolist()
    labels = [("≤ " if rate == LEAST_RATE else "") + f"{100 * rate:g}%" for rate in DET_TICKS]
    axis = {"tickvals": places, "ticktext": labels, "range": (places[0] - 0.1, places[-1] + 0.1), "zeroline": False}
    lines = [_curve(kind, curve, deviates(curve.far), deviates(curve.frr)) for kind, curve in found.items()]
    return _rates_chart(lines, "Genuine refused", axis)


def _rates_chart(lines: Sequence[go.Scatter], title: str, axis: Mapping[str, Any]) -> go.Figure:
    figure = chart(lines, "Impostors accepted", {**axis, "title": title})
    return figure.update_layout(xaxis={**axis, "showgrid": True}, hovermode="closest", showlegend=True)


def _curve(kind: str, curve: Curve, x: np.ndarray, y: np.ndarray) -> go.Scatter:
    look = KINDS[kind]
    return line_of(look.name, x, y, look.colour, look.dash).update(
        customdata=np.column_stack([curve.far, curve.frr]).tolist(),
        hovertemplate="FAR %{customdata[0]:.1%}<br>FRR %{customdata[1]:.1%}<extra></extra>",
    )


def _outline(found: Found, colour: str, *, width: float = 2.5) -> go.Scatter:
    points = np.array(found["outline"])
    title = rows.feature_title(found["kind"])
    lines = [f"<b>{title}, number {found['index'] + 1}</b>"]
    lines += [f"<i>matched as {found['matched']}</i>"] if found["matched"] else []
    for name, value in found["properties"].items():
        lines.append(f"{name}: {numbers.measure(value, found['units'][name])} {found['units'][name]}")
    places = _placed(spaced(points, HOVER_STEP))
    trace = go.Scatter(**places, mode="lines", line={"color": colour, "width": width})
    if found["kind"] == "loop":
        trace.update(fill="toself", fillcolor=faint(colour, 0.15), hoveron="points")
    if found["kind"] == "endpoint":  # a dot at the tip
        sizes = [9] + [0] * (len(places["x"]) - 1)
        trace.update(mode="lines+markers", marker={"size": sizes, "opacity": 1, "line": {"width": 0}})
    return trace.update(hovertemplate="<br>".join(lines) + "<extra></extra>")


def _placed(points: np.ndarray) -> dict[str, list[float]]:
    """The engine counts from the middle of a pixel, and the axes from its corner."""
    x, y = (points.astype(float) + 0.5).round(1).T.tolist()
    return {"x": x, "y": y}
