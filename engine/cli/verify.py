"""`paraph verify`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..chain import enroll
from ..check.result import Result
from ..errors import InputError, cause_of
from ..reading.folders import is_folder, reference_files
from ..report import numbers, wording
from ..report.particulars import LABELS, LONGEST, Particulars
from .options import add_json, add_modules, add_same_person, count, modules_in
from .output import write


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("questioned", nargs="+", type=Path, metavar="QUESTIONED")
    parser.add_argument("--references", nargs="+", type=Path, required=True, metavar="FILE_OR_FOLDER")
    parser.add_argument("--page", type=count, metavar="N", help="look only at this page of the questioned files")
    parser.add_argument(
        "--box", type=int, nargs=4, metavar=("X", "Y", "WIDTH", "HEIGHT"), help="and only here, in pixels"
    )
    parser.add_argument("--report", type=Path, metavar="OUT.pdf", help="write the PDF; OUT-1.pdf and so on for several")
    for name, most in LONGEST.items():
        parser.add_argument(
            f"--{name}", default="", metavar="TEXT", help=f"{LABELS[name].lower()} for the PDF, up to {most} characters"
        )
    add_same_person(parser)
    add_modules(parser)
    add_json(parser)


def run(options: Namespace) -> bool:
    """Check each questioned file, going on past a refused one. Returns whether all could be checked."""
    particulars = Particulars(options.case, options.examiner, options.notes)
    if particulars.given() and not options.report:
        raise InputError("--case, --examiner and --notes appear only in the PDF. Add --report OUT.pdf.")
    if options.report and is_folder(options.report):
        raise InputError(f"{options.report}: is a folder. Give the report a file's name, such as report.pdf.")
    references = [file for path in options.references for file in reference_files(path)]
    signer = enroll(references, same_person=options.same_person, **modules_in(options))
    complete = True
    for number, path in enumerate(options.questioned, start=1):
        try:
            result = signer.verify(path, page=options.page, box=options.box)
            printed = json.dumps(result.to_dict()) if options.json else _text(result)
            pdf = result.to_pdf(**vars(particulars)) if options.report else b""
        except Exception as error:
            complete, cause = False, cause_of(error, str(path))
            print(f"paraph: {cause}", file=sys.stderr)
            if options.json:  # keeps the lines in step with the arguments
                print(json.dumps({"questioned": path.name, "error": cause}), flush=True)
            continue
        print(printed, flush=True)
        if report := options.report:
            several = len(options.questioned) > 1
            _write(
                pdf,
                report.with_stem(f"{report.stem}-{number}") if several else report,
                [*references, *options.questioned],
            )
    return complete


def _write(pdf: bytes, path: Path, inputs: list[Path]) -> None:
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise InputError(f"{path}: is one of the files being checked. Give the report another name.")
    write(path, pdf)


def _text(result: Result) -> str:
    judged = result.status == "judged"
    lines = [
        wording.headline(result),
        f"{wording.support(result)} {wording.basis(result)}",
        *(f"{numbers.signed(part.log10_lr):>7}  {part.name}" for part in result.evidence),
        *([f"{numbers.signed(result.log10_lr):>7}  log10 ratio, as reported"] if judged else []),
        *(f"{note} [{note.code}]" for note in result.notes),
        *([] if judged else wording.next_steps(result)),
        *(["Confirm it with --same-person."] if result.status == "unconfirmed_style" else []),
        *(f"{place.state.replace('_', ' ').capitalize()}: {place}" for place in result.places),
        f"Status: {result.status}. Model: {result.model}.",
    ]
    return "\n  ".join([f"{result.questioned.name}: {result.verdict}", *lines])
