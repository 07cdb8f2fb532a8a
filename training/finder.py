"""Fit the network that tells handwriting from other marks: python -m training.finder FONT_FOLDER. Needs torch."""

import argparse
import time
from collections import deque
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from paraph.model import FOLDER

from .finder_pictures import HEIGHT, WIDTH, Example, example
from .finder_stock import Stock, stock
from .work import WORK

CHANNELS = (16, 32, 48, 48, 48)  # at strides 2 to 32; judgement: about 4,000 multiplications a pixel
BATCH = 6  # pictures
# Most pictures are easy, so some of each batch come again from the hardest of late, mirrored.
REPLAYED, REMEMBERED = 2, 200  # pictures; judgement
RATE, DECAY = 0.004, 0.04  # judgement


class Finder(nn.Module):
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


def fit(network: Finder, material: Stock, *, steps: int, rate: float) -> None:
    rng = np.random.default_rng(steps)
    kernels = [weights for weights in network.parameters() if weights.ndim > 1]
    # Muon takes matrices only; these share their memory with the kernels.
    matrices = [kernel.detach().permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in kernels]
    optimisers = [
        torch.optim.Muon(matrices, lr=rate, weight_decay=DECAY),
        torch.optim.Adam([weights for weights in network.parameters() if weights.ndim == 1], rate / 4),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 30, 1, (1 - step / steps) / 0.7))
        for each in optimisers
    ]
    losses: list[float] = []
    recent: deque[tuple[float, Example]] = deque(maxlen=REMEMBERED)
    for step in range(1, steps + 1):
        hard = _hard(recent, rng)
        fresh = [example(material, rng) for _ in range(BATCH - len(hard))]
        planes, truth = (
            torch.from_numpy(np.stack(part)).transpose(2, 2 + (step % 3 == 0))  # a third of the pages lie sideways
            for part in zip(*fresh, *hard, strict=True)
        )
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(planes.to(torch.bfloat16, memory_format=torch.channels_last))
        errors = functional.binary_cross_entropy_with_logits(
            logits.float().contiguous(), truth[:, :2], reduction="none"
        )
        each = ((errors[:, 0] + 0.3 * errors[:, 1]) * truth[:, 2]).mean(dim=(1, 2))
        recent.extend(zip(each.tolist(), fresh, strict=False))
        network.zero_grad()
        each.mean().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(each[: len(fresh)].mean().item())
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(losses[-500:]):.4f}, {time.process_time():.0f} s", flush=True)


def _hard(recent: deque[tuple[float, Example]], rng: np.random.Generator) -> list[Example]:
    if len(recent) < REMEMBERED:
        return []
    odds = np.array([loss for loss, _ in recent]) ** 1.5
    chosen = [recent[index][1] for index in rng.choice(len(recent), REPLAYED, p=odds / odds.sum())]
    axis = int(rng.integers(1, 3))
    return [(np.flip(planes, axis), np.flip(truth, axis)) for planes, truth in chosen]


def export(network: Finder) -> None:
    free = {2: "height", 3: "width"}
    torch.onnx.export(
        nn.Sequential(network.to(memory_format=torch.contiguous_format), nn.Sigmoid()).eval(),
        (torch.zeros(1, 5, HEIGHT, WIDTH),),
        FOLDER / "marks.onnx",
        input_names=["planes"],
        output_names=["chances"],
        dynamic_axes={"planes": free, "chances": free},
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder of font files")
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument(
        "--resume", action="store_true", help="start from the last fit in the work folder, at half the rate"
    )
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    network, kept = Finder().to(memory_format=torch.channels_last), WORK / "finder.pt"
    if options.resume:
        network.load_state_dict(torch.load(kept))
    fit(network, stock(sorted(options.fonts.iterdir())), steps=options.steps, rate=RATE / (1 + options.resume))
    torch.save(network.state_dict(), kept)
    export(network)


if __name__ == "__main__":
    main()
