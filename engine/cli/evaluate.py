"""`paraph evaluate`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from ..classification.methods import method_named
from ..errors import InputError
from ..evaluation.corpus import read_corpus
from ..evaluation.protocol import run_checks
from ..evaluation.summary import Summary, summarise
from ..notes import too_few
from .options import add_json, add_modules, count

KINDS = {"genuine": "genuine", "skilled": "skilled forgeries", "other": "other signers"}


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="folder with <signer>/genuine and <signer>/forged")
    parser.add_argument("--references", type=count, required=True, metavar="N", help="drawn for each signer")
    parser.add_argument("--repeats", type=count, default=1, metavar="R", help="draws per signer (default: 1)")
    parser.add_argument("--signers", nargs="+", metavar="NAME", help="only these signers")
    add_modules(parser)
    add_json(parser)


def run(options: Namespace) -> bool:
    corpus = read_corpus(options.corpus, signers=options.signers)
    if options.references < (least := method_named(options.method).least_references):
        raise InputError(too_few(options.method, least, ()))
    if all(len(signer.genuine) <= options.references for signer in corpus):
        raise InputError(
            f"{options.corpus}: no signer has more than {options.references} genuine signatures. Draw fewer."
        )
    by_signer = run_checks(corpus, counts=[options.references], method=options.method, repeats=options.repeats)
    summary = summarise([check for checks in tqdm(by_signer, total=len(corpus), unit="signer") for check in checks])
    if options.json:
        about = {"corpus": options.corpus.resolve().name, "method": options.method, "references": options.references}
        print(json.dumps(about | asdict(summary)))
    else:
        print(f"{options.corpus}: {summary.signers} signers, {options.references} references, method {options.method}")
        print(_tables(summary))
    return True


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
