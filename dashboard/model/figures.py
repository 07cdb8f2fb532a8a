"""The figures of the model page. They draw what the engine has worked out."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from paraph.classification.error_model.curves import Rejections
from paraph.classification.error_model.formulas import Rates
from paraph.classification.error_model.planning import QS, Assumption, WrongQ

from ..elements.figures import AMBER, BLUE, GREY, PURPLE, RED, SHARE, chart, faint, line_of

RATES = {  # attribute: name, colour, dash
    "aer": ("Average error", BLUE, "solid"),
    "far": ("Imitations accepted", RED, "dash"),
    "frr": ("Genuine refused", AMBER, "dot"),
}
REACH = 6  # standard deviations shown either side of the mean: just beyond the widest interval
POINTS = {"title": "Cost, in points", "hoverformat": ".1f", "rangemode": "tozero"}


def error_rates(axis: str, values: ArrayLike, rates: Rates, *, chosen: float) -> go.Figure:
    """The three rates against one parameter."""
    lines = [
        line_of(name, values, getattr(rates, attribute), colour, dash, width=3 if attribute == "aer" else 1.4)
        for attribute, (name, colour, dash) in RATES.items()
    ]
    return chart(lines, axis, SHARE, marks=[chosen])


def deviations_round(w: float) -> np.ndarray:
    """Where `distributions` needs the densities: across the plot, and exactly at the interval's ends."""
    return np.union1d(np.linspace(-REACH, REACH, 241).round(2), [-w, w])


def distributions(x: np.ndarray, genuine: np.ndarray, forged: np.ndarray, *, w: float) -> go.Figure:
    """Both densities, shaded where the test is wrong."""
    wrong = [(x <= -w, genuine, AMBER), (x >= w, genuine, AMBER), (np.abs(x) <= w, forged, RED)]
    areas = [
        go.Scatter(
            x=x[part],
            y=y[part],
            mode="none",
            fill="tozeroy",
            fillcolor=faint(colour),
            hoverinfo="skip",
            showlegend=False,
        )
        for part, y, colour in wrong
    ]
    lines = [line_of("Genuine", x, genuine, AMBER), line_of("Imitations", x, forged, RED, "dash")]
    density = {"title": "Density", "hoverformat": ".3f"}
    return chart([*areas, *lines], "Standard deviations from the references' mean", density, marks=[-w, w])


def error_by_threshold(ws: np.ndarray, single: Rates, together: Rates, *, k: int, chosen: float) -> go.Figure:
    figure = error_rates("Half-width of the accepted interval, w", ws, single, chosen=chosen)
    if k > 1:
        figure.add_trace(line_of(f"Average, {k} tests together", ws, together.aer, PURPLE, "dashdot", width=2))
    return figure


def posterior(counts: Rejections) -> go.Figure:
    line = line_of("Probability of an imitation", range(len(counts.posterior)), counts.posterior, BLUE)
    return _by_count([line.update(mode="lines+markers")], counts).update_yaxes(range=(-0.03, 1.03), dtick=0.25)


def rejected(counts: Rejections) -> go.Figure:
    bars = [
        go.Bar(y=counts.of_genuine.tolist(), name="Genuine", marker={"color": AMBER}),
        go.Bar(y=counts.of_forged.tolist(), name="Imitations", marker={"color": RED, "pattern": {"shape": "/"}}),
    ]
    return _by_count(bars, counts)


def error_table(ns: Sequence[int], ks: Sequence[int], aer: np.ndarray, *, chosen: tuple[int, int]) -> str:
    """HTML, with each cell shaded by its error and the `chosen` (n, k) outlined."""

    def cell(n: int, k: int, rate: float) -> str:
        mark = "font-weight: 700; outline: 2px solid; outline-offset: -2px" if (n, k) == chosen else ""
        return f'<td style="background: {faint(BLUE, rate)}; {mark}">{100 * rate:.1f}</td>'

    head = "".join(f'<th scope="col">{k}</th>' for k in ks)
    rows = "".join(
        f'<tr><th scope="row">{n}</th>{"".join(cell(n, k, rate) for k, rate in zip(ks, row, strict=True))}</tr>'
        for n, row in zip(ns, aer, strict=True)
    )
    style = "width: 100%; text-align: center; font-size: min(0.9rem, 3vw); line-height: 2.4; border-spacing: 0"
    return f'<table class="p-errors" style="{style}"><tr><td>n \\ k</td>{head}</tr>{rows}</table>'


