"""`python -m benchmarks.conditions [KIND...]`: what each kind of photo, print and pad does to the verdicts."""

import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

import paraph
from paraph.evaluation.corpus import SignerFiles
from paraph.evaluation.protocol import Check, draws_for
from training.corpora import held_out_signers
from training.scenes import SCENES, Scene

from .checks import SCANNED, print_table, skilled_error, values_of
from .finding import FOUND, overlap

SIGNERS, QUESTIONED = 3, 5  # of each corpus; and for each, genuine signatures and as many forgeries
# The references are clean scans, except in these, which give the references' scene and the questioned one's.
MIXED = {"600dpi against 150dpi": ("600dpi", "150dpi"), "150dpi against 600dpi": ("150dpi", "600dpi")}
MIXED["ruled against line"] = ("ruled", "line")
# Elsewhere the signature is alone, and its box is the whole picture.
SEARCHED = ("table", "far", "ruled", "squared", "line", "box", "stamp", "cheque", "form", "form-photo", "pdf")
KINDS = {kind: ("clean", kind) for kind in ("clean", *SCENES) if "dpi" not in kind} | MIXED


def signer_checks(signer: SignerFiles, scenes: tuple[str, str]) -> list[tuple[Check, bool]]:
    """Each check, and whether it was about the right place."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(zlib.crc32(signer.genuine[0].read_bytes()))
    [draw] = draws_for(signer, [], counts=[5], repeats=1)
    enrolled = paraph.enroll([_scene(path, scenes[0], rng).data for path in draw.references])
    checks = []
    for kind in ("genuine", "skilled"):
        paths = draw.questioned[kind]
        for path in paths[:: max(len(paths) // QUESTIONED, 1)][:QUESTIONED]:
            scene, check, placed = (
                _scene(path, scenes[1], rng),
                Check(signer.name, 5, kind, path, status="refused"),
                False,
            )
            with suppress(paraph.InputError):
                result = enrolled.verify(scene.data)
                check = check.judged(result)
                placed = result.questioned.page == scene.page and overlap(result.questioned.box, scene.box) >= FOUND
            checks.append((check, placed))
    return checks


def _scene(path: Path, kind: str, rng: np.random.Generator) -> Scene:
    pixels = np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB))
    return (
        Scene(path.read_bytes(), (0, 0, pixels.shape[1], pixels.shape[0]))
        if kind == "clean"
        else SCENES[kind](pixels, rng)
    )


def figures(checks: Sequence[Check], clean: Sequence[Check]) -> list[float]:
    flipped = [{a.verdict, b.verdict} == {"match", "no_match"} for a, b in zip(checks, clean, strict=True)]
    genuine, forged = (values_of(checks, kind, "verdict") for kind in ("genuine", "skilled"))
    shares = (flipped, forged == "match", genuine == "no_match", np.append(genuine, forged) == "inconclusive")
    return [skilled_error(checks), *(float(np.mean(share)) for share in shares)]


def main() -> None:
    signers = [each for corpus in SCANNED for each in [s for s in held_out_signers(corpus) if s.forged][:SIGNERS]]
    rows: list[list[object]] = []
    for kind in dict.fromkeys(["clean", *(sys.argv[1:] or KINDS)]):
        found = Parallel(n_jobs=-1)(delayed(signer_checks)(signer, KINDS[kind]) for signer in signers)
        checks, placed = zip(*(pair for pairs in found for pair in pairs), strict=True)
        if kind == "clean":
            clean = checks
        rows.append([kind, *figures(checks, clean), float(np.mean(placed)) if kind in SEARCHED else ""])
        print(f"{len(checks)} checks:", *rows[-1], file=sys.stderr)
    print_table(
        ["Kind", "EER", "Flipped", "Forgeries `match`", "Genuine `no_match`", "`inconclusive`", "Right place"], rows
    )


if __name__ == "__main__":
    main()
