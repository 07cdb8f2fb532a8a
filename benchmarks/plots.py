"""The DET and Tippett plots of docs/accuracy.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.special import ndtri

from paraph.evaluation.metrics import error_curve
from paraph.evaluation.protocol import Check
from paraph.model import SHIPPED
from paraph.strokes.fusion import calibration_for

from .checks import values_of

PICTURE = Path(__file__).parents[1] / "docs" / "accuracy.png"
TICKS = np.array([0.2, 0.5, 1, 2, 5, 10, 20, 40])  # percent


def draw_plots(checks: Mapping[str, Sequence[Check]]) -> None:
    """`checks` are by corpus, all with the same count of references."""
    figure = Figure(figsize=(11, 4.8), layout="constrained")
    det, tippett = figure.subplots(1, 2)
    for corpus, own in checks.items():
        rates = np.clip(error_curve(values_of(own, "genuine"), values_of(own, "skilled")), 1e-4, 1 - 1e-4)
        [line] = det.plot(*ndtri(rates), label=corpus)
        for kind, style in (("genuine", "-"), ("skilled", "--")):
            ratios = values_of(own, kind, "log10_lr")
            tippett.ecdf(ratios, complementary=True, color=line.get_color(), linestyle=style)
    for axis in (det.xaxis, det.yaxis):
        axis.set_ticks(ndtri(TICKS / 100), [f"{tick:g}" for tick in TICKS])
    span = ndtri([0.001, 0.5])
    det.set(title="DET", xlabel="Forgeries accepted, %", ylabel="Genuine signatures rejected, %", xlim=span, ylim=span)
    det.grid(alpha=0.3)
    det.legend()
    count = next(iter(checks.values()))[0].references
    tippett.axvspan(*calibration_for(count, SHIPPED).band, color="0.92", zorder=0)
    tippett.set(
        title="Tippett: genuine solid, forged dashed, inconclusive grey",
        xlabel="log10 likelihood ratio",
        ylabel="Share of cases above",
    )
    figure.savefig(PICTURE, dpi=100)
