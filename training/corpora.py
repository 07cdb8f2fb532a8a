"""Which signers a fit may see."""

import hashlib
import json
import os
from pathlib import Path

from paraph.evaluation.corpus import SignerFiles, read_corpus
from paraph.model import Model
from paraph.strokes.learned import NETWORK

from .work import WORK

HELD_OUT: dict[str, list[str]] = json.loads(Path(__file__).with_name("held_out.json").read_text())
CORPORA = tuple(HELD_OUT)
# Each pair is left out of one descriptor network, whose distances on it are then fit to calibrate on.
FOLDS = (("cedar", "hindi"), ("dutch", "bengali", "svc2004"), ("utsig", "ssbi"))


def folder_of(corpus: str) -> Path:
    return WORK / corpus if corpus == "svc2004" else Path(os.environ["PARAPH_CORPORA"]) / corpus


def fitting_signers(corpus: str) -> list[SignerFiles]:
    return [signer for signer in read_corpus(folder_of(corpus)) if signer.name not in HELD_OUT[corpus]]


def held_out_signers(corpus: str) -> list[SignerFiles]:
    return read_corpus(folder_of(corpus), signers=HELD_OUT[corpus])


def network_without(fold: tuple[str, ...], model: Model) -> Path:
    """The fellow of the model's descriptors that has not seen those corpora. It is named after them."""
    return WORK / f"without-{'-'.join(fold)}-{hashlib.sha256(model.file(NETWORK)).hexdigest()[:16]}.onnx"
