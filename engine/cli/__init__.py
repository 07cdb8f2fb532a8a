"""The `paraph` command. Exit status 0 when the job ran, whatever the verdict; 2 for refused input or usage."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ..classification.methods import DEFAULT, METHODS
from ..errors import InputError

REFUSED = 2


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # Each command imports its own libraries, so that a check does not wait for Streamlit or joblib.
    try:
        if options.command == "verify":
            from .verify import verify

            return 0 if verify(options) else REFUSED
        if options.command == "evaluate":
            from .evaluate import evaluate

            evaluate(options)
            return 0
        from ..dashboard.launch import serve

        return serve(options.host, options.port)
    except InputError as error:
        print(f"paraph: {error}", file=sys.stderr)
        return REFUSED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="paraph", description="Check signatures. With no command, serve the page.")
    parser.add_argument("--host", default="127.0.0.1", help="address to serve the page on (default: %(default)s)")
    parser.add_argument("--port", type=count, default=8501, help="its port (default: %(default)s)")
    commands = parser.add_subparsers(dest="command")

    verify = commands.add_parser("verify", help="check questioned signatures against references")
    verify.add_argument("questioned", nargs="+", type=Path, metavar="QUESTIONED")
    verify.add_argument("--references", nargs="+", type=Path, required=True, metavar="FILE_OR_FOLDER")
    verify.add_argument("--page", type=count, metavar="N", help="look only at this page of the questioned files")
    verify.add_argument(
        "--box", type=int, nargs=4, metavar=("X", "Y", "WIDTH", "HEIGHT"), help="and only here, in pixels"
    )
    verify.add_argument("--report", type=Path, metavar="OUT.pdf", help="write the PDF; OUT-1.pdf and so on for several")

    evaluate = commands.add_parser("evaluate", help="measure error rates on a corpus")
    evaluate.add_argument(
        "corpus", type=Path, metavar="CORPUS", help="folder with <signer>/genuine and <signer>/forged"
    )
    evaluate.add_argument("--references", type=count, required=True, metavar="N", help="drawn for each signer")
    evaluate.add_argument("--repeats", type=count, default=1, metavar="R", help="draws per signer (default: 1)")
    evaluate.add_argument("--signers", nargs="+", metavar="NAME", help="only these signers")

    for command in (verify, evaluate):
        command.add_argument("--method", choices=METHODS, default=DEFAULT, help="default: %(default)s")
        command.add_argument("--json", action="store_true", help="print JSON, one object a line")
    return parser


def count(text: str) -> int:
    """A whole number from 1 up; argparse puts this function's name in its message."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
