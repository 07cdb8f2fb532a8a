"""`python -m training.finder detector|marks FONT_FOLDER`: train one of the finder's networks, and ship it."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from paraph.model import SHIPPED

from ..export import exported
from ..work import ship
from . import detector, marks
from .stock import stock


def load(network: nn.Module, file: bytes) -> None:
    """Give it the weights of its own exported file."""
    stored = {each.name.removesuffix(".half"): each for each in onnx.load_from_string(file).graph.initializer}
    weights = {name: torch.tensor(numpy_helper.to_array(each)) for name, each in stored.items()}
    network.load_state_dict(weights)


def file_of(network: nn.Module, planes: int) -> bytes:
    example = {"planes": torch.zeros(1, planes, 160, 256)}
    return exported(network.to(memory_format=torch.contiguous_format), example, ["logits"], free=["planes", "logits"])


def main() -> None:
    networks: dict[str, tuple[Callable[[], nn.Module], Callable[..., None], int]] = {
        "detector": (detector.Detector, detector.fit, 2),
        "marks": (marks.Marker, marks.fit, 5),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=networks)
    parser.add_argument("fonts", type=Path, help="a folder of font files")
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights, at half the rate")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # they slow a processor down
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    (make, fit, planes), name = networks[options.network], f"{options.network}.onnx"
    network = make()
    if options.resume:
        load(network, SHIPPED.file(name))
    material = stock(sorted(options.fonts.iterdir()))
    fit(network.to(memory_format=torch.channels_last), material, steps=options.steps, pace=0.5 if options.resume else 1)
    ship(SHIPPED.with_file(name, file_of(network, planes)))


if __name__ == "__main__":
    main()
