"""The rows that an unfinished batch has done, each under a fingerprint of all that its outcome depends on."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..reading.folders import reference_files
from .cases import Case

PROGRESS = ".paraph-progress.sqlite"

Cells = dict[str, str]


class Progress:
    """SQLite keeps each change whole wherever the process is killed, and keeps the rows out of memory."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def __iter__(self) -> Iterator[tuple[bytes, Cells]]:
        return ((key, json.loads(cells)) for key, cells in self._database.execute("SELECT * FROM done"))

    def __getitem__(self, key: bytes) -> Cells:
        return json.loads(self._database.execute("SELECT cells FROM done WHERE key = ?", [key]).fetchone()[0])

    def add(self, rows: Iterable[tuple[bytes, Cells]]) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO done VALUES (?, ?)", ((k, json.dumps(v)) for k, v in rows))

    def keep_only(self, keys: set[bytes]) -> None:
        with self._database:
            self._database.executemany("DELETE FROM done WHERE key = ?", [[key] for key, _ in self if key not in keys])


@contextmanager
def progress_in(folder: Path) -> Iterator[Progress]:
    """Shuts other batches out of the folder. The file is removed once it is left without rows."""
    path = folder / PROGRESS
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS done (key BLOB PRIMARY KEY, cells TEXT); COMMIT"
            )
            try:
                yield Progress(database)
            finally:
                if not database.execute("SELECT count(*) FROM done").fetchone()[0]:
                    database.close()
                    path.unlink()
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InputError(f"{folder}: another batch is writing here. Wait, or choose another folder.") from error
        raise InputError(f"{path}: cannot be used ({error}). Check the disk, or delete it to start afresh.") from error


def fingerprints(cases: Sequence[Case], reports: Sequence[str], options: object) -> list[bytes]:
    """One for each case and the name of its report. It changes with the files, the options and Paraph itself."""
    package = Path(__file__).parents[1]
    program = [_stamp(path) for path in sorted(package.rglob("*.*")) if "__pycache__" not in path.parts]
    common = _digest(program, options)

    @cache
    def signer(references: str) -> bytes:
        try:
            return _digest(references, *map(_stamp, reference_files(Path(references))))
        except (OSError, InputError):  # enrolling will give the cause
            return _digest(references)

    return [
        b"" if case.error else _digest(common, signer(case.references), _stamp(Path(case.questioned)), report)
        for case, report in zip(cases, reports, strict=True)
    ]


def _stamp(path: Path) -> tuple[object, ...]:
    """Tells a changed file without reading it. A copy can keep the time of modification, but not that of change."""
    try:
        status = path.stat()
    except OSError:
        return (path,)
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(ascii(parts).encode()).digest()
