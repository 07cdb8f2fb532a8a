"""`python -m benchmarks.skeletons`: skeletons against the pen's true path, and strokes against its true lifts."""

import io
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.morphology import medial_axis, skeletonize, thin

from paraph.preprocessing.ink import darkness, ink_mask
from paraph.preprocessing.scanning_circle import circle_skeleton, control_points
from paraph.preprocessing.skeletons import drawn, pratt_score
from paraph.preprocessing.thinning import AROUND, crest_skeleton
from paraph.samples.ink import Stroke
from training.corpora import HELD_OUT
from training.svc2004 import GENUINE, picture_of, trajectories, true_path

from .checks import print_table

PEN, OTHER_PENS = 4, (2, 6, 8)  # pixels
FEWER = 5  # signatures of each signer that the other pens draw

Trajectory = tuple[int, int, list[Stroke]]


METHODS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "`thinning`": crest_skeleton,
    "`scanning-circle`": circle_skeleton,
    "Scanning circle, constant radius": partial(circle_skeleton, adaptive=False),
    "Zhang and Suen (no step)": lambda _, mask: skeletonize(mask),
    "Lee": lambda _, mask: skeletonize(mask, method="lee"),
    "Guo and Hall": lambda _, mask: thin(mask),
    "Medial axis": lambda _, mask: medial_axis(mask, rng=0),
}


def ink_of(trajectory: Trajectory, pen: float) -> tuple[np.ndarray, np.ndarray]:
    """The ink and its mask as cleaning finds them, but in the picture's own frame, where the true path is known."""
    dark = darkness(np.asarray(Image.open(io.BytesIO(picture_of(*trajectory, pen=pen)))), window=8 * pen)
    return dark, ink_mask(dark, pen=pen)


def keeps_connectivity(skeleton: np.ndarray, mask: np.ndarray) -> bool:
    """Whether every piece of ink holds exactly one piece of skeleton."""
    (pieces, count), (parts, _) = ndimage.label(mask, AROUND), ndimage.label(skeleton, AROUND)
    pairs = np.unique([pieces[skeleton & mask], parts[skeleton & mask]], axis=1)
    return pairs[0].tolist() == list(range(1, count + 1))


def measured(signatures: list[Trajectory], pen: float) -> dict[str, np.ndarray]:
    """For each method, the means of: Pratt score, connectivity kept, pixels over true pixels, CPU seconds."""
    rows = defaultdict(list)
    for trajectory in signatures:
        ink, mask = ink_of(trajectory, pen)
        true = drawn(true_path(trajectory[2]), mask.shape)
        for name, method in METHODS.items():
            start = time.process_time()
            skeleton = method(ink, mask)
            seconds = time.process_time() - start
            kept = keeps_connectivity(skeleton, mask)
            rows[name].append((pratt_score(skeleton, true), kept, skeleton.sum() / true.sum(), seconds))
    return {name: np.mean(values, axis=0) for name, values in rows.items()}


def stroke_counts(signatures: list[Trajectory]) -> list[list[str]]:
    """For each signer and then for all: true, found, and found with a constant radius, as mean ± deviation."""
    counts = defaultdict(list)
    for trajectory in signatures:
        ink, mask = ink_of(trajectory, PEN)
        found = [len(control_points(ink, mask, adaptive=adaptive)) for adaptive in (True, False)]
        counts[trajectory[0]].append((len(trajectory[2]), *found))
    rows = {str(key): np.array([np.mean(each, axis=0), np.std(each, axis=0, ddof=1)]) for key, each in counts.items()}
    rows["Mean"] = np.mean(list(rows.values()), axis=0)
    return [[name, *(f"{mean:.1f} ± {deviation:.1f}" for mean, deviation in row.T)] for name, row in rows.items()]


def main() -> None:
    signatures = [each for each in trajectories() if str(each[0]) in HELD_OUT["svc2004"] and each[1] <= GENUINE]
    signatures.sort(key=lambda each: each[:2])
    print_table(
        ["Skeleton", "Pratt score", "Keeps connectivity", "Extracted / reference pixels", "CPU time"],
        [
            [name, f"{pratt:.3f}", f"{kept:.0%}", f"{ratio:.3f}", f"{1000 * seconds:.0f} ms"]
            for name, (pratt, kept, ratio, seconds) in measured(signatures, PEN).items()
        ],
    )
    others = [measured([each for each in signatures if each[1] <= FEWER], pen) for pen in OTHER_PENS]
    print_table(
        ["Skeleton", *(f"{pen} pixels" for pen in OTHER_PENS)],
        [[name, *(f"{each[name][0]:.3f}" for each in others)] for name in METHODS],
    )
    print_table(["Signer", "True strokes", "Found", "Found, constant radius"], stroke_counts(signatures))


if __name__ == "__main__":
    main()
