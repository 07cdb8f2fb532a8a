"""A small, batched likeness of the engine's comparison, through which the descriptors get their gradient."""

import torch
from torch import Tensor
from torch.nn import functional

from .batches import FORGED, GENUINE

QUERIES = 64  # points of each signature that look for partners
SHARPNESS = 12  # of the logistic loss, per unit of log distance
CORRECTION = 0.6  # share of the references' own level that is taken off, as in the fusion
# Where free training settles. Fixing it gives every network one scale, so that a fusion fitted on some suits another.
THRESHOLD = -0.3

COUNT = GENUINE + FORGED
FIRST, SECOND = torch.tensor([(i, j) for i in range(COUNT) for j in range(COUNT) if i != j and min(i, j) < GENUINE]).T
OWN = torch.arange(COUNT)[:, None]
REFERENCES = torch.tensor([[j for j in range(GENUINE) if j != i % GENUINE] for i in range(COUNT)])


def signer_loss(descriptors: Tensor, importance: Tensor, points: Tensor) -> Tensor:
    """Genuine signatures should be closer to the references than forged ones, and on their side of the threshold."""
    costs = torch.ones(COUNT, COUNT, QUERIES).index_put((FIRST, SECOND), _point_costs(descriptors, points))
    say = functional.normalize(importance[:, :QUERIES], p=1, dim=1)
    pairs = (costs * say[:, None]).sum(dim=-1)
    sets = torch.log((_best(costs[OWN, REFERENCES]) * say).sum(dim=-1) + _best(pairs[REFERENCES, OWN]))
    corrected = sets - CORRECTION * sets[REFERENCES].mean(dim=1)
    genuine, forged = corrected[:GENUINE], corrected[GENUINE:]

    single = torch.log(pairs + pairs.T)[:GENUINE]
    alike = single.gather(1, REFERENCES[:GENUINE])
    across_signers = _exceeding(genuine, THRESHOLD) + _exceeding(THRESHOLD, forged)
    within_signer = _exceeding(sets[:GENUINE, None], sets[GENUINE:]) + _exceeding(
        alike[..., None], single[:, None, GENUINE:]
    )
    return (across_signers + within_signer) / 2


def _exceeding(low: Tensor | float, high: Tensor | float) -> Tensor:
    return functional.softplus(SHARPNESS * torch.as_tensor(low - high)).mean()


def _best(values: Tensor) -> Tensor:
    return values.topk(2, dim=1, largest=False).values.mean(dim=1)


def _point_costs(descriptors: Tensor, points: Tensor) -> Tensor:
    """(pairs, QUERIES): the descriptor distance to each point's partner, plus what it cost to get there."""
    with torch.no_grad():
        coarse = descriptors.bfloat16()
        cost = 1 - (coarse[FIRST, :QUERIES] @ coarse[SECOND].mT).float()
        partners, effort = _align(points[FIRST, :QUERIES], points[SECOND], cost)
    chosen = descriptors.flatten(0, 1).index_select(0, (SECOND[:, None] * points.shape[1] + partners).view(-1))
    own = descriptors[:, :QUERIES].index_select(0, FIRST)
    return 1 - (own * chosen.view_as(own)).sum(dim=-1) + effort.clamp(max=0.5)


def _align(first: Tensor, second: Tensor, cost: Tensor) -> tuple[Tensor, Tensor]:
    expanded = torch.cat([-2 * second, second.square().sum(dim=-1, keepdim=True)], dim=-1).mT
    pair = torch.arange(len(first))[:, None]

    def nearest(points: Tensor, weight: float) -> Tensor:
        total = torch.baddbmm(cost, functional.pad(points, (0, 1), value=1.0), expanded, alpha=weight)
        return torch.from_numpy(total.numpy().argmin(axis=-1))  # numpy's is the faster

    bumps = torch.exp(-2 * torch.cdist(first, first[:, :16]).square())
    basis = torch.cat([2 * functional.pad(first, (0, 1), value=1.0), bumps], dim=-1)
    warped, partners = first, nearest(first, 0.5)
    for weight in (1.5, 4.0):
        targets = second[pair, partners]
        say = (basis / (1 + 25 * (targets - warped).square().sum(dim=-1, keepdim=True))).mT
        warped = first + basis @ torch.linalg.solve(say @ basis + 0.7 * torch.eye(19), say @ (targets - first))
        partners = nearest(warped, weight)
    effort = 2 * (second[pair, partners] - warped).square() + 0.15 * (warped - first).square()
    return partners, effort.sum(dim=-1)
