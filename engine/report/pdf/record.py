"""The PDF's record: the case, the items, the propositions, the method and its limits."""

from reportlab.platypus import CondPageBreak, Flowable

from ...check.notes import turns
from ...check.result import Result
from ...preprocessing.signature import Signature
from .. import numbers, palette, wording
from ..particulars import Particulars
from .layout import WIDTH, facts, grid, table
from .portraits import Portraits
from .text import BULLET, CAPTION, HEADING, SMALL, STRONG, lines, text

CANDIDATES = 12  # pictured at most; a page of dense writing has many more

QUESTION = "Was the questioned signature written by the person who wrote the references?"
AUTHORSHIP = (
    "Paraph computed the findings and wrote this report. A case reference, an examiner's name and an examiner's notes "
    "are printed as they were entered: they bear on no figure, and Paraph has not checked them."
)
PROPOSITIONS = {
    "H1: the signer": "The questioned signature was written by the writer of the references, in their usual way.",
    "H2: an imitator": "It was written by someone else, who had seen the signature and was imitating it.",
}
ASSUMED = (
    "The references are assumed to be genuine, and to show how the signer wrote at the time. Nothing else about the "
    "case was taken into account. If an assumption fails, or another proposition is put forward, such as disguise by "
    "the signer, the evaluation has to be made again."
)
PREPARATION = (
    "Each signature is cut from its page, separated from the paper and brought to a standard size. Paper tone, overall "
    "ink darkness, size on the page, file name and file format are not evidence."
)
FURTHER_LIMITS = (
    "The ratio says how much the findings should shift a belief, not where the belief should end. That depends on the "
    "rest of the case, which is for the reader to weigh.",
    "A picture does not show the order or the speed of the strokes, indentations, guide lines, or whether the "
    "signature was put on the document by a pen at all. Pen pressure is inferred from the darkness and the width of "
    "the line. A pasted or traced signature can be detected only if its model is among the references.",
    "The test signatures were written within days of their references, and imitated by volunteers. Years of change, "
    "illness, disguise and professional forgers have not been measured.",
    "The test signatures were clean scans. Photos, print that crosses the signature and another kind of pen bring "
    "more errors. A short, plain signature is easier to imitate than the average.",
    "Paraph is not an accredited forensic method, and this report is not an expert's opinion.",
)


def case(result: Result, particulars: Particulars, date: str) -> list[Flowable]:
    """What was asked, by whom, and everything that the chain or an analyst had to add."""
    rows = [
        *((label, lines(words)) for label, words in particulars.given()),
        ("Date", date),
        ("Question", QUESTION),
        ("Status", result.status),
    ]
    story = [facts(rows), text(AUTHORSHIP, SMALL)]
    coded = [f"{note} [{note.code}]" for note in result.notes]
    for title, sentences in ((wording.EDITED, result.edits), ("Paraph's notes on this check", coded)):
        if sentences:
            story += [CondPageBreak(50), text(title, HEADING), *(text(each, BULLET) for each in sentences)]
    return story


def items(result: Result, portraits: Portraits) -> list[Flowable]:
    """Each signature that was used, with what it takes to find it again."""
    roles = {"Questioned": result.questioned} | {f"Reference {n}": each for n, each in enumerate(result.references, 1)}
    rows = [[portraits.of(each, 135, 52), _item(role, each)] for role, each in roles.items()]
    return [
        table(
            rows, [150, WIDTH - 150], ("LINEBELOW", (0, 0), (-1, -1), 0.25, palette.RULE), splitInRow=1, spaceAfter=4
        ),
        text(
            "References are numbered by their content, not in the order given. Regions are measured from the top left "
            "corner of the upright page. Pictures in this report are resized and compressed, and are not to scale: for "
            "a close look, use the files.",
            SMALL,
        ),
        *_candidates(result, portraits),
    ]


def _item(role: str, signature: Signature) -> list[Flowable]:
    (x, y, width, height), (page_width, page_height) = signature.box, signature.region.page_size
    in_memory = signature.region.file_bytes is None
    size = "Given as pixels, not as a file" if in_memory else f"{signature.region.file_bytes:,} bytes"
    return [
        text(f"{role}: {signature.name}", STRONG),
        text(
            f"{size}. Page {signature.page}, {page_width} × {page_height} pixels. "
            f"Region used: {width} × {height} from x = {x}, y = {y}.",
            SMALL,
        ),
        *(text(turn, SMALL) for turn in turns([signature])),
        text(f"SHA-256{' of the pixels' if in_memory else ''}: {signature.sha256}", SMALL),
    ]


def _candidates(result: Result, portraits: Portraits) -> list[Flowable]:
    others = [place for place in result.places if place.id != result.questioned.place.id]
    if not others:
        return []
    read = {each.place.id: [portraits.of(each, WIDTH / 3 - 14, 45)] for each in result.candidates}
    shown = f" The first {CANDIDATES} are shown." if len(others) > CANDIDATES else ""
    cells = [
        [*read.get(place.id, []), text(f"{place}: {place.state.replace('_', ' ')}", CAPTION)]
        for place in others[:CANDIDATES]
    ]
    return [
        CondPageBreak(110),
        text("Other handwriting in the questioned file", HEADING),
        text(f"This report gives no verdict on the {numbers.count(len(others), 'other place')} found.{shown}"),
        grid(cells, across=3),
    ]


def propositions() -> list[Flowable]:
    """The two accounts that the ratio weighs."""
    return [facts(PROPOSITIONS.items()), text(ASSUMED)]


def method(result: Result, program: str) -> list[Flowable]:
    """Every module, so that the check can be repeated."""
    modules = []
    for stage, choice in result.modules.to_dict().items():
        names = ", ".join(choice) if isinstance(choice, list) else choice
        modules.append((stage.capitalize(), f"{names or 'none'} ({_standing(stage, result)})"))
    return [
        facts([("Program", program), ("Model", result.model), *modules]),
        *([] if "steps" in result.modules.changed else [text(PREPARATION)]),
        *([text(account)] if (account := result.modules.classifier.account) else []),
    ]


def _standing(stage: str, result: Result) -> str:
    return "not the default" if stage in result.modules.changed else "default"


def limits() -> list[Flowable]:
    """Those of page one, and those that an examiner would ask about."""
    return [text(limit, BULLET) for limit in (*wording.LIMITS, *FURTHER_LIMITS)]
