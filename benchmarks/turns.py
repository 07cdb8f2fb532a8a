"""`python -m benchmarks.turns`: how far the score moves when the questioned picture is turned a little."""

from contextlib import suppress

import cv2
import numpy as np
from joblib import Parallel, delayed
from PIL import Image

import paraph
from paraph.evaluation.corpus import SignerFiles
from paraph.reading.picture import read_picture
from training.corpora import SCANNED, held_out_signers, spread

from .checks import print_table

DEGREES = (-15, -7, 2, 7, 15)
SIGNERS, QUESTIONED = 3, 3  # of each corpus; and for each, genuine signatures and as many forgeries


def scores(signer: SignerFiles) -> list[list[float]]:
    """For each signature that is always judged: as it is, and then turned by each of DEGREES."""
    cv2.setNumThreads(1)
    enrolled, rows = paraph.enroll(signer.genuine[:5]), []
    for path in (*spread(signer.genuine[5:], QUESTIONED), *spread(signer.forged, QUESTIONED)):
        pixels = read_picture(path, name="").pixels
        image, paper = Image.fromarray(pixels), tuple(np.median(pixels, axis=(0, 1)).astype(int))
        with suppress(paraph.InputError):
            turned = (
                image.rotate(each, Image.Resampling.BICUBIC, expand=True, fillcolor=paper) for each in (0, *DEGREES)
            )
            results = list(map(enrolled.verify, turned))
            rows += [[each.score for each in results]] * all(each.status == "judged" for each in results)
    return rows


def main() -> None:
    signers = [each for corpus in SCANNED for each in [s for s in held_out_signers(corpus) if s.forged][:SIGNERS]]
    found = np.array([row for rows in Parallel(n_jobs=-1)(map(delayed(scores), signers)) for row in rows])
    moves = np.abs(found[:, 1:] - found[:, :1])
    rows = [
        [name, *(f"{each:.2f}" for each in np.percentile(moves, rank, axis=0))]
        for name, rank in (("Median", 50), ("Nine in ten", 90))
    ]
    print_table([f"Turn, on {len(found)} signatures", *(f"{each}°" for each in DEGREES)], rows)


if __name__ == "__main__":
    main()
