"""The network that tells handwriting from other marks, and its training. Needs torch."""

import time
from itertools import pairwise

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ..optimiser import Optimiser, quickest_precision
from .mark_pictures import example
from .replay import Replay
from .stock import Stock

CHANNELS = (16, 32, 48, 48, 48)  # at strides 2 to 32; judgement: about 4,000 multiplications a pixel
BATCH = 6  # pictures
REPLAYED = 2  # of them
RATE = 0.004  # judgement


class Marker(nn.Module):
    """A U-Net (Ronneberger and others, 2015) that adds its skip connections and never works at full resolution."""

    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(CHANNELS))
        self.down = nn.ModuleList([nn.Conv2d(5, CHANNELS[0], 4, 2, 1), *(nn.Conv2d(a, b, 3, 2, 1) for a, b in steps)])
        self.before = nn.ModuleList(nn.Conv2d(width, width, 3, 1, 1) for width in CHANNELS)
        self.up = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in steps)
        self.after = nn.ModuleList(nn.Conv2d(a, a, 3, 1, 1) for a, _ in steps)
        self.head = nn.Conv2d(CHANNELS[0], 2 * 4, 1)
        for layer in self.down:
            nn.init.kaiming_normal_(layer.weight)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        skips = []
        for down, before in zip(self.down, self.before, strict=True):
            x = down(x).relu_()
            x = (x + before(x)).relu_()
            skips.append(x)
        for up, after, skip in reversed(list(zip(self.up, self.after, skips, strict=False))):
            x = (skip + functional.interpolate(up(x), scale_factor=2.0)).relu_()
            x = (x + after(x)).relu_()
        return functional.pixel_shuffle(self.head(x), 2)


def fit(network: Marker, material: Stock, *, steps: int, pace: float) -> None:
    rng = np.random.default_rng(steps)
    optimiser = Optimiser(network, steps=steps, rate=pace * RATE, bias_rate=pace * RATE / 4, clip=0.5)
    losses: list[float] = []
    replay = Replay(rng)
    for step in range(1, steps + 1):
        axis = int(rng.integers(1, 3))
        hard = [(np.flip(planes, axis), np.flip(truth, axis)) for planes, truth in replay.hard(REPLAYED)]
        fresh = [example(material, rng) for _ in range(BATCH - len(hard))]
        planes, truth = (
            torch.from_numpy(np.stack(part)).transpose(2, 2 + (step % 5 == 0))  # a fifth of the pages lie sideways
            for part in zip(*fresh, *hard, strict=True)
        )
        with quickest_precision():
            logits = network(planes.contiguous(memory_format=torch.channels_last))
        errors = functional.binary_cross_entropy_with_logits(
            logits.float().contiguous(), truth[:, :2], reduction="none"
        )
        each = ((errors[:, 0] + 0.3 * errors[:, 1]) * truth[:, 2]).mean(dim=(1, 2))
        replay.remember(each.tolist(), fresh)
        each.mean().backward()
        optimiser.step(step - 1)
        losses.append(each[: len(fresh)].mean().item())
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(losses[-500:]):.4f}, {time.process_time():.0f} s", flush=True)
