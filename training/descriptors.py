"""`python -m training.descriptors`: train the descriptor network, and write descriptors.onnx. Needs torch."""

import os
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
import torch
from joblib import Parallel, delayed
from torch import Tensor

from paraph.model import SHIPPED
from paraph.strokes.learned import NETWORK

from .batches import FORGED, GENUINE, Batch, batch_of
from .canvases import SignerCanvases, canvases, divided
from .corpora import CORPORA, SCANNED
from .export import exported
from .loss import signer_loss
from .network import Network
from .optimiser import Optimiser, quickest_precision
from .work import ship

SOURCES = (*CORPORA, "media")
STEPS, SIGNERS_PER_STEP = 19000, 2
RATE, BIAS_RATE = 0.005, 0.001
FEWEST = 4  # genuine signatures of a signer


def trained(corpora: Mapping[str, Sequence[SignerCanvases]], *, steps: int, seed: int = 0) -> Network:
    os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = os.environ["LRU_CACHE_CAPACITY"] = "8000"  # canvases vary in size
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    network, rng = Network(), np.random.default_rng(seed)
    usable = [
        (signer, _chance(corpus, len(signers)))
        for corpus, signers in corpora.items()
        for signer in signers
        if len(signer.genuine) >= FEWEST and len(signer.forged) >= FORGED
    ]
    chances = np.array([chance for _, chance in usable])
    optimiser, losses = Optimiser(network, steps=steps, rate=RATE, bias_rate=BIAS_RATE, clip=5), []
    for step in range(steps):
        for index in rng.choice(len(usable), SIGNERS_PER_STEP, p=chances / chances.sum()):
            signer = usable[index][0]
            loss = signer_loss(*described(network, batch_of(signer, rng)), min(len(signer.genuine), GENUINE))
            loss.backward()
            losses.append(loss.item())
        optimiser.step(step)
        if (step + 1) % 1000 == 0:
            print(f"step {step + 1}: loss {np.mean(losses[-1000 * SIGNERS_PER_STEP :]):.3f}", flush=True)
    return network.eval()


def described(network: Network, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """The descriptors, their importance and their points."""
    images, spots, points = map(torch.from_numpy, batch)
    with quickest_precision():
        return *network(images.permute(0, 3, 1, 2), spots), points


def _chance(corpus: str, signers: int) -> float:
    """A small corpus's signers are seen more often. Drawn ink counts half, and names that nobody imitated less."""
    return signers**-0.5 * (1 if corpus in SCANNED else 0.25 if corpus == "media" else 0.5)


def network_file(network: Network) -> bytes:
    inputs = {"canvas": torch.zeros(1, 4, 96, 208), "spots": torch.zeros(1, 256, 2)}
    return exported(network, inputs, ["descriptors", "importance"], free=["canvas"])


def draw_canvases() -> None:
    """On all cores, into the work folder."""
    Parallel(n_jobs=-1)(delayed(lambda corpus: len(canvases(corpus)))(corpus) for corpus in SOURCES)


def main() -> None:
    draw_canvases()
    network = trained({corpus: divided(corpus)[0] for corpus in SOURCES}, steps=STEPS)
    ship(SHIPPED.with_file(NETWORK, network_file(network)))


if __name__ == "__main__":
    main()
