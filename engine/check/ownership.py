"""Which of the handwriting in the reference files is the signer's. Where that is unclear, none is taken."""

from collections import Counter
from collections.abc import Sequence

SHEET = 0.75  # judgement: share of a page's handwriting that must be one signature for it to be a specimen sheet


def signers_groups(groups: Sequence[int], files: Sequence[int], pages: Sequence[int]) -> set[int]:
    """The groups that are the signer's. Each piece of handwriting has a group of look-alikes, a file and a page."""
    by_file = [[i for i, own in enumerate(files) if own == file] for file in set(files)]
    plain = set()
    for pieces in by_file:
        [(group, count)] = Counter(groups[i] for i in pieces).most_common(1)
        # Over several pages, the one who signs most often may well be the other party.
        if count == len(pieces) or (count >= SHEET * len(pieces) and len({pages[i] for i in pieces}) == 1):
            plain.add(group)
    # A file in another style must not undo what the letters showed, so those that it does not explain still count.
    letters = [own for pieces in by_file if not (own := {groups[i] for i in pieces}) & plain]
    return plain | _shared(letters)


def _shared(letters: Sequence[set[int]]) -> set[int]:
    """The group that recurs on at least half of them, and on more than any other."""
    counts = Counter(group for letter in letters for group in letter)
    most = max(counts.values(), default=0)
    leading = {group for group, count in counts.items() if count == most}
    return leading if len(leading) == 1 and 2 * most >= len(letters) else set()
