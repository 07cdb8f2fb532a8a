"""The name, size and bytes of a file, given as a path, as bytes or as a file object."""

import io
import os
from pathlib import Path
from typing import IO

from ..errors import InputError

File = str | os.PathLike[str] | bytes | IO[bytes]


def name_of(file: File, *, default: str) -> str:
    """The file's name without its folder, or `default` where it has none."""
    path = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return (Path(path).name if isinstance(path, str | os.PathLike) else "") or default


def size_of(source: object) -> int:
    """Bytes in a file, found without reading it; 0 for a stream, an unreadable file and what is no file."""
    try:
        if isinstance(source, bytes):
            return len(source)
        if isinstance(source, str | os.PathLike):
            return Path(source).stat().st_size
        if hasattr(source, "seek") and hasattr(source, "tell"):
            position = source.tell()
            source.seek(0, io.SEEK_END)
            size = int(source.tell())
            source.seek(position)
            return size
    except (OSError, ValueError):
        pass  # reading it will give the cause
    return 0


def read_bytes(file: File, *, name: str, most: int) -> bytes:
    """The first `most` bytes. A file object is read from its start, wherever it stands, and left where it stood."""
    try:
        if isinstance(file, bytes):
            return file[:most]
        if isinstance(file, str | os.PathLike):
            with Path(file).open("rb") as opened:
                return opened.read(most)
        data = _read_object(file, most)
    except IsADirectoryError as error:
        raise InputError(f"{file!s}: is a folder. Give the files in it.") from error
    except UnicodeDecodeError:
        data = None
    except (OSError, ValueError) as error:
        if isinstance(file, str | os.PathLike):
            cause = getattr(error, "strerror", error)
            raise InputError(f"{file}: cannot be opened ({cause}). Check the path.") from error
        raise InputError(f"{name}: cannot be read ({error}). Give a file that is open for reading.") from error
    if not isinstance(data, bytes):
        raise InputError(f'{name}: is open as text. Open it with mode "rb".')
    return data


def _read_object(file: IO[bytes], most: int) -> bytes | None:
    if hasattr(file, "seekable") and file.seekable():
        position = file.tell()
        file.seek(0)
        data = file.read(most)
        file.seek(position)
        return data
    # A pipe or a socket may hand over less than was asked for.
    received = bytearray()
    while len(received) < most and (part := file.read(most - len(received))):
        if isinstance(part, str):
            return None
        received += part
    return bytes(received)
