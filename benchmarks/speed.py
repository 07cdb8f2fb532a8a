"""`python -m benchmarks.speed`: a whole check beside DINOv2-small's embedding of the same files, on one core."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import torch
from PIL import Image
from threadpoolctl import threadpool_limits

import paraph
from training.corpora import held_out_signers

from .checks import SCANNED, print_table
from .peer import embedding
from .scenes import SCENES

RUNS = 3


def seconds(work: Callable[[], object]) -> float:
    """The fastest of a few runs."""
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def timings(files: Sequence[Path]) -> list[float]:
    """Of six files: the peer, a check, one more signature, the PDF, and the command from a cold start."""
    *references, questioned = files
    signer = paraph.enroll(references)
    result = signer.verify(questioned)
    command: list[str | Path] = [
        Path(sys.executable).with_name("paraph"),
        "verify",
        questioned,
        "--references",
        *references,
    ]
    return [
        seconds(lambda: [embedding(Image.open(path)) for path in files]),
        seconds(lambda: paraph.enroll(references).verify(questioned)),
        seconds(lambda: signer.verify(questioned)),
        seconds(result.to_pdf),
        seconds(lambda: subprocess.run(command, check=True, capture_output=True)),
    ]


def in_scene(kind: str, files: Sequence[Path], folder: Path) -> list[Path]:
    for path in files:
        scene = SCENES[kind](np.asarray(Image.open(path).convert("RGB")), np.random.default_rng(0))
        (folder / path.name).write_bytes(scene.data)
    return [folder / path.name for path in files]


def main() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    threadpool_limits(1)
    crops = [held_out_signers(corpus)[0].genuine[:6] for corpus in SCANNED]
    rows = {"Corpus crops": np.mean([timings(files) for files in crops], axis=0).tolist()}
    with TemporaryDirectory() as folder:
        for title, kind in (("600 dpi crops", "600dpi"), ("Photos of a sheet", "far")):
            rows[title] = timings(in_scene(kind, crops[0], Path(folder)))
    print_table(
        ["Milliseconds", "Peer, 6 images", "Enrol 5, verify 1", "One more", "PDF", "`paraph verify`"],
        [[title, *(round(1000 * each) for each in times)] for title, times in rows.items()],
    )


if __name__ == "__main__":
    main()
