"""`paraph evaluate`."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from ..errors import InputError
from ..evaluation.corpus import Corpus, read_corpus
from ..evaluation.experiments import EXPERIMENTS, REFERENCES, REFUSALS, run_experiments, tables_of
from ..evaluation.export import checks_csv
from ..evaluation.protocol import check_plan, omissions, run_checks
from ..evaluation.summary import Summary, by_signer, summarise
from ..evaluation.table import PERCENT, Table
from ..model import SHIPPED
from ..modules import Modules
from ..report.spreadsheet import ENCODING
from .options import add_json, add_modules, count, modules_in
from .output import write
from .workers import add_workers, workers

KINDS = {"genuine": "genuine", "skilled": "skilled forgeries", "other": "other signers"}


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpus", type=Path, metavar="CORPUS", help="folder or zip file with <signer>/genuine and <signer>/forged"
    )
    parser.add_argument("--references", type=count, metavar="N", help="drawn for each signer")
    parser.add_argument("--repeats", type=count, default=1, metavar="R", help="draws per signer (default: 1)")
    parser.add_argument("--signers", nargs="+", metavar="NAME", help="only these signers")
    parser.add_argument("--per-signer", action="store_true", help="give each signer's errors too")
    parser.add_argument("--csv", type=Path, metavar="OUT.csv", help="write a row for each check")
    parser.add_argument(
        "--experiment", nargs="+", choices=EXPERIMENTS, metavar="NAME", help="run the thesis's instead: %(choices)s"
    )
    add_modules(parser)
    add_workers(parser)
    add_json(parser)


def run(options: Namespace) -> bool:
    if options.experiment and (options.csv or options.per_signer):
        raise InputError("An experiment gives tables only. Leave out --csv and --per-signer, or --experiment.")
    if not (options.experiment or options.references):
        raise InputError("Say how many references to draw for each signer, such as --references 5.")
    if options.experiment and options.references == 1:
        raise InputError("The experiments need a spread, which one reference cannot show. Draw at least 2.")
    if options.csv and options.csv.suffix.lower() != ".csv":  # so that a slip cannot overwrite the corpus
        raise InputError(f"{options.csv}: is no name for the table of checks. End it with .csv.")
    corpus = read_corpus(options.corpus.absolute(), signers=options.signers)
    (_experiment if options.experiment else _evaluate)(corpus, options)
    return True


def _experiment(corpus: Corpus, options: Namespace) -> None:
    modules, references = Modules(**modules_in(options)), options.references or REFERENCES
    check_plan(corpus, references, modules)
    with workers(options):
        measured = run_experiments(
            corpus, options.experiment, modules, references=references, repeats=options.repeats, jobs=None
        )
        signers = list(tqdm(measured, total=len(corpus), unit="signer"))
    _tell([*omissions(corpus, references), *(cause for signer in signers for cause in signer[REFUSALS])])
    for name, own in tables_of(signers).items():
        for table in own:
            print(json.dumps({"experiment": name} | table.to_dict()) if options.json else f"{table.to_markdown()}\n")


def _evaluate(corpus: Corpus, options: Namespace) -> None:
    modules = Modules(**modules_in(options))
    check_plan(corpus, options.references, modules)
    if options.csv and not os.access(options.csv.parent, os.W_OK):  # a wrong path should not cost the whole run
        raise InputError(f"{options.csv}: cannot be written, as its folder is missing or locked. Choose another place.")
    with workers(options):
        found = run_checks(corpus, counts=[options.references], repeats=options.repeats, jobs=None, **vars(modules))
        checks = [check for own in tqdm(found, total=len(corpus), unit="signer") for check in own]
    _tell(left_out := omissions(corpus, options.references, checks))
    if all(check.refusal for check in checks):
        raise InputError("Every check was refused.")
    if options.csv:
        write(options.csv, checks_csv(checks).encode(ENCODING, errors="replace"))
    summary, signers = summarise(checks), by_signer(checks) if options.per_signer else {}
    if options.json:
        about = {"corpus": options.corpus.resolve().name, **modules.to_dict(), "references": options.references}
        each = {"per_signer": {name: asdict(own) for name, own in signers.items()}} if signers else {}
        print(json.dumps(about | asdict(summary) | each | {"model": SHIPPED.hash, "left_out": left_out}))
        return
    print(f"{options.corpus}: {summary.signers} signers, {options.references} references, method {options.method}")
    print(_tables(summary))
    if signers:
        print(f"\n{_signers_table(signers).to_markdown()}")


def _tell(sentences: Sequence[str]) -> None:
    """Without a word, an unreadable corpus would pass for one on which the method fails."""
    for sentence in dict.fromkeys(sentences):
        print(f"paraph: {sentence}", file=sys.stderr)


def _signers_table(signers: dict[str, Summary]) -> Table:
    rows = [
        (name, *((rates.eer, rates.far, rates.frr, rates.aer) if (rates := own.skilled) else (None,) * 4))
        for name, own in signers.items()
    ]
    columns = {"Signer": "", **dict.fromkeys(("EER", "FAR", "FRR", "AER"), PERCENT)}
    return Table("Each signer against skilled forgeries", columns, rows)


def _tables(summary: Summary) -> str:
    rows = [(), ("genuine against", "EER", "per signer", "FAR", "FRR", "AER", "Cllr")]
    for kind, rates in (("skilled", summary.skilled), ("other", summary.other)):
        if rates:
            shares = (rates.eer, rates.eer_per_signer, rates.far, rates.frr, rates.aer)
            rows.append((KINDS[kind], *(f"{share:.1%}" for share in shares), f"{rates.cllr:.2f}"))
    rows += [(), ("questioned", "checks", *summary.verdicts["genuine"])]
    for kind, verdicts in summary.verdicts.items():
        rows.append((KINDS[kind], str(summary.checks[kind]), *(f"{share:.1%}" for share in verdicts.values())))
    return "\n".join("".join(f"{cell:>14}" if i else f"{cell:18}" for i, cell in enumerate(row)) for row in rows)
