"""Everything that was fitted, as one value with one hash. The scripts in training/ write it."""

import hashlib
import json
import threading
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).with_name("fitted")
LIMITS = "limits.json"
RATES = "rates.json"  # measured with the other files, so it names their hash and is no part of it


class Model:
    """The shipped files, with any of them `changed`: networks as ONNX, and tables as JSON. Each is read when needed."""

    def __init__(self, changed: Mapping[str, bytes] | None = None) -> None:
        self.changed = dict(changed or {})
        self._tables: dict[str, Any] = {}
        self._networks: dict[str, cv2.dnn.Net] = {}
        self._running = {name: threading.Lock() for name in self._names}  # a network holds its input between calls

    @cached_property
    def hash(self) -> str:
        """Sixteen hex digits. A table counts by its values, since git may change its line ends."""
        digest = hashlib.sha256()
        for name in sorted(self._names - {RATES}):
            digest.update(name.encode())
            digest.update(json.dumps(self.table(name)).encode() if name.endswith(".json") else self.file(name))
        return digest.hexdigest()[:16]

    @property
    def limits(self) -> dict[str, Any]:
        """The thresholds that depend on the descriptors; training/limits.py says what each is."""
        return self.table(LIMITS)

    @property
    def rates(self) -> dict[int, Any]:
        """The measured error rates by count of references. Empty where they were measured with another model."""
        measured = dict(self.table(RATES))
        return {int(count): rates for count, rates in measured.items()} if measured.pop("model") == self.hash else {}

    def file(self, name: str) -> bytes:
        return self.changed[name] if name in self.changed else (FOLDER / name).read_bytes()

    def table(self, name: str) -> dict[str, Any]:
        """Shared among all callers, so not to be changed."""
        if name not in self._tables:
            self._tables[name] = json.loads(self.file(name))
        return self._tables[name]

    def run(self, name: str, outputs: list[str], **inputs: np.ndarray) -> list[NDArray[np.float32]]:
        """A network's named outputs. Safe to call from several threads."""
        with self._running[name]:
            if name not in self._networks:
                self._networks[name] = cv2.dnn.readNetFromONNX(np.frombuffer(self.file(name), np.uint8))
            for key, values in inputs.items():
                self._networks[name].setInput(values, key)
            return [np.array(output, np.float32) for output in self._networks[name].forward(outputs)]

    def with_file(self, name: str, data: bytes) -> "Model":
        return Model(self.changed | {name: data})

    @property
    def _names(self) -> set[str]:
        return {path.name for kind in ("*.onnx", "*.json") for path in FOLDER.glob(f"[!.]{kind}")} | set(self.changed)

    def __reduce__(self) -> Any:
        """A worker has the shipped files itself."""
        return "SHIPPED" if self is SHIPPED else (Model, (self.changed,))


SHIPPED = Model()
