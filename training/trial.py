"""`python -m training.trial`: train candidates briefly, and print their errors on what they have not seen. Needs torch.

Change a script here, run this before and after, and keep the change only if the corpora that were left out gain more
than the seeds differ. The scores are those of the loss, without the finder or the fusion.
"""

import argparse
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from joblib import Parallel, delayed

from paraph.evaluation.metrics import equal_error_rate

from .batches import pictures_of, viewed
from .canvases import SignerCanvases, divided
from .corpora import SCANNED, UNSEEN
from .descriptors import SOURCES, described, draw_canvases, trained
from .loss import CORRECTION, Matches
from .network import Network

POOL, GENUINE, FORGED = 6, 12, 10  # signatures of a signer; the references are all but one of the pool


def scores(network: Network, signer: SignerCanvases, degraded: float) -> Iterator[tuple[float, bool]]:
    """Each with whether it is of a genuine signature."""
    rng = np.random.default_rng(int(signer.name))
    genuine, forged = (
        [each[i] for i in rng.permutation(len(each))[:most]]
        for each, most in ((signer.genuine, GENUINE), (signer.forged, FORGED))
    )
    chosen, pool = pictures_of([*genuine, *forged], degraded, rng), range(min(POOL, len(genuine)))
    matches = Matches(*described(network, viewed(chosen, [np.eye(2)] * len(chosen), rng)), len(pool))
    for references in ([j for j in pool if j != i] for i in pool):
        level = matches.to_sets(references, [[j for j in references if j != i] for i in references]).mean()
        questioned = [i for i in range(len(chosen)) if i not in references]
        found = CORRECTION * level - matches.to_sets(questioned, [references] * len(questioned))
        yield from zip(found.tolist(), (i < len(genuine) for i in questioned), strict=True)


@torch.no_grad()
def error(network: Network, signers: Sequence[SignerCanvases], degraded: float) -> float:
    values, genuine = np.array([pair for signer in signers for pair in scores(network, signer, degraded)]).T
    return equal_error_rate(values[genuine > 0], values[genuine == 0])


def errors(without: Sequence[str], steps: int, seed: int) -> dict[str, tuple[float, float]]:
    """By corpus: the equal error rate on the pictures as they are, and on degraded ones."""
    parts = {corpus: divided(corpus) for corpus in SOURCES}
    network = trained(
        {corpus: own for corpus, (own, _) in parts.items() if corpus not in without}, steps=steps, seed=seed
    )
    unseen = {f"{corpus}, left out": [*parts[corpus][0], *parts[corpus][1]] for corpus in (*without, *UNSEEN)}
    unseen |= {corpus: parts[corpus][1] for corpus in (*SCANNED, "media") if corpus not in (*without, *UNSEEN)}
    return {name: (error(network, signers, 0), error(network, signers, 1)) for name, signers in unseen.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="*", default=["dutch"], choices=SOURCES)
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=2)
    options = parser.parse_args()
    draw_canvases()
    jobs = (delayed(errors)(options.without, options.steps, seed) for seed in range(options.seeds))
    runs = Parallel(n_jobs=-1)(jobs)
    print("Equal error rates in percent, as the mean ± half the range over the seeds")
    for name in runs[0]:
        rates = 100 * np.array([run[name] for run in runs]).T
        plain, degraded = (f"{each.mean():4.1f} ± {np.ptp(each) / 2:.1f}" for each in rates)
        print(f"{name:18} {plain}   degraded {degraded}")


if __name__ == "__main__":
    main()
