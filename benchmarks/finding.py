"""`python -m benchmarks.finding [tidy scenes loose grids refusals] [--count N]`: crops and simulated scenes."""

import argparse
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from paraph import InputError, enroll
from paraph.chain import Signer
from paraph.evaluation.corpus import SignerFiles
from paraph.finding.boxes import Box
from paraph.finding.regions import Region, find_signatures
from paraph.preprocessing.signature import Signature, clean, resample
from paraph.reading.picture import Picture, Source
from training.corpora import held_out_signers
from training.documents import name_writers
from training.scenes import SCENES
from training.scenes.documents import cheques, grid_photo, loose_sheet
from training.scenes.scene import ink_and_box
from training.scenes.unsigned import UNSIGNED

from .checks import SCANNED

FOUND, WHOLE = 0.5, 0.75  # overlaps with the true box, once that has the finder's margin


def loose(count: int) -> None:
    """Eight signatures on a page without a grid."""
    made = (
        loose_sheet([_read(path) for path in signer.genuine[:8]], np.random.default_rng(seed))
        for seed, signer in enumerate(_signers(count))
    )
    tally("loose sheets", [([each.box for each in regions_in(page)], boxes) for page, boxes in made])


def grids(count: int) -> None:
    made = (
        grid_photo([_read(path) for path in signer.genuine[:12]], np.random.default_rng(seed))
        for seed, signer in enumerate(_signers(count // 2))
    )
    print("photographed grids of 48, signatures found:", sorted(len(regions_in(page)) for page in made))


def tidy(count: int) -> None:
    crops = {
        corpus: [path for each in held_out_signers(corpus) for path in each.genuine + each.forged] for corpus in SCANNED
    }
    crops["media"] = [path for writer in name_writers("held out") for path in sorted(writer.iterdir())]
    for corpus, files in crops.items():
        for scale in (1, 2):
            outcomes, times = [], []
            for index in np.random.default_rng(scale).permutation(len(files))[: 3 * count]:
                pixels = resample(_read(files[index]), scale)
                started = time.process_time()
                regions = regions_in(pixels)
                times.append(time.process_time() - started)
                kept = len(regions) == 1 and abs(_path(regions[0].pixels, regions[0].box[2]) / _path(pixels) - 1) < 0.05
                outcomes.append((kept, len(regions) > 1, not regions))
            kept, split, refused = np.sum(outcomes, axis=0)
            print(
                f"tidy {corpus} ×{scale}: {kept} of {len(times)} whole, {split} split, {refused} refused; "
                f"median {1000 * np.median(times):.1f} ms, mean {1000 * np.mean(times):.1f} ms"
            )


def scenes(count: int) -> None:
    """The score is that of a genuine signature against five references; its loss includes the scene's own harm."""
    cases = [(enroll(signer.genuine[:5]), _read(signer.genuine[5])) for signer in _signers(count)]
    before = [signer.verify(pixels).score for signer, pixels in cases]
    print(f"scenes: {len(cases)} each; median score of the clean pictures {np.median(before):.2f}")
    for kind, make in SCENES.items():
        rows = []
        for seed, ((signer, pixels), score) in enumerate(zip(cases, before, strict=True)):
            scene = make(pixels, np.random.default_rng(seed))
            started = time.process_time()
            regions = regions_in(scene.data)
            spent = time.process_time() - started
            fit, after = _outcome(signer, [region for region in regions if region.page == scene.page], scene.box)
            rows.append((fit, len(regions), score - after, spent))
        fit, number, loss, times = np.transpose(rows)
        print(
            f"{kind:13} found {np.sum(fit >= FOUND):3} whole {np.sum(fit >= WHOLE):3} regions {number.mean():.2f} "
            f"median loss {np.median(loss):5.2f} mean loss {loss.mean():5.2f} {1000 * np.median(times):4.0f} ms"
        )


def refusals(count: int) -> None:
    """A picture counts as refused if it gets no verdict."""
    signer = enroll(_signers(1)[0].genuine[:5])

    def is_refused(pixels: np.ndarray) -> bool:
        with suppress(InputError):
            return signer.verify(pixels).status != "judged"
        return True

    pictures = [_read(signer.genuine[0]) for signer in _signers(count)]
    for kind, make in UNSIGNED.items():
        refused = sum(is_refused(make(each, np.random.default_rng(seed))) for seed, each in enumerate(pictures))
        print(f"{kind}: {refused} of {len(pictures)} refused")
    print(f"blank cheques: {sum(is_refused(blank) for blank, _ in cheques())} of {len(cheques())} refused")


def regions_in(source: Source) -> list[Region]:
    try:
        return find_signatures(source)
    except InputError:
        return []


def overlap(found: Box, true: Box) -> float:
    """Intersection over union. Paper within 5% of the signature's length round the true box costs nothing."""

    def shared(margin: float) -> float:
        near = np.maximum(found[:2], np.subtract(true[:2], margin))
        far = np.minimum(np.add(found[:2], found[2:]), np.add(true[:2], true[2:]) + margin)
        return float((far - near).clip(0).prod())

    return shared(0) / (true[2] * true[3] + found[2] * found[3] - shared(0.05 * max(true[2:])))


def _outcome(signer: Signer, regions: list[Region], true: Box) -> tuple[float, float]:
    """For the region nearest the true box: how well the ink that is left in it fits that box, and its score."""
    if not regions:
        return 0, 0
    region = max(regions, key=lambda region: overlap(region.box, true))
    try:
        score = signer.verify(region).score
    except InputError:
        return 0, 0
    x, y, width, height = (
        round(side * region.box[2] / region.pixels.shape[1]) for side in ink_and_box(region.pixels)[1]
    )
    return overlap((region.box[0] + x, region.box[1] + y, width, height), true), score


def tally(title: str, pages: Sequence[tuple[Sequence[Box], Sequence[Box]]]) -> None:
    """Each page has the boxes that were found, and the true ones."""
    found = sum(any(overlap(each, box) >= FOUND for each in finds) for finds, boxes in pages for box in boxes)
    false = sum(all(overlap(each, box) < FOUND for box in boxes) for finds, boxes in pages for each in finds)
    print(f"{title}: {found} of {sum(len(boxes) for _, boxes in pages)} found on {len(pages)} pages, {false} false")


def _signers(count: int) -> list[SignerFiles]:
    signers = [signer for corpus in SCANNED for signer in held_out_signers(corpus)]
    return [signers[index] for index in np.random.default_rng(0).permutation(len(signers))[:count]]


def _path(pixels: np.ndarray, width: int | None = None) -> float:
    """The length of the strokes that preprocessing finds, as if the picture were `width` pixels wide."""
    signature = _cleaned(pixels)
    return np.count_nonzero(signature.skeleton) * signature.resolution * (width or pixels.shape[1]) / pixels.shape[1]


def _cleaned(pixels: np.ndarray) -> Signature:
    return clean(Picture("signature", pixels, ""))


def _read(path: Path) -> np.ndarray:
    return np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB))


def main() -> None:
    parts = {part.__name__: part for part in (tidy, scenes, loose, grids, refusals)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--count", type=int, default=24, help="signers in each kind of scene")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name in options.parts:
        parts[name](options.count)


if __name__ == "__main__":
    main()
