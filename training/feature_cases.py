"""The feature table of the fusion's own cases, so that both can be set side by side."""

import pickle
from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np
from joblib import Parallel, delayed

from paraph.classification.properties import property_tests
from paraph.features.extract import extract_features
from paraph.matching.common import common_features, match_questioned
from paraph.preprocessing.signature import clean
from paraph.reading.picture import read_picture

from .cases import DRAWS, lined_up
from .corpora import CORPORA, WORK, folder_of
from .fusion import stored_cases

REFERENCES = 5
SIGNERS = 30  # of one corpus; reading the pictures is the cost
SCANNED = tuple(corpus for corpus in CORPORA if corpus != "svc2004")  # renderings have no real ink to measure


@dataclass(frozen=True)
class Table:
    """One draw of a fitting signer's references, and the signatures that were checked against it."""

    cases: np.ndarray  # of CASE
    deviations: dict[tuple[str, str], np.ndarray]  # by feature and property, one for each case; NaN if it is missing


def all_tables() -> list[Table]:
    """Computed on the first call, and read from the work folder after that."""
    store = WORK / "feature-tables.pickle"
    if not store.exists():
        cases = stored_cases(printed=False)
        corpora = [cases[cases["corpus"] == corpus] for corpus in SCANNED]
        signers = [own[own["signer"] == name] for own in corpora for name in np.unique(own["signer"])[:SIGNERS]]
        found = Parallel(n_jobs=-1)(map(delayed(_tables), signers))
        store.write_bytes(pickle.dumps([table for tables in found for table in tables]))
    return pickle.loads(store.read_bytes())


def _tables(cases: np.ndarray) -> list[Table]:
    """From all of one signer's cases. A draw's references are the files that it does not check."""
    cv2.setNumThreads(1)
    draws = np.split(cases[(cases["condition"] == "clean") & (cases["references"] == REFERENCES)], DRAWS["clean"])
    every = set(cases["file"])
    drawn = [sorted(every - set(draw["file"])) for draw in draws]
    assert all(len(references) == REFERENCES for references in drawn)
    pool = sorted(set().union(*drawn))
    files, folder = pool + sorted(every - set(pool)), folder_of(cases["corpus"][0]) / cases["signer"][0]
    signatures = lined_up([clean(read_picture(folder / file, name="")) for file in files], len(pool))
    features = dict(zip(files, map(extract_features, signatures), strict=True))
    tables = []
    for draw, references in zip(draws, drawn, strict=True):
        common, deviations = common_features([features[file] for file in references]), defaultdict(list)
        for file in draw["file"]:
            for row in property_tests(match_questioned(common, features[file])):
                deviations[row.feature, row.property].append(row.deviation)
        tables.append(Table(draw, {row: np.array(values, np.float32) for row, values in deviations.items()}))
    return tables
