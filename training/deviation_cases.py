"""Checks with known answers, reduced to the deviations of their feature tables. No strokes are compared."""

import pickle
import zlib
from dataclasses import dataclass

import cv2
import numpy as np
from joblib import Parallel, delayed

from paraph.classification.deviations import Deviations, deviations_of
from paraph.classification.properties import property_tests
from paraph.evaluation.corpus import SignerFiles
from paraph.features.extract import extract_features
from paraph.matching.common import common_features, match_questioned
from paraph.preprocessing.signature import clean
from paraph.reading.picture import read_picture

from .cases import POOL, lined_up, poorer
from .corpora import CORPORA, WORK, fitting_signers

COUNTS = (2, 3, 4, 5, 7, 10, 16)  # of references
SIGNERS = 20  # of one corpus; the fit has few numbers, and measuring the features is its cost
GENUINE, FORGED = 20, 10  # signatures of a signer
QUESTIONED = 7  # of each label, in each draw
ONE_SITTING = 0.25  # share of the draws that take the first files, which understate how much a signer varies
DEGRADED = 0.25  # share of the files, of either label, that are questioned as if from another pen and scanner
STORE = WORK / "deviation-cases.pickle"


@dataclass(frozen=True)
class Case:
    corpus: str
    signer: str
    file: str
    references: int
    genuine: bool
    kinds: list[Deviations]


def all_cases() -> list[Case]:
    """Computed on the first call, and read from the work folder after that."""
    if not STORE.exists():
        jobs = [
            delayed(signer_cases)(corpus, signer)
            for corpus in CORPORA
            for signer in [signer for signer in fitting_signers(corpus) if signer.forged][:SIGNERS]
        ]
        STORE.write_bytes(pickle.dumps([case for cases in Parallel(n_jobs=-1)(jobs) for case in cases]))
    return pickle.loads(STORE.read_bytes())


def signer_cases(corpus: str, signer: SignerFiles) -> list[Case]:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(zlib.crc32(f"{corpus}/{signer.name}".encode()))
    genuine = len(signer.genuine[:GENUINE])
    files = [*signer.genuine[:GENUINE], *(signer.forged[i] for i in rng.permutation(len(signer.forged))[:FORGED])]
    signatures = [clean(read_picture(path, name="")) for path in files]
    poor = np.flatnonzero(rng.random(len(files)) < DEGRADED)
    signatures += [poorer(signatures[i], rng) for i in poor]
    features = list(map(extract_features, lined_up(signatures, min(POOL, genuine))))
    as_questioned = dict(enumerate(features)) | dict(zip(poor, features[len(files) :], strict=True))
    cases = []
    for count in (count for count in COUNTS if count < genuine):
        drawn = np.arange(count) if rng.random() < ONE_SITTING else rng.permutation(genuine)[:count]
        common = common_features([features[i] for i in drawn])
        for label, pool in ((True, np.setdiff1d(range(genuine), drawn)), (False, np.arange(genuine, len(files)))):
            for i in rng.permutation(pool)[:QUESTIONED]:
                kinds = deviations_of(property_tests(match_questioned(common, as_questioned[i])))
                cases.append(Case(corpus, signer.name, "/".join(files[i].parts[-2:]), count, label, kinds))
    return cases
