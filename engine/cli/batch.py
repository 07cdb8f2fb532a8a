"""`paraph batch`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..batch.cases import read_cases
from ..batch.output import RESULTS
from ..batch.run import run_batch
from ..errors import InputError
from ..modules import Modules
from ..report.numbers import count
from .options import add_modules, add_same_person, modules_in
from .workers import add_workers, workers


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("cases", type=Path, metavar="CASES.csv", help="columns: questioned, references, optionally id")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help=f"for {RESULTS}")
    parser.add_argument("--reports", action="store_true", help="also write a PDF for each case")
    add_same_person(parser)
    add_modules(parser)
    add_workers(parser)


def run(options: Namespace) -> bool:
    modules = vars(Modules(**modules_in(options)))  # a wrong choice is refused once, and not in every row
    cases = read_cases(options.cases)
    try:
        with workers(options):
            counts = run_batch(
                cases, options.out, modules | {"same_person": options.same_person}, reports=options.reports
            )
    except OSError as error:
        place = error.filename or options.out
        raise InputError(f"{place}: cannot be written ({error.strerror}). Mend that, and run again.") from error
    tally = ", ".join(f"{counts[kind]} {kind}" for kind in ("match", "no_match", "inconclusive", "error"))
    print(f"{options.out / RESULTS}: {count(len(cases), 'case')}: {tally}")
    return not counts["error"]
