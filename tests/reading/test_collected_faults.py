"""Unusual files of genuine signatures: each is a match, or is refused with its true cause."""

from functools import cache

import pytest

import paraph
from paraph.errors import InputError

OUTCOMES = {
    "encodings/12-bit-planes.tif": "match",
    "encodings/16-bit-planes.tif": "match",
    "encodings/cropbox-outside-page.pdf": "match",
    "encodings/jpeg-cut-short-inside.pdf": "is cut off",
    "encodings/large-colour-profile.png": "match",
    "encodings/raw-with-thumbnail.dng": "only the thumbnail",
    "encodings/signature-field-on-extracted-page.pdf": "match",
    "encodings/signature-in-soft-mask.pdf": "match",
    "encodings/stale-xmp-mirror-tag.jpg": "match",
    "encodings/user-unit-10.pdf": "match",
    "reported/jpeg-data-cut-short.jpg": "is cut off",
}


@cache
def enrolled(folder):
    return paraph.enroll(sorted(folder.iterdir()))


@pytest.mark.parametrize(("name", "outcome"), OUTCOMES.items())
def test_a_genuine_signature_matches_or_is_refused_with_the_true_cause(corpora, name, outcome):
    path = corpora.parent / "faults" / name
    if not path.exists():
        pytest.skip(f"{name} is not beside the corpora")
    signer = enrolled(path.parent / "references")
    if outcome == "match":
        assert signer.verify(path).verdict == "match"
    else:
        with pytest.raises(InputError, match=outcome):
            signer.verify(path)
