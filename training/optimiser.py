"""How every network here is trained: Muon on the kernels and Adam on the biases."""

from contextlib import AbstractContextManager

import torch
from torch import Tensor, nn

# Without instructions for it, bfloat16 is many times slower than float32.
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
DECAY = 0.05
WARM_UP, COOLING = 30, 0.7  # steps, and the last share of all steps over which the rate falls to 0


def quickest_precision() -> AbstractContextManager[None]:
    return torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16)


class Optimiser:
    def __init__(self, network: nn.Module, *, steps: int, rate: float, bias_rate: float, clip: float) -> None:
        self._network, self._steps, self._rates, self._clip = network, steps, (rate, bias_rate), clip
        self._momenta = {weights: torch.zeros_like(weights) for weights in network.parameters() if weights.ndim > 1}
        self._adam = torch.optim.Adam([biases for biases in network.parameters() if biases.ndim == 1])

    def step(self, number: int) -> None:
        """Follow the gradients, and clear them. `number` counts from 0."""
        pace = min((number + 1) / WARM_UP, 1, (1 - number / self._steps) / COOLING)
        nn.utils.clip_grad_norm_(self._network.parameters(), self._clip)
        for weights, momentum in self._momenta.items():
            _muon_step(weights, momentum, self._rates[0] * pace)
        self._adam.param_groups[0]["lr"] = self._rates[1] * pace
        self._adam.step()
        self._network.zero_grad()


@torch.no_grad()
def _muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon (Jordan and others, 2024): momentum, orthogonalised. torch.optim.Muon takes no convolution kernels."""
    assert weights.grad is not None
    update = weights.grad.lerp(momentum.lerp_(weights.grad, 0.05), 0.95).reshape(len(weights), -1)
    update = update.bfloat16() if HAS_BFLOAT16 else update
    update /= update.norm() + 1e-7
    for _ in range(5):
        gram = update @ update.T
        update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
    weights.mul_(1 - rate * DECAY).sub_(update.view(weights.shape), alpha=rate)
