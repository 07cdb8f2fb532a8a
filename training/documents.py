"""The real letters, cheques and Chinese names, each in one part: for fitting, for choosing thresholds, or held out."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from paraph.finding.boxes import Box

from .corpora import folder_of

Part = Literal["fitting", "tuning", "held out"]

CHEQUE_BOXES = Path(__file__).with_name("cheques.json")  # model-labelled
CHEQUE_SIGNERS = (range(100828, 100836), range(309121, 309135), range(309135, 309149))  # the rest signed one each
# The first signer's is the only cheque of its design, so that design is held out too.
HELD_OUT_CHEQUES = (*CHEQUE_SIGNERS[0], *CHEQUE_SIGNERS[2], *range(120618, 120621), *range(309158, 309161))
FIRST_HELD_OUT_WRITER = 49  # of media/; the pages in columns/ are all by these writers


@dataclass(frozen=True)
class Labelled:
    path: Path
    signatures: tuple[Box, ...]
    signers: tuple[int | None, ...]  # of each signature, where known
    writing: tuple[Box, ...] = ()  # other handwriting; on letters it is not labelled


def letters(part: Part) -> list[Labelled]:
    folder = folder_of("letters")
    found = (
        Labelled(
            folder / name,
            tuple(tuple(each["box"]) for each in labels["signatures"]),
            tuple(each["signer"] for each in labels["signatures"]),
        )
        for name, labels in json.loads((folder / "labels.json").read_text()).items()
    )
    return [letter for letter in found if _part_of(letter) == part]


def _part_of(letter: Labelled) -> Part:
    """By its signers' numbers, or by its own where none is known."""
    numbers = [signer for signer in letter.signers if signer is not None] or [int(letter.path.stem)]
    if any(number % 4 == 1 for number in numbers):
        return "held out"
    return "tuning" if any(number % 8 == 7 for number in numbers) else "fitting"


def cheques(part: Part) -> list[Labelled]:
    """There are too few to keep any for tuning."""
    found = []
    for name, boxes in json.loads(CHEQUE_BOXES.read_text()).items():
        number = int(Path(name).stem)
        if part == ("held out" if number in HELD_OUT_CHEQUES else "fitting"):
            signer = next((numbers[0] for numbers in CHEQUE_SIGNERS if number in numbers), number)
            signature, writing = tuple(boxes["signature"]), tuple(map(tuple, boxes["writing"]))
            found.append(Labelled(folder_of("cheques") / name, (signature,), (signer,), writing))
    return found


def name_writers(part: Part) -> list[Path]:
    """The folders of media/."""
    folders = sorted(folder_of("media").iterdir())
    return [each for each in folders if part == ("fitting" if int(each.name) < FIRST_HELD_OUT_WRITER else "held out")]
