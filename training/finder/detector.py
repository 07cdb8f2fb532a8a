"""The network that finds signatures and other handwriting, and its training. Needs torch."""

import time
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from paraph.finding.detection import CELL

from ..optimiser import Optimiser, quickest_precision
from .replay import Replay
from .stock import Stock
from .tiles import tile

CHANNELS = (24, 48, 80, 112)  # at strides 4 to 32; judgement: an A4 page in half of the peer's time
DILATIONS = ((1,), (1,), (1, 1), (1, 2, 1, 3, 1))  # of the residual layers at each stride
PYRAMID = 48  # channels
SURVEYS, GLANCES, REPLAYED = 8, 10, 2  # tiles of each kind in a step, and those of the surveys that come again
SURVEY_SHAPE, GLANCE_SHAPES = (
    (320, 320),
    ((128, 224), (160, 192), (96, 288), (128, 224), (160, 160), (64, 288), (224, 128)),
)
RATE = 0.01


class Detector(nn.Module):
    """Each cell gives two logits and its distances to the sides of its box, as in FCOS (Tian and others, 2019)."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(nn.Conv2d(a, b, 3, 2, 1) for a, b in pairwise((8, *CHANNELS)))
        self.within = nn.ModuleList(
            nn.ModuleList(nn.Conv2d(width, width, 3, 1, gap, gap) for gap in gaps)
            for width, gaps in zip(CHANNELS, DILATIONS, strict=True)
        )
        self.across = nn.ModuleList(nn.Conv2d(width, PYRAMID, 1) for width in CHANNELS[1:])
        self.up = nn.ModuleList(nn.Conv2d(PYRAMID, PYRAMID, 3, 1, 1) for _ in CHANNELS[1:-1])
        self.head = nn.Conv2d(PYRAMID, 6, 3, 1, 1)
        for layer in self.down:
            nn.init.kaiming_normal_(layer.weight)
        self.head.bias = nn.Parameter(torch.tensor([-4, -4, 1.5, 1, 1.5, 1]))

    def forward(self, x: Tensor) -> Tensor:
        x, skips = functional.pixel_unshuffle(x, 2), []
        for down, within in zip(self.down, self.within, strict=True):
            x = down(x).relu_()
            for layer in within.children():
                x = (x + layer(x)).relu_()
            skips.append(x)
        x = self.across[-1](x)
        for across, up, skip in reversed(list(zip(self.across, self.up, skips[1:], strict=False))):
            x = (across(skip) + functional.interpolate(x, scale_factor=2.0)).relu_()
            x = (x + up(x)).relu_()
        return self.head(x)


def fit(network: Detector, material: Stock, *, steps: int, pace: float) -> None:
    rng, losses = np.random.default_rng(steps), []
    optimiser = Optimiser(network, steps=steps, rate=pace * RATE, bias_rate=pace * RATE / 5, clip=5)
    replay = Replay(rng)
    for step in range(steps):
        for count, shape in ((SURVEYS, SURVEY_SHAPE), (GLANCES, GLANCE_SHAPES[step % len(GLANCE_SHAPES)])):
            glance = shape != SURVEY_SHAPE
            hard = [] if glance else replay.hard(REPLAYED)
            fresh = [tile(material, shape, rng, glance=glance) for _ in range(count - len(hard))]
            planes, truth = (torch.from_numpy(np.stack(part)) for part in zip(*fresh, *hard, strict=True))
            with quickest_precision():
                output = network(planes.contiguous(memory_format=torch.channels_last))
            focal, overlap = _losses(output.float(), truth)
            parts = torch.cat([focal.sum(dim=0), overlap[None]]) / (5 * (SURVEYS + GLANCES))
            parts.sum().backward()
            losses.append(parts.detach().numpy())
            replay.remember([] if glance else (focal[:, 0] + 1e-6).tolist(), fresh)
        optimiser.step(step)
        if step % 250 == 249:
            print(f"step {step + 1}: losses {2 * np.mean(losses[-500:], 0)}, {time.process_time():.0f} s", flush=True)


def _losses(output: Tensor, truth: Tensor) -> tuple[Tensor, Tensor]:
    """A focal loss for each tile and logit (Lin and others, 2017), and the log of the boxes' overlap."""
    logits, wanted, weights = output[:, :2], truth[:, :2], truth[:, 2:4]
    errors = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    focal = (errors * (logits.sigmoid() - wanted).abs() * weights).sum(dim=(2, 3))
    asked = truth[:, 8] > 0
    found = CELL * output[:, 2:].permute(0, 2, 3, 1)[asked].clamp(max=6).exp()
    sides = truth[:, 4:8].permute(0, 2, 3, 1)[asked]

    def area(sides: Tensor) -> Tensor:
        return (sides[:, 0] + sides[:, 2]) * (sides[:, 1] + sides[:, 3])

    shared = area(torch.minimum(found, sides))
    overlap = -torch.log(shared / (area(found) + area(sides) - shared)) @ truth[:, 8][asked]
    return focal * torch.tensor([1, 0.6]), overlap
