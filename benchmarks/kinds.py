"""Held-out checks for each kind of case that paraph/report/kinds.py tells apart."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from paraph.evaluation.corpus import SignerFiles
from paraph.evaluation.protocol import Check, run_checks
from paraph.model import SHIPPED
from paraph.reading.picture import Source, read_picture
from training.corpora import held_out_signers, spread
from training.degrade import faxed
from training.scenes import SCENES
from training.scenes.scene import ink_of
from training.work import kept

from .checks import held_out_checks
from .documents import genuine_checks

COUNTS, REPEATS = (1, 2, 3, 5), 2
GENUINE, FORGED = 12, 10  # signatures of a signer
GREY, BLACK_AND_WHITE = ("cedar", "dutch", "utsig", "ssbi"), ("bengali", "hindi")
# For each kind: the corpora, the signers of each, the scenes, and whether the references are in them too.
SIMULATED = {
    "document": ((*GREY, *BLACK_AND_WHITE), 4, ("line", "box", "stamp", "cheque", "ruled", "squared", "form"), False),
    "black and white": ((*GREY, *BLACK_AND_WHITE), 5, ("fax",), True),
    "screen": (("susig-visual", "mcyt", "svc2004"), 8, ("pad-even",), True),
    "photo": (GREY, 7, ("shadow", "dim", "blur", "table", "tilt"), False),
}


def checks_of_kind(kind: str) -> list[Check]:
    """A signer's name begins with the corpus's."""
    if kind == "scan":
        return [each for corpus in GREY for each in _named(corpus, held_out_checks()[corpus])]
    return kept(
        f"{kind}-checks", SHIPPED, lambda: _simulated(kind) + (genuine_checks(COUNTS) if kind == "document" else [])
    )


def _simulated(kind: str) -> list[Check]:
    corpora, most, *_ = SIMULATED[kind]
    signers = [
        (corpus, each) for corpus in corpora for each in [s for s in held_out_signers(corpus) if s.forged][:most]
    ]
    return [check for own in Parallel(n_jobs=-1)(delayed(_checks)(kind, *each) for each in signers) for check in own]


def _checks(kind: str, corpus: str, signer: SignerFiles) -> list[Check]:
    # Real documents give the genuine side, so there the signer needs no more than the references.
    genuine = max(COUNTS) if kind == "document" else GENUINE
    few = replace(signer, genuine=spread(signer.genuine, genuine), forged=spread(signer.forged, FORGED))
    [checks] = run_checks([few], counts=COUNTS, repeats=REPEATS, alter=partial(_pictured, kind), jobs=1)
    return _named(corpus, [check for check in checks if kind != "document" or check.kind == "skilled"])


def _pictured(kind: str, path: Path, role: str) -> Source:
    *_, scenes, references_too = SIMULATED[kind]
    if (role == "reference" and not references_too) or (kind, role) == ("document", "genuine"):
        return path
    rng, pixels = np.random.default_rng(zlib.crc32(path.read_bytes())), read_picture(path, name="").pixels
    scene = str(rng.choice(scenes))
    return faxed(np.pad(ink_of(pixels), 20), rng) if scene == "fax" else SCENES[scene](pixels, rng).data


def _named(corpus: str, checks: Sequence[Check]) -> list[Check]:
    return [replace(check, signer=f"{corpus}/{check.signer}") for check in checks]
