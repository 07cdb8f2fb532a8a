"""`python -m training.svc2004`: SVC2004's tablet trajectories drawn as ink, in the layout of the other corpora."""

import os
import re
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

from paraph.samples.ink import BLACK, Pen, Stroke, fit, render
from paraph.samples.paper import blank_paper

from .corpora import folder_of

GENUINE = 20  # a signer's first files; the other twenty are imitations
WIDTH, HEIGHT, MARGIN = 560, 340, 20  # pixels


def strokes_of(table: np.ndarray) -> list[Stroke]:
    """Columns: x, y, time, button (0 starts a stroke), azimuth, altitude, pressure."""
    pressure = 0.5 * table[:, 6] / np.median(table[:, 6])  # how hard a person presses overall is no evidence
    parts = np.split(np.column_stack([table[:, :2], pressure]), np.flatnonzero(table[:, 3] == 0))
    return [Stroke(*part.T) for part in parts if len(part)]


def main() -> None:
    with zipfile.ZipFile(Path(os.environ["PARAPH_CORPORA"]) / "svc2004-task2.zip") as archive:
        for member in archive.namelist():
            if found := re.search(r"U(\d+)S(\d+)\.TXT", member):
                signer, number = map(int, found.groups())
                rng = np.random.default_rng([signer, number])
                strokes = strokes_of(np.loadtxt(archive.open(member), skiprows=1))
                placed = fit(strokes, (MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN))
                pixels = render(placed, Pen(BLACK.absorption, rng.uniform(3, 5)), blank_paper(WIDTH, HEIGHT, rng), rng)
                folder = folder_of("svc2004") / str(signer) / ("genuine" if number <= GENUINE else "forged")
                folder.mkdir(parents=True, exist_ok=True)
                Image.fromarray(pixels).convert("L").save(folder / f"{number:02}.jpg", quality=92)


if __name__ == "__main__":
    main()
