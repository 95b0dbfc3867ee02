"""Longest common subsequences, with a row of the usual table held in one integer (Hyyrö 2004).

A zero at bit i of a row says that the subsequence grows by one at the reference's token i.
"""

from collections import Counter
from collections.abc import Iterator, Sequence


def lcs_length(summary: Sequence[int], reference: Sequence[int]) -> int:
    places = _places(reference)
    row = full = (1 << len(reference)) - 1
    for token in summary:
        matched = row & places.get(token, 0)
        row = (row + matched) | (row - matched)
    return len(reference) - (row & full).bit_count()


def union_lcs_length(summary: Sequence[Sequence[int]], reference: Sequence[Sequence[int]]) -> int:
    """Lin's summary-level count, over sentences. A summary token is credited once at most."""
    hits: Counter[int] = Counter()
    for sentence in reference:
        places = _places(sentence)
        union = {at for offered in summary for at in _trace(offered, places, len(sentence))}
        hits.update(sentence[at] for at in union)
    return (hits & Counter(token for offered in summary for token in offered)).total()


def _places(tokens: Sequence[int]) -> dict[int, int]:
    places: dict[int, int] = {}
    for at, token in enumerate(tokens):
        places[token] = places.get(token, 0) | 1 << at
    return places


def _trace(summary: Sequence[int], places: dict[int, int], length: int) -> Iterator[int]:
    """The reference positions of one LCS; among equals, the one that rouge-score picks."""
    row = full = (1 << length) - 1
    steps = []
    for token in summary:
        same = places.get(token, 0)
        matched = row & same
        row = ((row + matched) | (row - matched)) & full
        steps.append((same, same | ~row))
    for same, stops in reversed(steps):
        length = (stops & ((1 << length) - 1)).bit_length()
        if not length:
            return
        if same >> (length - 1) & 1:
            length -= 1
            yield length
