"""Which kind of pictures a check had. It chooses the error rates that are quoted, and is never evidence."""

import cv2
import numpy as np

from ..check.result import Result
from ..preprocessing.signature import Signature
from ..strokes.pressure import shading

# From the kind that says most about the errors to be expected. Each completes "tests on ...".
KINDS = {
    "document": "signatures on documents",
    "black and white": "black-and-white scans",
    "screen": "signatures written on a screen",
    "photo": "photos",
    "scan": "clean scans",
}
MATERIAL = {  # what benchmarks/kinds.py measures each on
    "document": "The genuine signatures were on real letters and cheques; the imitations were put on simulated ones.",
    "black and white": "The signatures were from research collections, partly made coarse as a fax would.",
    "screen": "The signatures were recorded by tablets for research, and drawn as an even line.",
    "photo": "The signatures were from research collections, with the questioned ones in simulated photos.",
    "scan": "The signatures were from research collections.",
}
# By judgement, from the corpora.
EVEN_LINE = 0.02  # shading that even a felt pen on paper exceeds
UNEVEN_LIGHT, DIM = 0.08, 170  # the paper's range of brightness as a share of its highest, and its grey level


def kind_of_case(result: Result) -> str:
    """The questioned picture's or that of most references, whichever comes first in KINDS."""
    ranks = sorted(list(KINDS).index(kind_of(each)) for each in result.references)
    return list(KINDS)[min(list(KINDS).index(kind_of(result.questioned)), ranks[len(ranks) // 2])]


def kind_of(signature: Signature) -> str:
    region = signature.region
    if region.overprint or not (region.alone or region.is_tidy):
        return "document"
    if not signature.tonal:
        return "black and white"
    if shading(signature) < EVEN_LINE:
        return "screen"
    grey = cv2.resize(cv2.cvtColor(signature.pixels, cv2.COLOR_RGB2GRAY), (96, 48), interpolation=cv2.INTER_NEAREST)
    darkest, brightest = np.percentile(cv2.medianBlur(cv2.dilate(grey, np.ones((3, 3))), 15), (5, 95))
    return "photo" if darkest < max((1 - UNEVEN_LIGHT) * brightest, DIM) or not region.is_tidy else "scan"
