"""`python -m benchmarks.speed`: the library, the command and the page beside DINOv2-small, all on one core. Linux."""

import io
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np
import pypdfium2
import torch
from PIL import Image
from threadpoolctl import threadpool_limits

import paraph
from paraph.classification.methods import METHODS
from paraph.finding.search import search
from paraph.model import SHIPPED
from paraph.preprocessing.steps import STEPS
from paraph.reading.picture import read_picture
from paraph.samples import Sample
from training import documents
from training.corpora import held_out_signers

from .checks import SCANNED, print_table
from .peer import SIZE, embedding, model
from .serving import Server, served
from .serving_visitor import visit
from .speed_inputs import KINDS, real, synthetic

RUNS, PATIENCE = 3, 2.0  # the fastest of so many runs counts; none is begun after so many seconds
COLUMNS = ["Pillow", "Peer", "Library", "Peer, one", "One more", "PDF", "`paraph verify`", "Page"]
IMPORTS = "import scipy.ndimage, scipy.stats, skimage.morphology"


def milliseconds(work: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < RUNS and sum(times) < PATIENCE:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def decoded(files: Sequence[bytes]) -> Iterator[Image.Image]:
    for file in files:
        if file.startswith(b"%PDF"):
            yield from (page.render(scale=150 / 72).to_pil() for page in pypdfium2.PdfDocument(file))
        else:
            (image := Image.open(io.BytesIO(file))).load()
            yield image


def command(files: Sequence[bytes]) -> float:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(files))]
        for path, file in zip(paths, files, strict=True):
            path.write_bytes(file)
        words = [Path(sys.executable).with_name("paraph"), "verify", paths[0], "--references", *paths[1:]]
        return milliseconds(lambda: subprocess.run(list(map(str, words)), check=True, capture_output=True))


def on_page(server: Server, files: Sequence[bytes]) -> None:
    """From opening the page to the verdict, uploads included."""
    questioned, *references = (Sample(f"{number}.png", file) for number, file in enumerate(files))
    with visit(server.host) as visitor:
        visitor.drop(references=references, questioned=[questioned])
        assert "likelihood ratio" in "".join(visitor.page) or "Choose" in "".join(visitor.page)


def timings(server: Server, files: Sequence[bytes]) -> list[float]:
    """COLUMNS, for a questioned file and its references."""
    questioned, *references = files
    signer = paraph.enroll(references)
    return [
        milliseconds(lambda: [image.size for image in decoded(files)]),
        milliseconds(lambda: list(map(embedding, decoded(files)))),
        milliseconds(lambda: paraph.enroll(references).verify(questioned)),
        milliseconds(lambda: list(map(embedding, decoded([questioned])))),
        milliseconds(lambda: signer.verify(questioned)),
        milliseconds(signer.verify(questioned).to_pdf),
        command(files),
        milliseconds(lambda: on_page(server, files)),
    ]


def modules(files: Sequence[bytes]) -> None:
    def check(**choice: Any) -> int:
        return round(milliseconds(lambda: paraph.enroll(files[1:], **choice).verify(files[0])))

    for title, times in (
        ("Method", {name: check(method=name) for name in METHODS}),
        ("Step", {name: check(steps=name) for name in STEPS}),
    ):
        print_table([title, *times], [["Library", *times.values()]])


def finding() -> None:
    """The finder alone on decoded held-out pictures, beside the peer's time for one image."""
    kinds = {
        "Signed letter": [each.path for each in documents.letters("held out") if each.signatures][::4],
        "Cheque": [each.path for each in documents.cheques("held out")][::3],
        "Corpus crop": [signer.genuine[0] for corpus in SCANNED for signer in held_out_signers(corpus)[:5]],
    }
    times = {"Peer": milliseconds(lambda: embedding(Image.new("RGB", SIZE)))}
    for kind, paths in kinds.items():
        pictures = (read_picture(path, name="").pixels for path in paths)
        times[kind] = float(np.median([milliseconds(partial(search, each, SHIPPED)) for each in pictures]))
    print_table(list(times), [list(map(round, times.values()))])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, nargs="+", default=[1, 5, 50], help="of references")
    counts = parser.parse_args().counts
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # the command and the server inherit it
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    threadpool_limits(1)
    model()
    with served() as server:
        rows: list[list[Any]] = [["Corpus crops", 5, *np.mean([timings(server, files) for files in real(5)], axis=0)]]
        for kind in KINDS:
            files = synthetic(kind, max(counts))
            rows += [[kind, count, *timings(server, files[: count + 1])] for count in counts]
    print_table(["Files", "References", *COLUMNS], [[*row[:2], *map(round, row[2:])] for row in rows])
    finding()
    modules(synthetic("Small crops", 5))
    print(f"{IMPORTS}: {milliseconds(lambda: subprocess.run([sys.executable, '-c', IMPORTS], check=True)):.0f} ms")


if __name__ == "__main__":
    main()
