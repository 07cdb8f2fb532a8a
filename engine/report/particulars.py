"""What whoever orders a report may add to it."""

from dataclasses import dataclass, fields

from ..errors import InputError

LONGEST = {"case": 200, "examiner": 200, "notes": 5000}  # characters; judgement: two lines, and a page
LABELS = {"case": "Case reference", "examiner": "Examiner", "notes": "Examiner's notes"}


@dataclass(frozen=True)
class Particulars:
    """Plain text, each part optional. Raises InputError for one that is longer than LONGEST."""

    case: str = ""
    examiner: str = ""
    notes: str = ""

    def __post_init__(self) -> None:
        for name, most in LONGEST.items():
            if (length := len(getattr(self, name))) > most:
                raise InputError(f"{LABELS[name]}: has {length:,} characters, and the limit is {most:,}. Shorten it.")

    def given(self) -> list[tuple[str, str]]:
        """The label and the words of each part that is not blank."""
        return [(LABELS[each.name], words) for each in fields(self) if (words := getattr(self, each.name).strip())]
