"""A corpus: `<signer>/genuine/*` and `<signer>/forged/*`, in a folder, in a zip file or in memory."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..reading.files import File, name_of
from ..reading.folders import is_folder, is_litter
from .archive import unpacked

# For a corpus in memory, by judgement: above the public corpora, and within 1 GB while a signer's files are described.
SIGNERS = 500
SIGNER_FILES = 200

LABELS = ("genuine", "forged")
FOLDERS = {"genuine": "genuine", "forged": "forged", "forgeries": "forged"}  # in any letter case, and the label of each


@dataclass(frozen=True)
class SignerFiles:
    """In memory, the paths are only names, and `contents` has the bytes of each."""

    name: str
    genuine: tuple[Path, ...]
    forged: tuple[Path, ...]
    contents: Mapping[Path, bytes] = field(default_factory=dict, repr=False, compare=False)

    @property
    def seed(self) -> int:
        """From the name alone, so that every method, and every part of a corpus, gets the same draws."""
        return zlib.crc32(self.name.encode(errors="replace"))  # a folder's name need not be valid text


class Corpus(list[SignerFiles]):
    """The signers in name order."""

    left_out: tuple[str, ...] = ()  # a sentence on each folder or signer that is not among them


def read_corpus(source: File, *, signers: Collection[str] | None = None) -> Corpus:
    """All signers, or only those named, from a folder or from a zip file's path, bytes or file object.

    A zip file is read into memory. Raises InputError where there is no signer, or a limit is passed.
    """
    if isinstance(source, str | Path) and is_folder(folder := Path(source)):
        paths = (path for depth in (2, 3, 4) for path in folder.glob("/".join("*" * depth)))  # a signer may be a link
        files = {path.relative_to(folder).parts: path for path in paths if path.is_file()}
        return _corpus(files, {}, signers, name=str(folder))
    name = name_of(source, default="the zip file")
    return corpus_of(unpacked(source, name=name, wanted=_is_signature), signers=signers, name=name)


def corpus_of(
    files: Mapping[str, bytes], *, signers: Collection[str] | None = None, name: str = "the corpus"
) -> Corpus:
    """From bytes with names such as "anna/genuine/1.png", which may share folders in front."""
    fronts = {_parts(file)[:-3] for file in files if _is_signature(file)}
    if len(fronts) > 1:  # two people may have the same folder name
        raise InputError(f"{name}: has signers in several different folders. Put all the signers' folders in one.")
    front = next(iter(fronts), ())
    places = {
        parts[len(front) :]: data for file, data in files.items() if (parts := _parts(file))[: len(front)] == front
    }
    contents = {Path(*parts): data for parts, data in places.items()}
    found = _corpus({parts: Path(*parts) for parts in places}, contents, signers, name=name)
    if len(found) > SIGNERS:
        raise InputError(f"{name}: has {len(found)} signers, and the limit is {SIGNERS}. Use fewer, or a folder.")
    if large := [signer.name for signer in found if len(signer.contents) > SIGNER_FILES]:
        raise InputError(f"{name}: {large[0]} has more files than the limit of {SIGNER_FILES}. Leave some out.")
    return found


def name_in_corpus(path: Path) -> str:
    return "/".join(path.parts[-3:])


def _corpus(
    files: Mapping[tuple[str, ...], Path], contents: Mapping[Path, bytes], signers: Collection[str] | None, *, name: str
) -> Corpus:
    """`files` are by the parts of their paths within the corpus."""
    labelled: dict[str, dict[str, list[Path]]] = defaultdict(lambda: {label: [] for label in LABELS})
    strays = Counter[tuple[str, ...]]()
    for parts in sorted(parts for parts in files if len(parts) > 1 and not any(map(is_litter, parts))):
        if len(parts) == 3 and (label := FOLDERS.get(parts[1].casefold())):
            labelled[parts[0]][label].append(files[parts])
        else:
            strays[parts[:-1]] += 1
    if not (known := {signer for signer, own in labelled.items() if own["genuine"]}):
        raise InputError(f"{name}: is not a corpus. It needs folders <signer>/genuine and <signer>/forged.")
    if unknown := sorted(set(signers or ()) - known):
        raise InputError(f"{name}: has no signer {', '.join(unknown)}. Use the names of its folders.")
    corpus, left_out = Corpus(), []
    for signer, own in labelled.items():
        genuine, forged = (tuple(own[label]) for label in LABELS)
        if not genuine and signers is None:
            left_out.append(f"{signer}: was left out, because it has no genuine signatures.")
        elif signers is None or signer in signers:
            held = {path: contents[path] for path in (*genuine, *forged) if path in contents}
            corpus.append(SignerFiles(signer, genuine, forged, held))
    left_out += [
        f"{'/'.join(folder)}: was left out with its files ({count}), because it is no folder genuine or forged."
        for folder, count in strays.items()
        if signers is None or folder[0] in signers
    ]
    corpus.left_out = tuple(left_out)
    return corpus


def _parts(file: str) -> tuple[str, ...]:
    return PurePosixPath(file.replace("\\", "/").lstrip("/")).parts  # some Windows programs write backslashes


def _is_signature(file: str) -> bool:
    parts = _parts(file)
    return len(parts) >= 3 and parts[-2].casefold() in FOLDERS and not any(map(is_litter, parts))
