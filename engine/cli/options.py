"""The options that several commands share."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ..classification.methods import DEFAULT, METHODS
from ..features.extract import FEATURES
from ..matching.consensus import DEFAULT_MATCHER, MATCHERS
from ..preprocessing.steps import STEPS


def add_modules(parser: ArgumentParser) -> None:
    parser.add_argument("--method", choices=METHODS, default=DEFAULT, help="default: %(default)s")
    parser.add_argument(
        "--steps",
        nargs="+",
        choices=STEPS,
        default=(),
        metavar="STEP",
        help="further preprocessing, in order, of: %(choices)s",
    )
    parser.add_argument(
        "--features",
        nargs="+",
        choices=FEATURES,
        default=tuple(FEATURES),
        metavar="FEATURE",
        help="for the feature table, of: %(choices)s (default: all)",
    )
    parser.add_argument("--matcher", choices=MATCHERS, default=DEFAULT_MATCHER, help="default: %(default)s")


def modules_in(options: Namespace) -> dict[str, Any]:
    """The keyword arguments for `enroll`."""
    return {
        "method": options.method,
        "steps": tuple(options.steps),
        "features": tuple(options.features),
        "matcher": options.matcher,
    }


def add_same_person(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--same-person", action="store_true", help="vouch that all references are one person's, however they differ"
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def count(text: str) -> int:
    """A whole number from 1 up; argparse puts this function's name in its message."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
