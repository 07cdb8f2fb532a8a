"""`python -m training.svc2004`: SVC2004's tablet trajectories drawn as ink, in the layout of the other corpora."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from paraph.samples.ink import BLACK, Pen, Stroke, dabs, fit, render
from paraph.samples.paper import blank_paper

from .corpora import folder_of

GENUINE = 20  # a signer's first files; the other twenty are imitations
WIDTH, HEIGHT, MARGIN = 560, 340, 20  # pixels


def strokes_of(table: np.ndarray) -> list[Stroke]:
    """Columns: x, y, time, button (0 starts a stroke), azimuth, altitude, pressure."""
    pressure = 0.5 * table[:, 6] / np.median(table[:, 6])  # how hard a person presses overall is no evidence
    parts = np.split(np.column_stack([table[:, :2], pressure]), np.flatnonzero(table[:, 3] == 0))
    return [Stroke(*part.T) for part in parts if len(part)]


def trajectories() -> Iterator[tuple[int, int, list[Stroke]]]:
    """Each signature's signer, its number, and its strokes as they lie in the picture."""
    with zipfile.ZipFile(Path(os.environ["PARAPH_CORPORA"]) / "svc2004-task2.zip") as archive:
        for member in archive.namelist():
            if found := re.search(r"U(\d+)S(\d+)\.TXT", member):
                signer, number = map(int, found.groups())
                strokes = strokes_of(np.loadtxt(archive.open(member), skiprows=1))
                yield signer, number, fit(strokes, (MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN))


def picture_of(signer: int, number: int, strokes: list[Stroke], *, pen: float | None = None) -> bytes:
    """A grey JPEG. The pen is 3 to 5 pixels wide, unless `pen` says."""
    rng = np.random.default_rng([signer, number])
    usual = rng.uniform(3, 5)
    pixels = render(strokes, Pen(BLACK.absorption, pen or usual), blank_paper(WIDTH, HEIGHT, rng), rng)
    file = io.BytesIO()
    Image.fromarray(pixels).convert("L").save(file, "JPEG", quality=92)
    return file.getvalue()


def true_path(strokes: list[Stroke]) -> list[np.ndarray]:
    """The curves along which the ink is laid, each (count, 2): x and y in the picture's pixels."""
    return [dabs(stroke)[:2].T for stroke in strokes]


def main() -> None:
    for signer, number, strokes in trajectories():
        folder = folder_of("svc2004") / str(signer) / ("genuine" if number <= GENUINE else "forged")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number:02}.jpg").write_bytes(picture_of(signer, number, strokes))


if __name__ == "__main__":
    main()
