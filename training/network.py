"""The descriptor network. Needs torch."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn import functional

WIDTHS = (32, 64, 96, 128)  # channels at strides 2, 4, 8 and 16
DEPTHS = (1, 1, 2, 2)  # residual layers at each
DIMENSIONS = 64


class Network(nn.Module):
    """From a view of the canvas to a descriptor and an importance at each spot."""

    def __init__(self) -> None:
        super().__init__()
        halving = (nn.Conv2d(a, b, 3, stride=2, padding=1) for a, b in pairwise(WIDTHS))
        self.halving = nn.ModuleList([nn.Conv2d(4, WIDTHS[0], 5, stride=2, padding=2), *halving])
        self.residual = nn.ModuleList(
            nn.ModuleList(nn.Conv2d(width, width, 3, padding=1) for _ in range(depth))
            for width, depth in zip(WIDTHS, DEPTHS, strict=True)
        )
        self.hidden, self.output = nn.Linear(sum(WIDTHS), 192), nn.Linear(192, DIMENSIONS + 1)
        for layer in (*self.halving, self.hidden):
            nn.init.kaiming_normal_(layer.get_parameter("weight"))
            layer.get_parameter("bias").data.zero_()

    def forward(self, canvas: Tensor, spots: Tensor) -> tuple[Tensor, Tensor]:
        """`canvas` is (batch, 4, height, width); `spots` is (batch, points, 2), from 0 to 1 across it."""
        maps, samples = canvas.contiguous(memory_format=torch.channels_last), []
        for halve, residuals in zip(self.halving, self.residual, strict=True):
            maps = halve(maps).relu_()
            for residual in residuals.children():
                maps = (maps + residual(maps)).relu_()
            samples.append(_sample_for_training(maps, spots) if self.training else _sample(maps, spots))
        joined = functional.layer_norm(torch.cat(samples, dim=-1), (sum(WIDTHS),))
        output = self.output(functional.relu(self.hidden(joined))).float()
        return functional.normalize(output[..., :DIMENSIONS], dim=-1), torch.sigmoid(output[..., DIMENSIONS]) + 0.05


def _sample(maps: Tensor, spots: Tensor) -> Tensor:
    """Bilinear. A cell sits on the first canvas pixel of its stride, not in the middle."""
    cells = torch.stack([torch.as_tensor(maps.shape[3]), torch.as_tensor(maps.shape[2])])
    grid = (2 * spots - 1 + 1 / cells)[:, None]
    return functional.grid_sample(maps, grid, padding_mode="border", align_corners=False)[:, :, 0].transpose(1, 2)


def _sample_for_training(maps: Tensor, spots: Tensor) -> Tensor:
    """The same as a sparse matrix product: on a CPU, grid_sample's gradient would cost more than the convolutions."""
    batch, channels, height, width = maps.shape
    x, y = ((spots[..., axis] * side).clamp(0, side - 1.001) for axis, side in enumerate((width, height)))
    corner = (torch.arange(batch)[:, None] * height + y.long()) * width + x.long()
    cells = corner.view(-1, 1) + torch.tensor([0, 1, width, width + 1])
    across, down = x.frac().view(-1), y.frac().view(-1)
    shares = torch.stack([(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down], dim=1)
    rows = maps.permute(0, 2, 3, 1).reshape(-1, channels)
    return _Gather.apply(rows, cells, shares.to(maps.dtype)).view(batch, -1, channels)


class _Gather(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, cells: Tensor, shares: Tensor) -> Tensor:
        entries = (shares.float().numpy().ravel(), cells.numpy().ravel(), np.arange(0, cells.numel() + 1, 4))
        context.matrix = csr_array(entries, shape=(len(cells), len(rows)))
        return functional.embedding_bag(cells, rows, per_sample_weights=shares, mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return torch.from_numpy(context.matrix.T @ gradients[0].float().numpy()).to(gradients[0].dtype), None, None
