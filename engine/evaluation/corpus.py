"""A corpus: `<signer>/genuine/*` and `<signer>/forged/*`, in a folder, in a zip file or in memory."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..reading.files import File, name_of
from ..reading.folders import files_in, is_folder, is_litter
from .archive import unpacked

# For a corpus in memory, by judgement: above the public corpora, and within 1 GB while a signer's files are described.
SIGNERS = 500
SIGNER_FILES = 200

LABELS = ("genuine", "forged")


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


def read_corpus(source: File, *, signers: Collection[str] | None = None) -> list[SignerFiles]:
    """The signers in name order, or only those named, from a folder or from a zip file's path, bytes or file object.

    A zip file is read into memory. Raises InputError where there is no signer, or a limit is passed.
    """
    if isinstance(source, str | Path) and is_folder(folder := Path(source)):
        found = [
            SignerFiles(genuine.parent.name, files_in(genuine), files_in(genuine.parent / "forged"))
            for genuine in sorted(folder.glob("*/genuine/"))
        ]
        return _chosen(found, signers, name=str(folder))
    name = name_of(source, default="the zip file")
    return corpus_of(unpacked(source, name=name, wanted=_is_signature), signers=signers, name=name)


def corpus_of(
    files: Mapping[str, bytes], *, signers: Collection[str] | None = None, name: str = "the corpus"
) -> list[SignerFiles]:
    """From bytes with names such as "anna/genuine/1.png", which may share folders in front. Others are ignored."""
    places = {_parts(file): data for file, data in files.items() if _is_signature(file)}
    if len({parts[:-3] for parts in places}) > 1:  # two people may have the same folder name
        raise InputError(f"{name}: has signers in several different folders. Put all the signers' folders in one.")
    contents: dict[str, dict[Path, bytes]] = defaultdict(dict)
    for parts in sorted(places):
        contents[parts[-3]][Path(*parts[-3:])] = places[parts]
    if len(contents) > SIGNERS:
        raise InputError(f"{name}: has {len(contents)} signers, and the limit is {SIGNERS}. Use fewer, or a folder.")
    found = []
    for signer, own in contents.items():
        if len(own) > SIGNER_FILES:
            raise InputError(f"{name}: {signer} has more files than the limit of {SIGNER_FILES}. Leave some out.")
        genuine, forged = (tuple(path for path in own if path.parent.name == label) for label in LABELS)
        if genuine:
            found.append(SignerFiles(signer, genuine, forged, own))
    return _chosen(found, signers, name=name)


def _chosen(found: list[SignerFiles], signers: Collection[str] | None, *, name: str) -> list[SignerFiles]:
    if not found:
        raise InputError(f"{name}: is not a corpus. It needs folders <signer>/genuine and <signer>/forged.")
    if unknown := sorted(set(signers or ()) - {signer.name for signer in found}):
        raise InputError(f"{name}: has no signer {', '.join(unknown)}. Use the names of its folders.")
    return [signer for signer in found if signers is None or signer.name in signers]


def _parts(file: str) -> tuple[str, ...]:
    return PurePosixPath(file.replace("\\", "/").lstrip("/")).parts  # some Windows programs write backslashes


def _is_signature(file: str) -> bool:
    parts = _parts(file)
    return len(parts) >= 3 and parts[-2] in LABELS and not any(map(is_litter, parts))
