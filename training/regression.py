"""Fitting the fusion's numbers to cases with known answers. Needs torch."""

from dataclasses import replace

import numpy as np
import torch
from scipy.optimize import minimize

from paraph.strokes.circumstances import CIRCUMSTANCES
from paraph.strokes.comparison import MEASURES
from paraph.strokes.fusion import Calibration, Measured, weighed

from .calibration import log_loss, say_of
from .cases import measured_in

PARTS, ABOUT = len(MEASURES), len(CIRCUMSTANCES)
# For each field of the calibration: its shape, its start, its bounds, and the ridge that draws it to the start.
# The ridges were chosen by leaving each corpus out in turn.
FREE: dict[str, tuple[tuple[int, ...], float, tuple[float | None, float | None], float]] = {
    "neutral": ((2, 2, PARTS), 0, (None, None), 0),
    "correction": ((PARTS,), 0.75, (0, 1), 0.01),
    "prior": ((1,), 1, (0.1, 5), 0),
    "weights": ((2, PARTS), 1.5, (0, None), 0.0005),
    "gains": ((ABOUT, PARTS), 0, (None, 0), 0.0002),
    "sureness": ((2, 3), 0, (None, None), 0.0003),
    "caution": ((ABOUT,), 0, (None, 0), 0.0001),
    "allowance": ((ABOUT,), 0, (0, None), 0.0001),
}
EVEN = 0.3  # ridge on the differences among the neutral points, whose sum alone the loss can tell


def scores_of(fit: Calibration, cases: np.ndarray) -> np.ndarray:
    return weighed(fit, measured_in(cases)).score


def fit_scores(cases: np.ndarray) -> Calibration:
    """Regularised logistic regression through the engine's own formula. The band and the cap are left at 0."""
    say, sign = say_of(cases), np.where(cases["genuine"], 1.0, -1.0)
    inputs, typical = (
        Measured(*(torch.tensor(each, dtype=torch.float32) for each in measured_in(cases))),
        _typical(cases),
    )
    middle = torch.tensor(_typical(cases, genuine=False) - typical, dtype=torch.float32) / 2
    sizes = [int(np.prod(shape)) for shape, *_ in FREE.values()]
    start, ridge = (np.repeat([entry[column] for entry in FREE.values()], sizes) for column in (1, 3))

    def unpacked(values: torch.Tensor) -> Calibration:
        fields = {name: part.view(FREE[name][0]) for name, part in zip(FREE, values.float().split(sizes), strict=True)}
        fit = Calibration(
            typical=torch.tensor(typical).float(), bands=torch.zeros(2, 2), caps=torch.zeros(2, 2), **fields
        )
        return replace(fit, neutral=middle + fit.neutral)

    def cost(values: np.ndarray) -> tuple[float, np.ndarray]:
        free = torch.tensor(values, requires_grad=True)
        fit = unpacked(free)
        scores, uneven = weighed(fit, inputs).score, EVEN * (fit.neutral - middle).var(dim=(1, 2)).sum()
        loss, slope = log_loss(scores.detach().double().numpy(), sign, say)
        [gradient] = torch.autograd.grad(scores @ torch.tensor(slope).float() + uneven, free)
        return loss + uneven.item() + ridge @ (values - start) ** 2, gradient.numpy() + 2 * ridge * (values - start)

    bounds = [entry[2] for entry, size in zip(FREE.values(), sizes, strict=True) for _ in range(size)]
    best = minimize(cost, start, jac=True, bounds=bounds, method="L-BFGS-B", options={"ftol": 1e-7, "maxcor": 40}).x
    return Calibration(**{name: each.double().numpy() for name, each in vars(unpacked(torch.tensor(best))).items()})


def _typical(cases: np.ndarray, *, genuine: bool = True) -> np.ndarray:
    """The figures of tidy pictures, as a line over the inverse of the number of references."""
    own = cases[(cases["condition"] == "clean") & (cases["genuine"] == genuine)]
    slope, base = np.polyfit(1 / own["references"], own["figures"].reshape(len(own), -1), 1, w=say_of(own) ** 0.5)
    return np.array([base, slope]).reshape(2, *own["figures"].shape[1:])