def error_surface(
    ns: Sequence[int], ks: Sequence[int], aer: np.ndarray, *, chosen: tuple[int, int, float]
) -> go.Figure:
    """`chosen` is n, k and the error there."""
    hover = "n = %{y}, k = %{x}: %{z:.1%}<extra></extra>"
    n, k, rate = chosen
    surface = go.Surface(x=ks, y=ns, z=aer, colorscale=[BLUE, AMBER, RED], showscale=False, hovertemplate=hover)
    dot = go.Scatter3d(
        x=[k], y=[n], z=[rate], mode="markers", marker={"color": PURPLE, "size": 10}, hovertemplate=hover
    )
    scene = {
        "xaxis": {"title": "Properties, k"},
        "yaxis": {"title": "References, n"},
        "zaxis": {"title": "AER", "tickformat": ".0%", "rangemode": "tozero"},
        "aspectratio": {"x": 1, "y": 1, "z": 0.7},
        "camera": {"eye": {"x": 1.45, "y": 1.45, "z": 0.6}, "center": {"z": -0.15}},
    }
    margin = {"l": 0, "r": 0, "t": 0, "b": 0}
    return go.Figure([surface, dot], {"scene": scene, "margin": margin, "height": 345, "uirevision": "kept"})


def cost_map(costs: WrongQ, largest: float, *, safest: float) -> go.Figure:
    shown = largest >= QS
    cells = go.Heatmap(
        x=QS[shown],
        y=QS[shown],
        z=(100 * costs.cost[np.ix_(shown, shown)]).astype(np.float32),
        zmin=0,
        zmax=10,  # points; judgement: a higher top would wash out the costs that matter to the choice
        colorscale=[faint(RED, 0), faint(RED, 1)],
        colorbar={"thickness": 10, "tickvals": [0, 5, 10], "ticktext": ["0", "5", "10+"], "outlinewidth": 0},
        hovertemplate="assumed %{y}, actual %{x}: %{z:.1f} points<extra></extra>",
    )
    figure = chart([cells], "Actual q", {"title": "Assumed q", "showgrid": False})
    return figure.add_hline(safest, line={"color": BLUE, "width": 2}).update_layout(hovermode="closest")


def cost_curves(costs: WrongQ, largest: float, choices: Mapping[str, Assumption]) -> go.Figure:
    shown, styles = largest >= QS, [(PURPLE, "dash"), (BLUE, "solid")]
    lines = [
        line_of(f"{name}, {choice.q:g}", QS[shown], 100 * costs.cost_of(choice.q)[shown], *style)
        for (name, choice), style in zip(choices.items(), styles, strict=True)
    ]
    return chart(lines, "Actual q", POINTS)


def worst_costs(costs: WrongQ, largest: float, safest: Assumption) -> go.Figure:
    shown = largest >= QS
    line = line_of("Worst cost", QS[shown], 100 * costs.worst_costs(largest)[shown], BLUE)
    return chart([line], "Assumed q", POINTS, marks=[safest.q])


def safest_choices(bounds: Sequence[float], choices: Sequence[Assumption], *, chosen: float) -> go.Figure:
    lines = [
        line_of("Safest q", bounds, [choice.q for choice in choices], BLUE),
        line_of("Its worst cost, in points", bounds, [100 * choice.worst_cost for choice in choices], RED, "dash"),
    ]
    return chart(lines, "Largest actual q", {"hoverformat": ".1f", "rangemode": "tozero"}, marks=[chosen])


def approach(axis: str, values: Sequence[int], rates: Rates, target: float, *, floor: float | None = None) -> go.Figure:
    """The average error on its way to the target."""
    levels = [("Target", target, RED, "dash"), ("Floor", floor, GREY, "dot")]
    lines = [
        line_of(name, values, [level] * len(values), *style, width=1.6)
        for name, level, *style in levels
        if level is not None
    ]
    return chart([line_of("Average error", values, rates.aer, BLUE), *lines], axis, SHARE)


def _by_count(traces: Sequence[Any], counts: Rejections) -> go.Figure:
    figure = chart(traces, "Rejected properties", SHARE, marks=[counts.allowed + 0.5])
    return figure.update_xaxes(dtick=1 if len(counts.posterior) <= 16 else 5)
