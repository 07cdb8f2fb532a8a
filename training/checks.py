"""Checks with known answers, made by the chain itself, for every fit that needs them."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from joblib import Parallel, delayed

from paraph import InputError, Result, enroll
from paraph.evaluation.corpus import SignerFiles
from paraph.model import Model
from paraph.preprocessing.document import Document, read_document
from paraph.preprocessing.signature import clean

from .corpora import fitting_signers
from .degrade import degraded

POOL, SITTING = 10, 5  # of a signer's signatures: those that references are drawn from, and the first, written together

T = TypeVar("T")
Spoil = Callable[[Path, Document, np.random.Generator], Document]  # may raise InputError


@dataclass(frozen=True)
class Plan:
    """Spoiling is blind to the label, so that no fit can take a poor picture for a forgery.

    In a condition that begins with "questioned" that signature is spoiled, and with "all" the references too. In "one
    sitting" the references are the first files, which are often from one pen and understate how much a signer varies.
    """

    draws: Mapping[str, int]  # by condition, for each count of references
    counts: Sequence[int]
    genuine: int  # signatures of a signer, at most
    forged: int
    spoil: Spoil


@dataclass(frozen=True, eq=False)
class Known:
    condition: str
    draw: int  # tells the signer's sets of references apart
    file: str  # within the signer's folder
    genuine: bool
    result: Result


def known_checks(corpus: str, signer: SignerFiles, plan: Plan, model: Model) -> Iterator[Known]:
    """Those that the chain judged."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(zlib.crc32(f"{corpus}/{signer.name}".encode()))
    first, later = signer.genuine[:SITTING], signer.genuine[SITTING:]
    own = [*first, *(later[i] for i in rng.permutation(len(later))[: plan.genuine - SITTING])]
    forged = [signer.forged[i] for i in rng.permutation(len(signer.forged))[: plan.forged]]
    tidy, spoiled = {}, {}
    for path in (*own, *forged):
        with suppress(InputError):
            tidy[path] = spoiled[path] = read_document(path, name=path.name)
            if any(condition.startswith(("all", "questioned")) for condition in plan.draws):
                spoiled[path] = plan.spoil(path, tidy[path], rng)
    pool = [own[i] for i in rng.permutation(len(own))[: max(POOL, *plan.counts)]]
    draws = [(condition, count) for condition, times in plan.draws.items() for count in [*plan.counts] * times]
    for number, (condition, count) in enumerate(draws):
        source = [path for path in (first if condition == "one sitting" else pool) if path in tidy]
        drawn = [source[i] for i in rng.permutation(len(source))[:count]]
        references = spoiled if condition.startswith("all") else tidy
        questioned = spoiled if condition.startswith(("all", "questioned")) else tidy
        with suppress(InputError):
            enrolled = enroll([references[path] for path in drawn], same_person=True, model=model)
            for path in (path for path in questioned if path not in drawn and len(drawn) == count):
                if (result := enrolled.verify(questioned[path])).status == "judged":
                    yield Known(condition, number, "/".join(path.parts[-2:]), path in own, result)


def for_forged_signers(work: Callable[[str, SignerFiles], T], corpora: Sequence[str], most: int) -> list[T]:
    """On all cores, for the first fitting signers of each corpus who have forgeries."""
    return Parallel(n_jobs=-1)(
        delayed(work)(corpus, signer)
        for corpus in corpora
        for signer in [signer for signer in fitting_signers(corpus) if signer.forged][:most]
    )


def poorer(path: Path, document: Document, rng: np.random.Generator) -> Document:
    """As if from another pen and scanner."""
    return Document.marked(clean(degraded(document.signatures[0], rng, other_kind=rng.random() < 0.4)))
