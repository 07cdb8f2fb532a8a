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
    if plain:
        return plain
    # Only letters and the like: the signer is on most of them, and on more than anybody else.
    (group, count), *rest = Counter(g for pieces in by_file for g in {groups[i] for i in pieces}).most_common()
    return {group} if 2 * count > len(by_file) and all(other < count for _, other in rest) else set()
