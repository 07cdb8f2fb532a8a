"""The files in a folder, without those that operating systems leave there."""

import os
from pathlib import Path

from ..errors import InputError

LITTER = ("__macosx", "thumbs.db", "desktop.ini")  # and names with a leading dot


def files_in(folder: Path) -> tuple[Path, ...]:
    """In name order."""
    return tuple(path for path in sorted(folder.glob("*")) if path.is_file() and not is_litter(path.name))


def reference_files(path: Path) -> tuple[Path, ...]:
    """The file, or those in the folder. Raises InputError for an empty folder."""
    if files := files_in(path) if is_folder(path) else (path,):
        return files
    raise InputError(f"{path}: holds no files, so there are no references. Put the known signatures in it.")


def is_folder(path: Path) -> bool:
    """False too where the system will not say, so that reading the path gives the cause."""
    return os.path.isdir(path)  # noqa: PTH112


def is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in LITTER
