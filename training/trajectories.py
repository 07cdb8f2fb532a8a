"""`python -m training.trajectories`: the pen trajectories drawn as ink, in the layout of the other corpora."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.ndimage import convolve1d

from paraph.samples.ink import BLACK, Pen, Stroke, dabs, fit, render
from paraph.samples.paper import blank_paper

from .corpora import DRAWN, folder_of

SVC_GENUINE = 20  # a signer's first files in SVC2004's second task; the other twenty are imitations
WIDTH, HEIGHT, MARGIN = 560, 340, 20  # pixels
TABLET_STEP = {"susig-visual": 50, "susig-blind": 5}  # of the coordinates; the other tablets' are too fine to see


class Trajectory(NamedTuple):
    signer: str
    kind: str  # "genuine" or "forged"
    number: int
    strokes: list[Stroke]  # as they lie in the picture


def trajectories(corpus: str) -> Iterator[Trajectory]:
    for signer, kind, number, table in _second_task() if corpus == "svc2004" else _tables(corpus):
        pressure = 0.5 * table[:, 2] / np.median(table[:, 2])  # how hard a person presses overall is no evidence
        parts = np.split(np.column_stack([table[:, :2], pressure]), np.flatnonzero(table[:, 3]))
        step = TABLET_STEP.get(corpus, 0)
        strokes = [Stroke(*np.vstack([_smoothed(part[:, :2], step).T, part[:, 2]])) for part in parts if len(part)]
        yield Trajectory(signer, kind, number, fit(strokes, (MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)))


def _tables(corpus: str) -> Iterator[tuple[str, str, int, np.ndarray]]:
    """With the columns x, y (up), pressure, and 1 where a stroke starts."""
    for key, table in np.load(folder_of("trajectories") / f"{corpus}.npz").items():
        signer, kind, number = key.split("/")
        yield signer, kind, int(number), table[:, [0, 1, 3, 4]] * (1, -1, 1, 1)


def _second_task() -> Iterator[tuple[str, str, int, np.ndarray]]:
    with zipfile.ZipFile(folder_of("svc2004-task2.zip")) as archive:
        for member in archive.namelist():
            if found := re.search(r"U(\d+)S(\d+)\.TXT", member):
                x, y, _, button, _, _, pressure = np.loadtxt(archive.open(member), skiprows=1).T
                kind = "genuine" if int(found[2]) <= SVC_GENUINE else "forged"
                yield found[1], kind, int(found[2]), np.column_stack([x, y, pressure, button == 0])


def _smoothed(points: np.ndarray, step: float) -> np.ndarray:
    """Without the tablet's steps, which only slow writing shows. No point moves further than rounding moved it."""
    smooth = points
    for _ in range(20 if step else 0):
        smooth = convolve1d(smooth, [0.25, 0.5, 0.25], axis=0, mode="nearest")
        smooth = smooth.clip(points - 0.6 * step, points + 0.6 * step)
    return smooth


def picture_of(trajectory: Trajectory, *, pen: float | None = None) -> bytes:
    """A grey JPEG. The pen is 3 to 5 pixels wide, unless `pen` says."""
    signer, _, number, strokes = trajectory
    rng = np.random.default_rng([int(signer), number])
    usual = rng.uniform(3, 5)
    pixels = render(strokes, Pen(BLACK.absorption, pen or usual), blank_paper(WIDTH, HEIGHT, rng), rng)
    file = io.BytesIO()
    Image.fromarray(pixels).convert("L").save(file, "JPEG", quality=92)
    return file.getvalue()


def true_path(strokes: list[Stroke]) -> list[np.ndarray]:
    """The curves along which the ink is laid, each (count, 2): x and y in the picture's pixels."""
    return [dabs(stroke)[:2].T for stroke in strokes]


def draw(corpus: str) -> None:
    for each in trajectories(corpus):
        folder = folder_of(corpus) / each.signer / each.kind
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{each.number:02}.jpg").write_bytes(picture_of(each))


def main() -> None:
    for corpus in DRAWN:
        draw(corpus)


if __name__ == "__main__":
    main()
