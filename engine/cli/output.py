"""The files that a command writes where the user says."""

import sys
from pathlib import Path

from ..errors import InputError
from ..report.keeping import set_aside


def write(path: Path, data: bytes) -> None:
    """A file that has the name already is kept beside the new one. Raises InputError where that cannot be done."""
    try:
        if earlier := set_aside(path):
            print(f"paraph: {path}: was there already, and is kept as {earlier.name}.", file=sys.stderr)
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from error
