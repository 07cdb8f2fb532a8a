"""What training and the benchmarks keep between runs, and how a fit is written."""

import hashlib
import json
import os
import pickle
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import paraph
from paraph.model import FOLDER, Model

WORK = Path(os.environ.get("PARAPH_WORK", "work"))  # it holds real signatures, so git ignores it
VIEWS = ("batch", "cli", "report", "service")  # the folders of the engine on which no figure depends

T = TypeVar("T")


def kept(name: str, model: Model, compute: Callable[[], T]) -> T:
    """Computed once for each model and each state of the engine's code, so that no old figure passes for a new one."""
    store = WORK / f"{name}-{model.hash}-{_engine()}.pickle"
    if not store.exists():
        WORK.mkdir(exist_ok=True)
        store.write_bytes(pickle.dumps(compute()))
    return pickle.loads(store.read_bytes())


def table_file(entries: Mapping[Any, Any], *, decimals: int = 4) -> bytes:
    """JSON with an entry to a line."""

    def rounded(entry: Any) -> Any:
        return json.loads(json.dumps(entry), parse_float=lambda text: round(float(text), decimals))

    lines = (f"{json.dumps(str(name))}: {json.dumps(rounded(entry))}" for name, entry in entries.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def ship(model: Model) -> None:
    """Make it the model that Paraph uses from now on."""
    for name, data in model.changed.items():
        (FOLDER / name).write_bytes(data)


@cache
def _engine() -> str:
    root = Path(paraph.__file__).parent
    files = sorted(path for path in root.rglob("*.py") if path.relative_to(root).parts[0] not in VIEWS)
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
