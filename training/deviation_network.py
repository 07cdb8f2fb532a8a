"""Training the `neural` classifier's network: what a deviation costs, and how much each property matters."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from paraph.classification.distances import costs, inputs_of
from paraph.classification.weighing import say_of

from .deviation_cases import COUNTS, Case

HIDDEN = 8  # units
STEPS, BATCH, RATE = 1000, 96, 0.03  # Adam, with a cosine decay
RIDGE = 0.03  # on the mean square of the log importances; chosen with half of the fitting signers left out


def fit_network(cases: Sequence[Case], shares: np.ndarray) -> dict[str, Any]:
    """The contents of the network's file. `shares` says how often each case is drawn."""
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    kinds: dict[str, int] = {}
    names: dict[tuple[str, str], int] = {}

    def flat(case: Case) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each row of its table: the inputs, the property, and the kind."""
        parts = []
        for found in case.kinds:
            own = np.array([names.setdefault((found.kind, name), len(names)) for name in found.properties])
            own = own[found.tested.nonzero()[1]]
            kind = np.full(len(own), kinds.setdefault(found.kind, len(kinds)))
            parts.append((inputs_of(found)[found.tested].astype(np.float32), own, kind))
        inputs, properties, of_kind = map(np.concatenate, zip(*parts, strict=True))
        return inputs, properties, of_kind

    tables = list(map(flat, cases))
    says = torch.zeros(len(cases), len(kinds))
    for i, case in enumerate(cases):
        says[i, [kinds[found.kind] for found in case.kinds]] = torch.tensor(list(map(say_of, case.kinds)))
    group = torch.tensor([COUNTS.index(case.references) for case in cases])
    genuine = torch.tensor([float(case.genuine) for case in cases])

    layers = {"hidden": torch.rand(3, HIDDEN), "bias": -3 * torch.rand(HIDDEN), "output": torch.rand(HIDDEN)}
    importance = torch.zeros(len(names))
    # Stand-ins for the calibration, which is fitted afterwards as for every other distance.
    weights, scale, neutral = torch.zeros(len(kinds)), torch.zeros(len(COUNTS), 1), torch.zeros(len(COUNTS), len(kinds))
    fitted = [each.requires_grad_() for each in (*layers.values(), importance, weights, scale, neutral)]
    optimiser = torch.optim.Adam(fitted, RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
    for batch in rng.choice(len(cases), (STEPS, BATCH), p=shares):
        inputs, name, kind = (
            torch.from_numpy(np.concatenate(part)) for part in zip(*(tables[i] for i in batch), strict=True)
        )
        slot = kind + len(kinds) * torch.from_numpy(np.repeat(range(BATCH), [len(tables[i][1]) for i in batch]))
        say = importance.exp()[name]
        cost, total = (
            torch.zeros(BATCH * len(kinds)).index_add(0, slot, each).view(BATCH, -1)
            for each in (say * costs(inputs, layers), say)
        )
        margins = neutral[group[batch]] - cost / (total + 1e-9)
        logits = ((weights + scale[group[batch]]).exp() * says[batch] * margins).sum(dim=1)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, genuine[batch])
        optimiser.zero_grad()
        (loss + RIDGE * importance.square().mean()).backward()
        optimiser.step()
        schedule.step()

    by_kind: dict[str, dict[str, float]] = defaultdict(dict)
    for (of_kind, of_property), value in zip(names, importance.exp().tolist(), strict=True):
        by_kind[of_kind][of_property] = value
    return {"layers": {layer: values.tolist() for layer, values in layers.items()}, "importance": by_kind}
