"""The `paraph` command. Exit status 0 when the job ran, whatever the verdict; 2 for refused input or usage."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError
from .interrupts import INTERRUPTED, prompt_exit

REFUSED = 2
# Each is a module with `add_options(parser)` and `run(options)`, which tells whether all input could be used.
COMMANDS = {
    "verify": "check questioned signatures against references",
    "evaluate": "measure error rates on a corpus",
    "batch": "check the cases in a CSV file",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Windows-1252 has no minus sign, and few names
    try:
        with prompt_exit():
            return _run(_parser(arguments).parse_args(arguments))
    except InputError as error:
        print(f"paraph: {error}", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(options: argparse.Namespace) -> int:
    if options.command:
        return 0 if options.run(options) else REFUSED
    from ..dashboard.launch import serve

    return serve(options.host, options.port)


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    from .options import count  # slow, so not before Ctrl+C is caught

    parser = argparse.ArgumentParser(prog="paraph", description="Check signatures. With no command, serve the page.")
    parser.add_argument("--host", default="127.0.0.1", help="address to serve the page on (default: %(default)s)")
    parser.add_argument("--port", type=count, default=8501, help="its port (default: %(default)s)")
    commands = parser.add_subparsers(dest="command")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose)
        if name in arguments:  # a check should not wait for the libraries of the other commands
            module = import_module(f".{name}", __name__)
            module.add_options(command)
            command.set_defaults(run=module.run)
    return parser
