"""`python -m training.descriptors`: train the shipped descriptor network, and one without each fold. Needs torch."""

import os
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from joblib import Parallel, delayed
from onnx import numpy_helper
from torch import Tensor

from paraph.strokes.learned import WEIGHTS

from .batches import FORGED, GENUINE, batch_of
from .canvases import SignerCanvases, canvases
from .corpora import CORPORA, FOLDS, WORK, network_without
from .loss import signer_loss
from .network import Branch, Network

BRANCHES = {"form": slice(1, 2), "flow": slice(0, 4)}  # the canvas channels that each sees
STEPS, FOLD_STEPS = 7000, 2200
SIGNERS_PER_STEP = 2
RATE, BIAS_RATE, DECAY = 0.01, 0.001, 0.05


def trained(name: str, left_out: tuple[str, ...]) -> Branch:
    """A branch that has seen none of the corpora `left_out`; trained on the first call, and kept in the work folder."""
    torch.manual_seed(0)
    branch, store = Branch(BRANCHES[name]), WORK / f"{name}-without-{'-'.join(left_out)}.pt"
    if not store.exists():
        corpora = [canvases(corpus) for corpus in CORPORA if corpus not in left_out]
        _train(branch, corpora, steps=FOLD_STEPS if left_out else STEPS)
        torch.save(branch.state_dict(), store)
    branch.load_state_dict(torch.load(store))
    return branch.eval()


def _train(branch: Branch, corpora: list[list[SignerCanvases]], *, steps: int) -> None:
    os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = os.environ["LRU_CACHE_CAPACITY"] = "20000"  # canvases vary in size
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    corpora = [[each for each in corpus if len(each[0]) >= GENUINE and len(each[1]) >= FORGED] for corpus in corpora]
    signers = [signer for corpus in corpora for signer in corpus]
    chances = np.array([len(corpus) ** -0.5 for corpus in corpora for _ in corpus])  # small corpora are seen more often
    rng = np.random.default_rng(0)
    momenta = {weights: torch.zeros_like(weights) for weights in branch.parameters() if weights.ndim > 1}
    adam = torch.optim.Adam([biases for biases in branch.parameters() if biases.ndim == 1])
    for step in range(steps):
        for index in rng.choice(len(signers), SIGNERS_PER_STEP, p=chances / chances.sum()):
            images, spots, points = map(torch.from_numpy, batch_of(signers[index], rng))
            with torch.autocast("cpu", torch.bfloat16):
                descriptors, importance = branch(images.permute(0, 3, 1, 2).bfloat16(), spots)
            signer_loss(descriptors, importance, points).backward()
        pace = min((step + 1) / 30, 1, (1 - step / steps) / 0.7)
        torch.nn.utils.clip_grad_norm_(branch.parameters(), 5)
        for weights, momentum in momenta.items():
            _muon_step(weights, momentum, RATE * pace)
        adam.param_groups[0]["lr"] = BIAS_RATE * pace
        adam.step()
        branch.zero_grad()


@torch.no_grad()
def _muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon (Jordan and others, 2024): momentum, orthogonalised. torch.optim.Muon takes no convolution kernels."""
    assert weights.grad is not None
    update = weights.grad.lerp(momentum.lerp_(weights.grad, 0.05), 0.95).reshape(len(weights), -1).bfloat16()
    update /= update.norm() + 1e-7
    for _ in range(5):
        gram = update @ update.T
        update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
    weights.mul_(1 - rate * DECAY).sub_(update.view(weights.shape), alpha=rate)


def export(left_out: tuple[str, ...], path: Path) -> None:
    torch.onnx.export(
        Network(*(trained(name, left_out) for name in BRANCHES)).eval(),
        (torch.zeros(1, 4, 96, 208), torch.zeros(1, 256, 2)),
        path,
        input_names=["canvas", "spots"],
        output_names=["descriptors", "importance"],
        dynamic_axes={"canvas": {2: "height", 3: "width"}},
        dynamo=False,
    )
    _halve(path)


def _halve(path: Path) -> None:
    """Store the weights in 16 bits, to keep the wheel small. They are widened again as the network is loaded."""
    model = onnx.load(path)
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) > 1:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)


def main() -> None:
    parallel = Parallel(n_jobs=-1, verbose=10)
    parallel(delayed(_draw)(corpus) for corpus in CORPORA)
    networks = {(): WEIGHTS} | {fold: network_without(fold) for fold in FOLDS}
    parallel(delayed(trained)(name, left_out) for left_out in reversed(networks) for name in BRANCHES)
    for left_out, path in networks.items():
        export(left_out, path)


def _draw(corpus: str) -> None:
    canvases(corpus)


if __name__ == "__main__":
    main()
