"""The descriptor network. Needs torch."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn import functional

WIDTHS = (32, 64, 96, 128)  # channels at strides 2, 4, 8 and 16
DIMENSIONS = 64


class Branch(nn.Module):
    """From some channels of the canvas to a descriptor and an importance at each spot."""

    def __init__(self, channels: slice) -> None:
        super().__init__()
        self.channels = channels
        first = nn.Conv2d(channels.stop - channels.start, WIDTHS[0], 5, stride=2, padding=2)
        halving = (nn.Conv2d(a, b, 3, stride=2, padding=1) for a, b in pairwise(WIDTHS))
        self.halving = nn.ModuleList([first, *halving])
        self.residual = nn.ModuleList(nn.Conv2d(width, width, 3, padding=1) for width in WIDTHS)
        self.hidden, self.output = nn.Linear(sum(WIDTHS), 192), nn.Linear(192, DIMENSIONS + 1)
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d | nn.Linear) and layer not in (*self.residual, self.output):
                nn.init.kaiming_normal_(layer.weight)
                layer.get_parameter("bias").data.zero_()

    def forward(self, canvas: Tensor, spots: Tensor) -> tuple[Tensor, Tensor]:
        """`canvas` is (batch, 4, height, width); `spots` is (batch, points, 2), from 0 to 1 across it."""
        maps, samples = canvas[:, self.channels].contiguous(memory_format=torch.channels_last), []
        for halve, residual in zip(self.halving, self.residual, strict=True):
            maps = functional.relu(halve(maps))
            maps = functional.relu(maps + residual(maps))
            samples.append(_sample_for_training(maps, spots) if self.training else _sample(maps, spots))
        joined = functional.layer_norm(torch.cat(samples, dim=-1), (sum(WIDTHS),))
        output = self.output(functional.relu(self.hidden(joined))).float()
        return functional.normalize(output[..., :DIMENSIONS], dim=-1), torch.sigmoid(output[..., DIMENSIONS]) + 0.05


class Network(nn.Module):
    """Both branches, as the engine runs them on one canvas: form first, then flow."""

    def __init__(self, form: Branch, flow: Branch) -> None:
        super().__init__()
        self.form, self.flow = form, flow

    def forward(self, canvas: Tensor, spots: Tensor) -> tuple[Tensor, Tensor]:
        form, flow = self.form(canvas, spots), self.flow(canvas, spots)
        return torch.cat([form[0], flow[0]]), torch.cat([form[1], flow[1]])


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
