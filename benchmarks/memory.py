"""`python -m benchmarks.memory`: the peak memory of `paraph verify` on the worst files within the limits."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from paraph.samples.writers import random_writer
from training.scenes.documents import PROSE, prose

from .checks import print_table

LARGEST, UNREDUCED = (12_600, 9_500), (8_300, 6_200)  # pixels: just within the limit, and the most that is kept whole
METRE = 2835  # points


def noise(path: Path) -> None:
    Image.fromarray(np.random.default_rng(0).integers(2, size=LARGEST[::-1], dtype=bool)).save(path, "PNG")


def coloured_noise(path: Path) -> None:
    pixels = np.random.default_rng(0).integers(256, size=(*UNREDUCED[::-1], 3), dtype=np.uint8)
    Image.fromarray(pixels).save(path, "JPEG", quality=60)


def dense_text(path: Path) -> None:
    Image.fromarray(np.tile(prose(0)[450:1900, 240:2240], (7, 7, 1))[: LARGEST[1], : LARGEST[0]]).save(path, "JPEG")


def huge_signature(path: Path) -> None:
    signature = Image.fromarray(random_writer(1).genuine(9)).resize(LARGEST, Image.Resampling.BILINEAR)
    signature.convert("RGBA").save(path, "PNG", compress_level=1)


def crowded_page(path: Path) -> None:
    signature = random_writer(1).genuine(9)
    copies = np.floor_divide(UNREDUCED[::-1], signature.shape[:2])
    Image.fromarray(np.tile(signature, (*copies, 1))).save(path, "JPEG")


def wide_pdf(path: Path) -> None:
    canvas = Canvas(str(path), (10 * METRE, METRE))
    for y in range(0, METRE, 40):
        canvas.drawString(0, y, PROSE * 20)
    canvas.save()


FILES: dict[str, Callable[[Path], None]] = {
    "Noise, 120 megapixels": noise,
    "Coloured noise, 51 megapixels": coloured_noise,
    "Dense text, 120 megapixels": dense_text,
    "One signature with alpha, 120 megapixels": huge_signature,
    "A page full of signatures, 51 megapixels": crowded_page,
    "A PDF page ten metres wide": wide_pdf,
}


def main() -> None:
    rows = []
    with TemporaryDirectory() as folder:
        file, references = Path(folder, "file"), [Path(folder, f"{number}.png") for number in range(5)]
        for number, path in enumerate(references):
            Image.fromarray(random_writer(1).genuine(number)).save(path)
        for name, write in FILES.items():
            with ProcessPoolExecutor(1) as apart:  # a child's peak starts from its parent's
                apart.submit(write, file).result()
            command = [Path(sys.executable).with_name("paraph"), "verify", file, "--references", *references]
            _, status, usage = os.wait4(subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL).pid, 0)
            outcome = {0: "checked", 2: "refused"}[os.waitstatus_to_exitcode(status)]
            rows.append([name, outcome, usage.ru_maxrss * 1024 // 10**6, f"{usage.ru_utime + usage.ru_stime:.1f}"])
    print_table(["Questioned file", "Outcome", "Peak MB", "Processor seconds"], rows)


if __name__ == "__main__":
    main()
