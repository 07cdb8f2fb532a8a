"""A refusal as a value that a page can keep and show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ..errors import InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Refusal:
    """The message of an InputError. The error itself would keep the decoded pixels alive through its traceback."""

    message: str


def attempt(compute: Callable[[], T]) -> T | Refusal:
    """What `compute` returns, or why the engine refused."""
    try:
        return compute()
    except InputError as error:
        return Refusal(str(error))
