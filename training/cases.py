"""Checks with known answers, reduced to what the fusion reads, each by a network that has not seen its corpus."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from paraph.errors import InputError
from paraph.evaluation.corpus import SignerFiles
from paraph.preprocessing.signature import Signature, clean, turned
from paraph.reading.picture import read_picture
from paraph.strokes.circumstances import CIRCUMSTANCES, circumstances
from paraph.strokes.comparison import Comparison, compare
from paraph.strokes.description import describe_strokes
from paraph.strokes.orientation import reference_turns, resemblance, turn_towards
from paraph.strokes.rose import rose_of
from paraph.strokes.style import FIGURES, figures, style_of

from .degrade import degraded
from .overprint import overprinted

COUNTS = (1, 2, 3, 4, 5, 7, 10)  # of references
POOL, GENUINE, FORGED = 10, 18, 12  # signatures of a signer: to draw references from, in all, and imitations
# How many draws of references each count gets. Files are numbered as they were written, so the first ones are often
# from one sitting and one pen, and understate how much the signer varies.
DRAWS = {"clean": 3, "one sitting": 1, "questioned degraded": 1, "all degraded": 1}
SITTING = 5
# On print, which is slow to search, there are fewer signatures.
PRINTED_DRAWS, PRINTED_GENUINE, PRINTED_FORGED = {"questioned printed": 2, "all printed": 1}, 12, 7

CASE = np.dtype(
    [
        ("corpus", "U8"),
        ("signer", "U3"),
        ("condition", "U19"),
        ("file", "U16"),
        ("references", "i1"),
        ("genuine", "?"),
        ("figures", "f4", len(FIGURES)),
        ("level", "f4", len(FIGURES)),
        ("circumstances", "f4", len(CIRCUMSTANCES)),
    ]
)


def signer_cases(corpus: str, signer: SignerFiles, weights: Path, *, printed: bool = False) -> np.ndarray:
    """An array of CASE. Degrading is blind to the label, so the fusion cannot take a poor picture for a forgery.

    With `printed`, the worse copy of each signature is cut out of print.
    """
    draws, own, forged = (PRINTED_DRAWS, PRINTED_GENUINE, PRINTED_FORGED) if printed else (DRAWS, GENUINE, FORGED)
    cv2.setNumThreads(1)
    rng = np.random.default_rng(zlib.crc32(f"{corpus}/{signer.name}".encode()))
    kept = [*signer.genuine[:SITTING], *rng.permutation(np.array(signer.genuine[SITTING:]))[: own - SITTING]]
    order = rng.permutation(len(kept))
    genuine, sitting = [kept[i] for i in order], np.argsort(order)[:SITTING]
    files = genuine + [signer.forged[i] for i in rng.permutation(len(signer.forged))[:forged]]
    pool = min(POOL, len(genuine))
    signatures = [clean(read_picture(path, name="")) for path in files]
    worse = [
        (overprinted(path, rng) or signature) if printed else poorer(signature, rng)
        for path, signature in zip(files, signatures, strict=True)
    ]
    signatures = lined_up(signatures + worse, pool)
    strokes = [describe_strokes(signature, weights=weights) for signature in signatures]

    @cache
    def pair(i: int, j: int) -> Comparison:
        return compare(strokes[i], strokes[j]) if i > j else pair(j, i).swapped()

    def cases(condition: str, drawn: Sequence[int]) -> Iterator[tuple]:
        chosen = [i + len(files) * condition.startswith("all") for i in drawn]
        pairs = {(a, b): pair(i, j) for a, i in enumerate(chosen) for b, j in enumerate(chosen) if a != b}
        style = style_of([strokes[i] for i in chosen], pairs)
        level = np.zeros(len(FIGURES)) if style.level is None else style.level
        for index, path in enumerate(files):
            if index not in drawn:
                i = index + len(files) * condition.startswith(("all", "questioned"))
                found = figures(strokes[i], [pair(i, j) for j in chosen], style.stability)
                about = (corpus, signer.name, condition, "/".join(path.parts[-2:]), len(drawn), index < len(genuine))
                yield *about, found, level, circumstances(style, strokes[i])

    found: list[tuple] = []
    for condition, times in draws.items():
        source = sitting if condition == "one sitting" else np.arange(pool)
        for count in COUNTS * times:
            if count <= len(source):
                found += cases(condition, rng.permutation(source)[:count].tolist())
    return np.array(found, CASE)


def poorer(signature: Signature, rng: np.random.Generator) -> Signature:
    try:
        return clean(degraded(signature, rng, other_kind=rng.random() < 0.4))
    except InputError:
        return signature


def lined_up(signatures: list[Signature], pool: int) -> list[Signature]:
    """Turned once towards the whole pool, where the chain turns them towards each draw from it."""
    roses = [rose_of(signature) for signature in signatures]
    resemblances = resemblance(roses, roses[:pool])
    turns = reference_turns(resemblances[:pool])
    return list(map(turned, signatures, turns + [turn_towards(each, turns) for each in resemblances[pool:]]))
