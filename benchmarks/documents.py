"""`python -m benchmarks.documents [letters cheques sheets stability]`: real files in, whole, as people bring them."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import cv2
import numpy as np
from joblib import Parallel, delayed

from paraph import InputError, Result, enroll
from paraph.finding.boxes import Box
from paraph.preprocessing.document import Document, read_document
from paraph.preprocessing.signature import resample
from paraph.reading.picture import Source, read_picture
from training import documents
from training.corpora import folder_of
from training.degrade import recompressed
from training.documents import Labelled, Part
from training.finder.stock import Sheet

from .finding import FOUND, overlap, regions_in, tally

REFERENCES = 5


def letters(part: Part) -> None:
    labelled = documents.letters(part)
    read = dict(zip(labelled, _read([each.path for each in labelled]), strict=True))
    tally("letters", [(_signatures(read[each]), each.signatures) for each in labelled])
    _verdicts(read, unsigned=[read[each] for each in labelled if not each.signatures])


def cheques(part: Part) -> None:
    labelled = documents.cheques(part)
    read = dict(zip(labelled, _read([each.path for each in labelled]), strict=True))
    tally("cheques", [(_signatures(read[each]), each.signatures) for each in labelled])
    painted = [Sheet(read_picture(each.path, name="").pixels, each.signatures).unsigned.pixels for each in labelled]
    _verdicts(read, unsigned=_read(painted))


def sheets(part: Part) -> None:
    """No fit has seen these. A column has ten names and no boxes, so only their number is checked."""
    folder = folder_of("sheets")
    boxes = json.loads((folder / "boxes.json").read_text())
    tally("sheets", list(zip(map(_signatures, _read([folder / name for name in boxes])), boxes.values(), strict=True)))
    counts = Counter(len(_signatures(each)) for each in _read(sorted(folder_of("columns").iterdir())))
    print("columns, by the number of signatures found:", dict(sorted(counts.items())))


def stability(part: Part) -> None:
    """Whether a signature that is found is still found, in the same place, after a change that should not matter."""
    signed = [each for each in (*documents.letters(part)[::2], *documents.cheques(part)) if each.signatures]
    kept = [outcome for own in Parallel(n_jobs=-1)(map(delayed(_kept), signed)) for outcome in own]
    for change in dict.fromkeys(change for change, _ in kept):
        own = [same for name, same in kept if name == change]
        print(f"{change}: {sum(own)} of {len(own)} in the same place")


def _kept(labelled: Labelled) -> list[tuple[str, bool]]:
    cv2.setNumThreads(1)
    pixels = read_picture(labelled.path, name="").pixels
    found = [each.box for each in regions_in(pixels) if overlap(each.box, labelled.signatures[0]) >= FOUND]
    if not found:
        return []
    x, y, width, height = box = found[0]
    changes: dict[str, tuple[np.ndarray, Any]] = {
        "saved as JPEG 80": (recompressed(pixels, 80), box),
        "scaled by 0.9": (resample(pixels, 0.9), tuple(round(0.9 * side) for side in box)),
        "shifted": (pixels[13:, 21:], (x - 21, y - 13, width, height)),
        "sideways": (np.rot90(pixels), (y, pixels.shape[1] - x - width, height, width)),
    }
    return [
        (name, any(overlap(each.box, moved) >= FOUND for each in regions_in(changed)))
        for name, (changed, moved) in changes.items()
    ]


def _verdicts(read: dict[Labelled, Document | None], *, unsigned: Sequence[Document | None]) -> None:
    """Each file against the signer's next five. Then other people's and unsigned ones against the first five."""
    by_signer = defaultdict(list)
    for labelled in read:
        for signer in set(labelled.signers) - {None}:
            by_signer[signer].append(labelled)
    by_signer = defaultdict(list, {signer: own for signer, own in by_signer.items() if len(own) > REFERENCES})
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for turn, (signer, own) in enumerate(by_signer.items()):
        for index, labelled in enumerate(own):
            references = [read[each] for each in (own * 2)[index + 1 : index + 1 + REFERENCES]]
            [result] = _checked(references, [read[labelled]])
            outcomes["genuine"][_outcome(result)] += 1
            true = labelled.signatures[labelled.signers.index(signer)]
            outcomes["its place"]["right" if result and _is_at(result, true) else "wrong"] += 1
        others = [read[each] for each in read if each.signatures and signer not in each.signers]
        for kind, files in (("another person's", others), ("unsigned", unsigned)):
            results = _checked([read[each] for each in own[:REFERENCES]], files[turn :: len(by_signer)])
            outcomes[kind].update(map(_outcome, results))
    for kind, counts in outcomes.items():
        print(f"  {kind}, {counts.total()}:", ", ".join(f"{count} {name}" for name, count in counts.most_common()))


def _checked(references: Iterable[Document | None], files: Sequence[Document | None]) -> list[Result | None]:
    try:
        signer = enroll(filter(None, references))
    except InputError:
        return [None] * len(files)
    return [signer.verify(each) if each else None for each in files]


def _outcome(result: Result | None) -> str:
    return "refused" if result is None else result.verdict if result.status == "judged" else result.status


def _is_at(result: Result, true: Box) -> bool:
    return overlap(result.questioned.box, true) >= FOUND


def _signatures(document: Document | None) -> list[Box]:
    return [each.box for each in document.signatures if each.region.is_signature] if document else []


def _read(sources: Sequence[Source]) -> list[Document | None]:
    return Parallel(n_jobs=-1)(map(delayed(_document), sources))


def _document(source: Source) -> Document | None:
    cv2.setNumThreads(1)
    try:
        return read_document(source, name="page")
    except InputError:
        return None


def main() -> None:
    kinds = {kind.__name__: kind for kind in (letters, cheques, sheets, stability)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(kinds))
    parser.add_argument("--part", choices=("held out", "tuning", "fitting"), default="held out")
    options = parser.parse_args()
    for name in options.kinds:
        kinds[name](options.part)


if __name__ == "__main__":
    main()
