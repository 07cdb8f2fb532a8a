"""`python -m benchmarks.giveaways`: the error when genuine and forged files swap what must never be evidence."""

import io
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from training.corpora import held_out_signers

from .checks import SCANNED, checks_of, held_out_checks, print_table, skilled_error, with_references

SAMPLE = 60  # files from which a kind's look is estimated
MARGIN = 0.3  # of its size, added round a forged picture; the genuine ones are cropped tightly instead


@dataclass(frozen=True)
class Look:
    paper: float  # grey level
    contrast: float  # of the darkest ink, as a share of the paper's level


def look_of(grey: np.ndarray) -> Look:
    paper = float(np.median(grey))
    return Look(paper, 1 - float(np.percentile(grey, 0.3)) / paper)


def usual_look(paths: list[Path]) -> Look:
    looks = [look_of(_grey(path)) for path in paths[:: max(len(paths) // SAMPLE, 1)]]
    return Look(float(np.median([each.paper for each in looks])), float(np.median([each.contrast for each in looks])))


def swapped(path: Path, role: str, *, genuine: Look, forged: Look) -> bytes:
    """The file with the other kind's paper and ink, and with a margin and a format that now give its kind away."""
    own, other = (forged, genuine) if role == "skilled" else (genuine, forged)
    grey = _grey(path)
    darkness = 1 - grey / own.paper
    grey = (other.paper * (1 - darkness * other.contrast / own.contrast)).clip(0, 255).round().astype(np.uint8)
    file = io.BytesIO()
    if role == "skilled":
        margins = [(round(MARGIN * side),) * 2 for side in grey.shape]
        Image.fromarray(np.pad(grey, margins, constant_values=np.median(grey))).save(file, "TIFF")
    else:
        rows, columns = np.nonzero(darkness > 0.3 * look_of(_grey(path)).contrast)
        Image.fromarray(grey[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]).save(
            file, "JPEG", quality=90
        )
    return file.getvalue()


def _grey(path: Path) -> np.ndarray:
    return np.asarray(Image.open(path).convert("L"), float)


def main() -> None:
    before, after = [], []
    for corpus in SCANNED:
        signers = held_out_signers(corpus)
        genuine = usual_look([path for signer in signers for path in signer.genuine])
        forged = usual_look([path for signer in signers for path in signer.forged])
        before.append(skilled_error(with_references(held_out_checks()[corpus], 5)))
        after.append(skilled_error(checks_of(corpus, [5], alter=partial(swapped, genuine=genuine, forged=forged))))
    print_table(["Files", *SCANNED], [["As they are", *before], ["Swapped", *after]])


if __name__ == "__main__":
    main()
