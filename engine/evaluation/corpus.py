"""A corpus on disk: `<corpus>/<signer>/genuine/*` and `<corpus>/<signer>/forged/*`."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError


@dataclass(frozen=True)
class SignerFiles:
    name: str
    genuine: tuple[Path, ...]
    forged: tuple[Path, ...]


def read_corpus(folder: Path, *, signers: Collection[str] | None = None) -> list[SignerFiles]:
    """The corpus's signers in name order, or only those named. Raises InputError where there are none."""
    found = [
        SignerFiles(genuine.parent.name, files_in(genuine), files_in(genuine.parent / "forged"))
        for genuine in sorted(folder.glob("*/genuine/"))
    ]
    if not found:
        raise InputError(f"{folder}: is not a corpus. It needs folders <signer>/genuine and <signer>/forged.")
    if unknown := sorted(set(signers or ()) - {signer.name for signer in found}):
        raise InputError(f"{folder}: has no signer {', '.join(unknown)}. Use the names of its folders.")
    return [signer for signer in found if signers is None or signer.name in signers]


def files_in(folder: Path) -> tuple[Path, ...]:
    """The folder's files in name order, without those that operating systems leave there."""
    return tuple(
        path
        for path in sorted(folder.glob("*"))
        if path.is_file() and not path.name.startswith(".") and path.name.lower() not in ("thumbs.db", "desktop.ini")
    )
