"""What Paraph writes never takes the place of a file that is there."""

import os
from itertools import count
from pathlib import Path


def set_aside(path: Path) -> Path | None:
    """Free the name, by turning report.pdf into report.earlier-1.pdf. Returns the new path, if there was a file."""
    if not (path.is_file() and path.stat().st_size):
        return None
    names = (path.with_stem(f"{path.stem}.earlier-{number}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
