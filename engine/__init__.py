"""Paraph: off-line signature verification that shows its reasons."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .chain import Signer, enroll
    from .check.result import Result
    from .classification.error_model import predicted_error
    from .errors import InputError
    from .finding.regions import Region, find_signatures

__all__ = ["InputError", "Region", "Result", "Signer", "enroll", "find_signatures", "predicted_error"]

_HOMES = ("errors", "finding.regions", "classification.error_model", "chain")


def __getattr__(name: str) -> Any:
    """The public names are loaded on first use, so that a command can catch Ctrl+C before the slow imports."""
    if name in ("classification", "features", "matching", "modules", "preprocessing"):  # the manual names these
        import_module(".chain", __name__)
        return globals()[name]
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(f".{home}", __name__) for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return [*globals(), *__all__]
