"""`python -m benchmarks.peer`: DINOv2-small with nearest references, on Paraph's own draws. Needs transformers."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from transformers import AutoModel

from paraph.evaluation.metrics import equal_error_rate
from paraph.evaluation.protocol import draws_for
from paraph.preprocessing.signature import clean
from paraph.reading.picture import read_picture
from training.corpora import held_out_signers

from .checks import REPEATS, SCANNED, held_out_checks, print_table, skilled_error, with_references

MODEL = "facebook/dinov2-small"
SIZE = (308, 154)
MEAN, SPREAD = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)  # ImageNet's, as it was trained
REFERENCES, NEAREST = 5, 2


@cache
def model() -> torch.nn.Module:
    return AutoModel.from_pretrained(MODEL).eval()


@torch.inference_mode()
def embedding(image: Image.Image) -> np.ndarray:
    pixels = (np.asarray(image.convert("RGB").resize(SIZE), np.float32) / 255 - MEAN) / SPREAD
    vector = model()(pixel_values=torch.from_numpy(pixels).permute(2, 0, 1)[None]).pooler_output[0].numpy()
    return vector / np.linalg.norm(vector)


@cache
def ink_embedding(path: Path) -> np.ndarray:
    """Of the cropped ink on white, so that the peer cannot read the paper either."""
    ink = clean(read_picture(path, name="")).ink
    return embedding(Image.fromarray((255 - 200 * ink).clip(0, 255).astype(np.uint8)))


def distance(questioned: Path, references: Sequence[Path]) -> float:
    """The log of the mean cosine distance to the nearest references."""
    distances = sorted(1 - ink_embedding(questioned) @ ink_embedding(each) for each in references if each != questioned)
    return float(np.log(np.mean(distances[:NEAREST]) + 1e-6))


def peer_error(corpus: str) -> float:
    scores: dict[str, list[float]] = {"genuine": [], "skilled": []}
    signers = held_out_signers(corpus)
    for signer in signers:
        for draw in draws_for(signer, signers, counts=[REFERENCES], repeats=REPEATS):
            # It gets Paraph's correction for the references' own spread too.
            level = np.mean([distance(path, draw.references) for path in draw.references])
            for kind, found in scores.items():
                found += [0.6 * float(level) - distance(path, draw.references) for path in draw.questioned[kind]]
    return equal_error_rate(scores["genuine"], scores["skilled"])


def main() -> None:
    peer = [peer_error(corpus) for corpus in SCANNED]
    own = [skilled_error(with_references(held_out_checks()[corpus], REFERENCES)) for corpus in SCANNED]
    print_table(
        ["", *SCANNED, "Mean"], [[name, *rates, np.mean(rates)] for name, rates in (("Paraph", own), (MODEL, peer))]
    )


if __name__ == "__main__":
    main()
