"""A chain that takes no time, and whose report tells what went into it."""

import os
from dataclasses import dataclass
from types import SimpleNamespace
from zlib import crc32

from paraph.check.notes import Note
from paraph.finding.places import Place

CALLS = []


def enroll(files, **modules):
    CALLS.append(files[0].parent.name)
    return Signer(crc32(repr(modules).encode() + b"".join(file.read_bytes() for file in files)))


def fatal(signature):
    """A step that ends its process as a crash in a decoder would."""
    if signature.name == "fatal.png":
        os._exit(1)
    return signature


@dataclass
class Signer:
    checksum: int

    def verify(self, path):
        CALLS.append(path.name)
        score = -crc32(path.read_bytes(), self.checksum) / 1e9
        place = Place(1, (0, 0, 9, 9), "judged")
        pdf = f"%PDF {path.name} {score}".encode()
        return SimpleNamespace(
            verdict="no_match",
            log10_lr=score,
            score=score,
            notes=[Note("method", "=a.png")],
            questioned=place,
            to_pdf=lambda: pdf,
            status="judged",
            places=[place],
            model="0",
        )
