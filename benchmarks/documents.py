"""`python -m benchmarks.documents [letters cheques names sheets stability]`: real files in, whole."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from joblib import Parallel, delayed

from paraph import InputError, Result, enroll
from paraph.evaluation.corpus import SignerFiles
from paraph.evaluation.protocol import Check, Draw, Trial, outcomes
from paraph.finding.boxes import Box
from paraph.modules import Modules
from paraph.preprocessing.document import Document, read_document
from paraph.preprocessing.signature import resample
from paraph.reading.picture import Source, read_picture
from training import documents
from training.corpora import folder_of
from training.degrade import recompressed
from training.documents import Labelled, Part
from training.finder.stock import Sheet

from .checks import skilled_error
from .finding import FOUND, overlap, regions_in, tally

REFERENCES = 5

Read = dict[Labelled, Document | None]


def letters(part: Part) -> None:
    read = _read_all(documents.letters, part)
    tally("letters", [(_signatures(read[each]), each.signatures) for each in read])
    _verdicts(read, unsigned=[read[each] for each in read if not each.signatures])


def cheques(part: Part) -> None:
    read = _read_all(documents.cheques, part)
    tally("cheques", [(_signatures(read[each]), each.signatures) for each in read])
    painted = [Sheet(read_picture(each.path, name="").pixels, each.signatures).unsigned.pixels for each in read]
    _verdicts(read, unsigned=_read(painted))


def genuine_checks(counts: Sequence[int]) -> list[Check]:
    """Of the held-out letters and cheques."""
    checks = []
    for count, kind in product(counts, (documents.letters, documents.cheques)):
        for signer, labelled, result in _genuine(_read_all(kind, "held out"), count):
            check = Check(str(signer), count, "genuine", labelled.path)
            checks.append(check.judged(result) if result else check.refused("unreadable"))
    return checks


def names(part: Part) -> None:
    """A name on paper against its writer's three from screens. Three other writers' papers stand in for imitations."""
    writers = documents.name_writers(part) if part == "held out" else documents.calibrating_writers()
    written = documents.written_names(writers)
    rows = [row for own in Parallel(n_jobs=-1)(map(delayed(_across_media), written)) for row in own]
    own, others = ([check for check in rows if check.kind == kind] for kind in ("genuine", "skilled"))
    print(f"names: equal error rate {skilled_error(rows):.1%}")
    for kind, checks in (("genuine", own), ("another writer's", others)):
        print(f"  {kind}, {len(checks)}:", dict(Counter(check.verdict for check in checks)))


def _across_media(name: SignerFiles) -> list[Check]:
    cv2.setNumThreads(1)
    paper, *screens = name.genuine
    others = np.random.default_rng(name.seed).permutation([str(path) for path in name.forged if "paper" in path.stem])
    draw = Draw(tuple(screens), {"genuine": (paper,), "skilled": tuple(map(Path, others[:3]))})
    return [check for check, _ in outcomes(Trial(name, (draw,), {}), Modules())]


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


def _by_signer(read: Read) -> dict[int | None, list[Labelled]]:
    """The files of those who signed enough of them."""
    by_signer = defaultdict(list)
    for labelled in read:
        for signer in set(labelled.signers) - {None}:
            by_signer[signer].append(labelled)
    return {signer: own for signer, own in by_signer.items() if len(own) > REFERENCES}


def _genuine(read: Read, count: int) -> Iterator[tuple[int | None, Labelled, Result | None]]:
    """Each file against the signer's next few."""
    for signer, own in _by_signer(read).items():
        for index, labelled in enumerate(own):
            [result] = _checked([read[each] for each in (own * 2)[index + 1 : index + 1 + count]], [read[labelled]])
            yield signer, labelled, result


def _verdicts(read: Read, *, unsigned: Sequence[Document | None]) -> None:
    """Of the genuine files. Then other people's and unsigned ones against each signer's first five."""
    by_signer, tallies = _by_signer(read), defaultdict[str, Counter[str]](Counter)
    for signer, labelled, result in _genuine(read, REFERENCES):
        tallies["genuine"][_outcome(result)] += 1
        true = labelled.signatures[labelled.signers.index(signer)]
        tallies["its place"]["right" if result and _is_at(result, true) else "wrong"] += 1
    for turn, (signer, own) in enumerate(by_signer.items()):
        others = [read[each] for each in read if each.signatures and signer not in each.signers]
        for kind, files in (("another person's", others), ("unsigned", unsigned)):
            results = _checked([read[each] for each in own[:REFERENCES]], files[turn :: len(by_signer)])
            tallies[kind].update(map(_outcome, results))
    for kind, counts in tallies.items():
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


@cache
def _read_all(kind: Callable[[Part], list[Labelled]], part: Part) -> Read:
    labelled = kind(part)
    return dict(zip(labelled, _read([each.path for each in labelled]), strict=True))


def _read(sources: Sequence[Source]) -> list[Document | None]:
    return Parallel(n_jobs=-1)(map(delayed(_document), sources))


def _document(source: Source) -> Document | None:
    cv2.setNumThreads(1)
    try:
        return read_document(source, name="page")
    except InputError:
        return None


def main() -> None:
    kinds = {kind.__name__: kind for kind in (letters, cheques, names, sheets, stability)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(kinds))
    parser.add_argument("--part", choices=("held out", "tuning", "fitting"), default="held out")
    options = parser.parse_args()
    for name in options.kinds:
        kinds[name](options.part)


if __name__ == "__main__":
    main()
