"""Which signers a fit may see. Of the fitting signers, some are for the descriptors and the rest for calibration."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from paraph.evaluation.corpus import SignerFiles, read_corpus

from .work import WORK

HELD_OUT: dict[str, list[str]] = json.loads(Path(__file__).with_name("held_out.json").read_text())
CORPORA = tuple(HELD_OUT)
DRAWN = ("svc2004", "svc2004-task1", "mcyt", "susig-blind", "susig-visual")  # from trajectories, into the work folder
SCANNED = tuple(corpus for corpus in CORPORA if corpus not in DRAWN)
UNSEEN = ("ssbi", "mcyt")  # wholly for calibration, so that it meets pens and scripts that the descriptors have not


def folder_of(corpus: str) -> Path:
    return WORK / corpus if corpus in DRAWN else Path(os.environ["PARAPH_CORPORA"]) / corpus


def fitting_signers(corpus: str) -> list[SignerFiles]:
    return [signer for signer in read_corpus(folder_of(corpus)) if signer.name not in HELD_OUT[corpus]]


def held_out_signers(corpus: str) -> list[SignerFiles]:
    return read_corpus(folder_of(corpus), signers=HELD_OUT[corpus])


def forged_signers(corpus: str) -> list[SignerFiles]:
    """The fitting signers who have forgeries."""
    return [signer for signer in fitting_signers(corpus) if signer.forged]


def calibrating_signers(corpus: str) -> list[SignerFiles]:
    """Those of them whom the descriptors have not seen."""
    return forged_signers(corpus) if corpus in UNSEEN else forged_signers(corpus)[2::4]


def spread(paths: Sequence[Path], most: int) -> tuple[Path, ...]:
    """At most so many of a signer's files, from all sittings and imitators."""
    return tuple(paths[int(index)] for index in np.linspace(0, len(paths) - 1, min(len(paths), most)))
