"""The real letters, cheques and Chinese names, each in one part: for fitting, for choosing thresholds, or held out."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PIL import Image

from paraph.finding.boxes import Box

from .corpora import folder_of

Part = Literal["fitting", "tuning", "held out"]

CHEQUE_BOXES = Path(__file__).with_name("cheques.json")  # model-labelled
LETTER_BOXES = Path(__file__).with_name("letters.json")  # model-labelled, on the fitting letters as Paraph reads them
CHEQUE_SIGNERS = (range(100828, 100836), range(309121, 309135), range(309135, 309149))  # the rest signed one each
# The first signer's is the only cheque of its design, so that design is held out too.
HELD_OUT_CHEQUES = (*CHEQUE_SIGNERS[0], *CHEQUE_SIGNERS[2], *range(120618, 120621), *range(309158, 309161))
# Model-labelled: letters whose signer is also in another part, with another number or none.
LEFT_OUT_LETTERS = (137, 175, 230, 415, 467, 665, 838, 883, 997)
SAME_SIGNER = {29: 53}
FIRST_HELD_OUT_WRITER = 49  # of media/; the pages in columns/ are all by these writers


@dataclass(frozen=True)
class Labelled:
    path: Path
    signatures: tuple[Box, ...]
    signers: tuple[int | None, ...]  # of each signature, where known
    clear: tuple[Box, ...] = ()  # the signatures whose boxes hold no print
    # On letters these four are only what an earlier detector took for handwriting.
    writing: tuple[Box, ...] = ()  # other handwriting, each a word or a line
    notes: tuple[Box, ...] = ()  # places in longer handwriting
    decoys: tuple[Box, ...] = ()  # logos, stamps, type and dirt
    unsure: tuple[Box, ...] = ()  # initials, and signatures that the data set has not boxed


def letters(part: Part) -> list[Labelled]:
    folder, more = folder_of("letters"), json.loads(LETTER_BOXES.read_text())
    found = (
        Labelled(
            folder / name,
            _as_read([each["box"] for each in labels["signatures"]], folder / name),
            tuple(SAME_SIGNER.get(each["signer"], each["signer"]) for each in labels["signatures"]),
            **{kind: tuple(map(tuple, boxes)) for kind, boxes in more.get(name, {}).items()},
        )
        for name, labels in json.loads((folder / "labels.json").read_text()).items()
    )
    return [letter for letter in found if _part_of(letter) == part and int(letter.path.stem) not in LEFT_OUT_LETTERS]


def _as_read(boxes: list[list[int]], path: Path) -> tuple[Box, ...]:
    """The labels count a fax's own rows, which Paraph stretches so that its pixels are square."""
    with Image.open(path) as image:
        across, down = map(float, image.info["dpi"])
    return tuple((x, round(y * across / down), width, round(height * across / down)) for x, y, width, height in boxes)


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
            found.append(Labelled(folder_of("cheques") / name, (signature,), (signer,), writing=writing))
    return found


def name_writers(part: Part) -> list[Path]:
    """The folders of media/."""
    folders = sorted(folder_of("media").iterdir())
    return [each for each in folders if part == ("fitting" if int(each.name) < FIRST_HELD_OUT_WRITER else "held out")]
