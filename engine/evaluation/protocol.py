"""Which signatures are checked against which, and the outcome of every check."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from ..acquisition.picture import Source
from ..chain import enroll
from ..classification.decision import Verdict
from ..errors import InputError
from ..preprocessing.document import Document, Input, read_document
from .corpus import SignerFiles

OTHERS = 10  # other signers' signatures that each signer is checked against

Alter = Callable[[Path, str], Source]  # a file and its role ("reference" or a Check's kind) to what is checked instead


@dataclass(frozen=True)
class Draw:
    """One choice of references for a signer, and what is checked against them, by kind."""

    references: tuple[Path, ...]
    questioned: dict[str, tuple[Path, ...]]


@dataclass(frozen=True)
class Check:
    signer: str
    references: int
    kind: str  # "genuine", "skilled" or "other"
    file: Path
    score: float = 0.0  # the defaults are those of a refused case, which is counted and never dropped
    log10_lr: float = 0.0
    verdict: Verdict = "inconclusive"


def draws_for(signer: SignerFiles, corpus: Sequence[SignerFiles], *, counts: Sequence[int], repeats: int) -> list[Draw]:
    """`repeats` draws for each count of references.

    Seeded by the signer's name, so that every method, and every part of a corpus, gets the same references.
    """
    rng = np.random.default_rng(zlib.crc32(signer.name.encode()))
    orders = [tuple(signer.genuine[i] for i in rng.permutation(len(signer.genuine))) for _ in range(repeats)]
    strangers = [other.genuine for other in corpus if other is not signer and other.genuine]
    others = [strangers[i] for i in np.resize(rng.permutation(len(strangers)), OTHERS if strangers else 0)]
    other = tuple(dict.fromkeys(files[rng.integers(len(files))] for files in others))
    return [
        Draw(order[:count], {"genuine": order[count:], "skilled": signer.forged, "other": other})
        for count in counts
        for order in orders
    ]


def run_checks(
    corpus: Sequence[SignerFiles], *, counts: Sequence[int], method: str, repeats: int = 1, alter: Alter | None = None
) -> Iterator[list[Check]]:
    """The checks of each signer in turn, computed on all cores."""
    return Parallel(n_jobs=-1, return_as="generator")(
        delayed(signer_checks)(signer.name, draws_for(signer, corpus, counts=counts, repeats=repeats), method, alter)
        for signer in corpus
    )


def signer_checks(name: str, draws: Sequence[Draw], method: str, alter: Alter | None) -> list[Check]:
    """Every check of one signer's draws, through the whole chain."""
    cv2.setNumThreads(1)  # each core has a process of its own
    read: dict[tuple[Path, str], Document] = {}

    def document(path: Path, role: str) -> Input:
        """Read once for all draws. A refused file is passed on as it is, so that the chain deals with it."""
        key = (path, role if alter else "")
        if key not in read:
            source = alter(path, role) if alter else path
            try:
                read[key] = read_document(source, name=path.name)
            except InputError:
                return source
        return read[key]

    checks = []
    for draw in draws:
        signer = None
        with suppress(InputError):
            signer = enroll([document(path, "reference") for path in draw.references], method=method)
        for kind, paths in draw.questioned.items():
            for path in paths:
                check = Check(name, len(draw.references), kind, path)
                with suppress(InputError):
                    if result := signer and signer.verify(document(path, kind)):
                        check = replace(check, score=result.score, log10_lr=result.log10_lr, verdict=result.verdict)
                checks.append(check)
    return checks
