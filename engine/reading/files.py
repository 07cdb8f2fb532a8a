"""The name, size and bytes of a file, given as a path, as bytes or as a file object."""

import io
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from ..errors import InputError

Buffer = bytes | bytearray | memoryview
File = str | os.PathLike[str] | Buffer | IO[bytes]

_POSITION = threading.Lock()  # one file object may be given to several threads


def name_of(file: object, *, default: str) -> str:
    """The file's name without its folder, or `default` where it has none."""
    path = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return (Path(path).name if isinstance(path, str | os.PathLike) else "") or default


def size_of(source: Any) -> int:
    """Bytes in a file, found without reading it; 0 for a stream, an unreadable file and what is no file."""
    with suppress(OSError, ValueError):  # reading it will give the cause
        if isinstance(source, Buffer):
            return memoryview(source).nbytes
        if isinstance(source, str | os.PathLike):
            return Path(source).stat().st_size
        if _is_seekable(source):
            with _rewound(source):
                source.seek(0, io.SEEK_END)
                return int(source.tell())
    return 0


def read_bytes(file: File, *, name: str, most: int) -> bytes:
    """The first `most` bytes. A file object is read from its start, wherever it stands, and left where it stood."""
    if isinstance(file, Buffer):
        return bytes(file[:most])
    if isinstance(file, str | os.PathLike):
        return _read_path(Path(file), most)
    if isinstance(file, io.TextIOBase):
        raise InputError(f'{name}: is open as text. Open it with mode "rb".')
    try:
        if _is_seekable(file):
            with _rewound(file):
                return file.read(most)
        received = bytearray()  # a pipe may hand over less than was asked for
        while len(received) < most and (part := file.read(most - len(received))):
            received += part
        return bytes(received)
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot be read ({error}). Give a file that is open for reading.") from error


def _read_path(path: Path, most: int) -> bytes:
    try:
        if not path.is_dir():
            with path.open("rb") as opened:
                return opened.read(most)
    except OSError as error:
        raise InputError(f"{path}: cannot be opened ({error.strerror}). Check the path.") from error
    raise InputError(f"{path}: is a folder. Give the files in it.")


def _is_seekable(source: Any) -> bool:
    return hasattr(source, "seekable") and source.seekable()


@contextmanager
def _rewound(file: IO[bytes]) -> Iterator[None]:
    with _POSITION:
        position = file.tell()
        file.seek(0)
        try:
            yield
        finally:
            file.seek(position)
