"""A small, batched likeness of the engine's comparison, through which the descriptors get their gradient."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

QUERIES = 64  # points of each signature that look for partners
SHARPNESS = 12  # of the logistic loss, per unit of log distance
CORRECTION = 0.6  # share of the references' own level that is taken off, as in the fusion
THRESHOLD = -0.3  # of the corrected log distance; where free training settles
# Chosen with training/trial.py.
EFFORT = 0.4  # weight of what it cost to reach a partner, beside the descriptors' distance
PREFERENCE = 5  # how much more a closer partner counts in their mean, per unit of distance
BLEND = (0.8, 0.4)  # weights of the distances to the partners' mean and to the closest half of them


class Matches:
    """Each signature of a batch aligned with each of the first `genuine`, both ways round."""

    def __init__(self, descriptors: Tensor, importance: Tensor, points: Tensor, genuine: int) -> None:
        count = len(descriptors)
        pairs = [(i, j) for i in range(count) for j in range(count) if i != j and min(i, j) < genuine]
        first, second = torch.tensor(pairs).T
        with torch.no_grad():
            coarse = descriptors.bfloat16()
            cost = 1 - (coarse[first, :QUERIES] @ coarse[second].mT).float()
            partners, effort = _align(points[first, :QUERIES], points[second], cost)
        chosen = (second[:, None] * points.shape[1] + partners).view(-1)
        self._own, self._effort = descriptors[:, :QUERIES], EFFORT * effort.clamp(max=0.5)
        self._partners = descriptors.flatten(0, 1).index_select(0, chosen).view(len(pairs), QUERIES, -1)
        self._pair = torch.zeros(count, count, dtype=torch.long).index_put((first, second), torch.arange(len(pairs)))
        self._weights = functional.normalize(importance[:, :QUERIES], p=1, dim=1)
        self._costs = 1 - (self._own.index_select(0, first) * self._partners).sum(dim=-1) + self._effort
        self.distances = (self._costs * self._weights[first]).sum(dim=-1)[self._pair]  # (count, count), row to column

    def to_sets(self, questioned: Sequence[int], references: Sequence[Sequence[int]]) -> Tensor:
        """The log distance of each questioned signature from its own set of references."""
        own, others = torch.tensor(questioned), torch.tensor(references)
        pairs = self._pair[own[:, None], others]
        costs = self._costs[pairs]
        shares = torch.softmax(-PREFERENCE * costs.detach(), dim=1)
        partners = self._partners.index_select(0, pairs.view(-1)).view(*costs.shape, -1)
        mean = functional.normalize((partners * shares[..., None]).sum(dim=1), dim=-1)
        to_mean = 1 - (mean * self._own[own]).sum(dim=-1) + (self._effort[pairs] * shares).sum(dim=1)
        added = ((BLEND[0] * to_mean + BLEND[1] * _best_half(costs)) * self._weights[own]).sum(dim=-1)
        return torch.log(added + _best_half(self.distances[others, own[:, None]]))


def signer_loss(descriptors: Tensor, importance: Tensor, points: Tensor, genuine: int) -> Tensor:
    """Genuine signatures should be closer to the references than forged ones, and on their side of the threshold."""
    matches, every = Matches(descriptors, importance, points, genuine), range(len(descriptors))
    references = [[j for j in range(genuine) if j != i % genuine] for i in every]
    sets = matches.to_sets(every, references)
    corrected = sets - CORRECTION * sets[torch.tensor(references)].mean(dim=1)
    single = torch.log(matches.distances + matches.distances.T)[:genuine]
    alike = single.gather(1, torch.tensor(references[:genuine]))
    across_signers = _exceeding(corrected[:genuine], THRESHOLD) + _exceeding(THRESHOLD, corrected[genuine:])
    within_signer = _exceeding(sets[:genuine, None], sets[genuine:])
    return (across_signers + within_signer + _exceeding(alike[..., None], single[:, None, genuine:])) / 2


def _exceeding(low: Tensor | float, high: Tensor | float) -> Tensor:
    return functional.softplus(SHARPNESS * torch.as_tensor(low - high)).mean()


def _best_half(values: Tensor) -> Tensor:
    return values.topk((values.shape[1] + 1) // 2, dim=1, largest=False).values.mean(dim=1)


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
