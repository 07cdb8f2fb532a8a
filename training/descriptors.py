"""`python -m training.descriptors`: train the shipped descriptor network, and one without each fold. Needs torch."""

import os

import cv2
import numpy as np
import torch
from joblib import Parallel, delayed
from torch import Tensor

from paraph.model import SHIPPED
from paraph.strokes.learned import NETWORK

from .batches import FORGED, GENUINE, batch_of
from .canvases import SignerCanvases, canvases
from .corpora import CORPORA, FOLDS, network_without
from .export import exported
from .loss import signer_loss
from .network import Branch, Network
from .optimiser import Optimiser, quickest_precision
from .work import kept, ship

BRANCHES = {"form": slice(1, 2), "flow": slice(0, 4)}  # the canvas channels that each sees
STEPS, FOLD_STEPS = 7000, 2200
SIGNERS_PER_STEP = 2
RATE, BIAS_RATE = 0.01, 0.001


def trained(name: str, left_out: tuple[str, ...]) -> Branch:
    """A branch that has seen none of the corpora `left_out`; trained on the first call, and kept in the work folder."""
    torch.manual_seed(0)
    branch = Branch(BRANCHES[name])

    def train() -> dict[str, Tensor]:
        corpora = [canvases(corpus) for corpus in CORPORA if corpus not in left_out]
        _train(branch, corpora, steps=FOLD_STEPS if left_out else STEPS)
        return branch.state_dict()

    branch.load_state_dict(kept(f"{name}-without-{'-'.join(left_out)}", SHIPPED, train))
    return branch.eval()


def _train(branch: Branch, corpora: list[list[SignerCanvases]], *, steps: int) -> None:
    os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = os.environ["LRU_CACHE_CAPACITY"] = "20000"  # canvases vary in size
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    corpora = [[each for each in corpus if len(each[0]) >= GENUINE and len(each[1]) >= FORGED] for corpus in corpora]
    signers = [signer for corpus in corpora for signer in corpus]
    chances = np.array([len(corpus) ** -0.5 for corpus in corpora for _ in corpus])  # small corpora are seen more often
    rng = np.random.default_rng(0)
    optimiser = Optimiser(branch, steps=steps, rate=RATE, bias_rate=BIAS_RATE, clip=5)
    for step in range(steps):
        for index in rng.choice(len(signers), SIGNERS_PER_STEP, p=chances / chances.sum()):
            images, spots, points = map(torch.from_numpy, batch_of(signers[index], rng))
            with quickest_precision():
                descriptors, importance = branch(images.permute(0, 3, 1, 2), spots)
            signer_loss(descriptors, importance, points).backward()
        optimiser.step(step)


def network_file(left_out: tuple[str, ...]) -> bytes:
    return exported(
        Network(*(trained(name, left_out) for name in BRANCHES)),
        {"canvas": torch.zeros(1, 4, 96, 208), "spots": torch.zeros(1, 256, 2)},
        ["descriptors", "importance"],
        free=["canvas"],
    )


def main() -> None:
    parallel = Parallel(n_jobs=-1, verbose=10)
    parallel(delayed(_draw)(corpus) for corpus in CORPORA)
    parallel(delayed(trained)(name, left_out) for left_out in (*FOLDS, ()) for name in BRANCHES)
    model = SHIPPED.with_file(NETWORK, network_file(()))
    for fold in FOLDS:
        network_without(fold, model).write_bytes(network_file(fold))
    ship(model)


def _draw(corpus: str) -> None:
    canvases(corpus)


if __name__ == "__main__":
    main()
