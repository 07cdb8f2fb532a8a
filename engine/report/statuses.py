"""Why a verdict was withheld, and what would settle the case."""

from dataclasses import dataclass

from ..check.result import Status


@dataclass(frozen=True)
class Withheld:
    label: str
    cause: str  # completes "The evidence was not weighed, because"
    next_steps: tuple[str, ...]


WITHHELD: dict[Status, Withheld] = {
    "copy": Withheld(
        "Copy of a reference",
        "it is a copy of a reference",
        (
            "What would settle it: if the same signature was given twice by mistake, take it out of the references "
            "and check again.",
            "If not, ask for the original document and show it to a forensic document examiner.",
        ),
    ),
    "not_found": Withheld(
        "Signature not found",
        "nothing in the file can safely be taken for the signature in question",
        (
            "What would settle it: if the file is signed, draw a box round the signature and check again.",
            "Make sure that this is the right file, and that it has the signed page.",
        ),
    ),
    "several": Withheld(
        "Several signatures",
        "several signatures could be meant",
        (
            "What would settle it: choose the signature that is in doubt, or check each in turn.",
            "If one of them cannot be read, get a sharper picture of it.",
        ),
    ),
    "incomplete": Withheld(
        "Incomplete signature",
        "only a part of it can be compared with the references",
        (
            "What would settle it: a picture of the whole signature, with a box round it and round nothing else.",
            "If the signer used another form of the name, add references in that form.",
        ),
    ),
    "unconfirmed_style": Withheld(
        "References disagree",
        "it resembles only references that may be another person's",
        (
            "What would settle it: confirm that all the references are the same person's, or take out those that "
            "are not.",
        ),
    ),
}
