"""Sides or documents laid side by side, so that one pass of array operations summarizes all."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexrank.greedy import best_of_each
from lexrank.inputs import per_entry, with_values


class Grouped(NamedTuple):
    """Sentence counts in which each group has its own column for each of its words."""

    counts: sparse.csr_array
    groups: np.ndarray  # per sentence
    group_of_column: np.ndarray
    word_of_column: np.ndarray

    def from_words(self, by_group: sparse.csr_array) -> np.ndarray:
        """A group-by-word matrix as one value per column."""
        if not len(self.word_of_column):
            return np.zeros(0)
        return by_group[self.group_of_column, self.word_of_column]

    def group_sum(self, per_column: np.ndarray) -> np.ndarray:
        """For each sentence, the sum over its group's columns."""
        n_groups = self.groups.max(initial=0) + 1
        return np.bincount(self.group_of_column, per_column, n_groups)[self.groups]


def separate(counts: sparse.csr_array, groups: np.ndarray) -> Grouped:
    n_words = max(counts.shape[1], 1)
    cells, columns = np.unique(
        per_entry(counts, groups.astype(np.int64)) * n_words + counts.indices, return_inverse=True
    )
    own = sparse.csr_array((counts.data, columns, counts.indptr), (len(groups), len(cells)))
    return Grouped(own, groups, *np.divmod(cells, n_words))


def positions_in(groups: np.ndarray) -> np.ndarray:
    """How many sentences of its group come before each sentence."""
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    positions = np.empty(len(groups), dtype=np.intp)
    positions[order] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return positions


def grow(
    grouped: Grouped,
    n: int,
    term: Callable[[np.ndarray, np.ndarray], np.ndarray],
    score: Callable[[np.ndarray, np.ndarray], np.ndarray],
    *,
    only_gains: bool = False,
) -> np.ndarray:
    """Add to each group's summary the sentence that leaves it with the best score, n times.

    A summary scores `score(Σ term(count, column), length)`, so trying a sentence touches only
    its own words. A sentence with the same counts as a chosen one is passed over.
    """
    counts, groups = grouped.counts, grouped.groups
    lengths, squares = counts.sum(axis=1), with_values(counts, counts.data**2).sum(axis=1)
    summary, columns = np.zeros(counts.shape[1]), np.arange(counts.shape[1])
    allowed, chosen = lengths > 0, [np.zeros(0, dtype=np.intp)]
    for _ in range(n):
        if not allowed.any():
            break
        terms = term(summary, columns)
        total, length = grouped.group_sum(terms), grouped.group_sum(summary)
        gains = term(summary[counts.indices] + counts.data, counts.indices) - terms[counts.indices]
        scores = score(total + with_values(counts, gains).sum(axis=1), length + lengths)
        if only_gains:
            allowed &= scores > score(total, length)
        chosen.append(best_of_each(groups, scores, allowed))
        added = counts[chosen[-1]].sum(axis=0)
        summary += added
        distances = squares - 2 * (counts @ added) + grouped.group_sum(added**2)
        allowed &= distances > 1e-9 * squares
    return np.concatenate(chosen)
