"""Longest common subsequences, with a row of the usual table held in one integer.

A zero at bit i of a row says that the subsequence grows by one at the reference's token i.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

_WORD_BITS = 64
_MOST_STEPS = 256
_FEWEST_PAIRS = 32  # below this, a NumPy call per step costs more than it saves


def lcs_lengths(words: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """For n summaries and then their n references, where no two pairs share a word number.

    Pairs whose row fits a machine word take each step together.
    """
    n_pairs, sizes = len(offsets) // 2, np.diff(offsets)
    lengths, short = np.zeros(n_pairs, dtype=np.int64), np.zeros(n_pairs, dtype=bool)
    if n_pairs >= _FEWEST_PAIRS:
        short = (sizes[:n_pairs] <= _MOST_STEPS) & (sizes[n_pairs:] <= _WORD_BITS)
        text = np.repeat(np.arange(len(sizes)), sizes)
        at, taken = np.arange(len(words)) - offsets[text], np.tile(short, 2)[text]
        ours, theirs = taken & (text < n_pairs), taken & (text >= n_pairs)
        places = np.zeros(words.max(initial=0) + 1, dtype=np.uint64)
        np.add.at(places, words[theirs], 1 << at[theirs].astype(np.uint64))
        steps = np.zeros((at[ours].max(initial=0) + 1, n_pairs), dtype=np.uint64)
        steps[at[ours], text[ours]] = places[words[ours]]
        rows = ~np.zeros(n_pairs, dtype=np.uint64)
        for same in steps:
            matched = rows & same
            rows = (rows + matched) | (rows - matched)
        lengths += np.bitwise_count(~rows)
    for pair in np.flatnonzero(~short).tolist():
        lengths[pair] = lcs_length(
            *(words[offsets[i] : offsets[i + 1]].tolist() for i in (pair, pair + n_pairs))
        )
    return lengths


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
