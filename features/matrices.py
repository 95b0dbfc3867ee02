"""Tokens to count matrices: stemmed words, and words with their bigrams."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from features.tokens import Tokens


class Features(NamedTuple):
    """Counts per text and feature. `names` identify the columns; `labels` are for readers."""

    counts: sparse.csr_array
    names: list[str]
    labels: list[str]

    def select(self, columns: np.ndarray) -> Features:
        """Only these columns, given as positions."""
        positions = columns.tolist()
        return Features(
            self.counts[:, columns],
            [self.names[at] for at in positions],
            [self.labels[at] for at in positions],
        )

    def aligned_to(self, names: Sequence[str]) -> sparse.csr_array:
        """The counts under another vocabulary; features that it lacks are dropped."""
        column = pd.Index(names, dtype=object).get_indexer(pd.Index(self.names, dtype=object))
        return self.counts @ indicator(column, len(names))


def indicator(groups: np.ndarray, n_groups: int) -> sparse.csr_array:
    """One row per item with a 1 in its group's column, and none where the group is negative."""
    member = groups >= 0
    offsets = np.concatenate([[0], np.cumsum(member)])
    return count_matrix(groups[member], offsets, n_groups)


def sum_rows(matrix: Any, groups: np.ndarray, n_groups: int) -> Any:
    """Add rows up by group, such as sentences by document. They may be dense or sparse."""
    adder = indicator(groups, n_groups).T.tocsr()
    return adder.astype(np.float32 if matrix.dtype == np.float32 else adder.dtype) @ matrix


def unit(rows: Any) -> Any:
    """Dense or sparse rows, scaled to length 1. An empty row stays empty."""
    if sparse.issparse(rows):
        lengths = np.sqrt((rows * rows).sum(axis=1), dtype=np.float32)
        return sparse.diags_array(1 / lengths.clip(1e-6), format="csr") @ rows
    return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-6)[:, None]


def count_matrix(ids: np.ndarray, offsets: np.ndarray, n_columns: int) -> sparse.csr_array:
    """Row i counts the values in `ids[offsets[i]:offsets[i + 1]]`."""
    counts = sparse.csr_array(
        (np.ones(len(ids), dtype=np.int32), ids.astype(np.int32), offsets.astype(np.int32)),
        shape=(len(offsets) - 1, n_columns),
    )
    counts.sum_duplicates()
    return counts


def word_features(tokens: Tokens, *, stop_words: bool = True) -> Features:
    """Counts of stems, each labelled with its most frequent spelling."""
    if not stop_words:
        tokens = tokens.without(tokens.is_stop_word)
    frequency = np.bincount(tokens.ids, minlength=len(tokens.words))
    spelling = _most_frequent(tokens.stem_of_word, frequency)
    counts = count_matrix(tokens.stem_of_word[tokens.ids], tokens.offsets, len(tokens.stems))
    features = Features(counts, tokens.stems, [tokens.words[at] for at in spelling.tolist()])
    return features.select(np.flatnonzero(frequency[spelling]))


def bigram_features(tokens: Tokens, *, min_count: int = 1) -> Features:
    """Counts of adjacent stems within a text, less those seen under `min_count` times in all."""
    has_next = np.ones(len(tokens.ids), dtype=bool)
    has_next[tokens.offsets[1:][tokens.lengths > 0] - 1] = False
    starts = np.flatnonzero(has_next)
    n_words, stem = len(tokens.words), tokens.stem_of_word.astype(np.int64)
    spelled, spellings = pd.factorize(
        tokens.ids[starts].astype(np.int64) * n_words + tokens.ids[starts + 1]
    )
    first, second = np.divmod(spellings, max(n_words, 1))
    bigram_of_spelling, _ = pd.factorize(stem[first] * n_words + stem[second])
    frequency = np.bincount(spelled)
    kept = np.flatnonzero(np.bincount(bigram_of_spelling, frequency) >= min_count)
    usual = _most_frequent(bigram_of_spelling, frequency)
    counts = count_matrix(
        bigram_of_spelling[spelled], np.searchsorted(starts, tokens.offsets), len(usual)
    )
    first, second = first[usual[kept]], second[usual[kept]]
    return Features(
        counts[:, kept],
        _joined(tokens.stems, stem[first], stem[second]),
        _joined(tokens.words, first, second),
    )


def ngram_features(tokens: Tokens, *, min_count: int = 1) -> Features:
    """Stems and their bigrams side by side; `min_count` spares naming rare bigrams."""
    words, bigrams = word_features(tokens), bigram_features(tokens, min_count=min_count)
    return Features(
        sparse.hstack([words.counts, bigrams.counts], format="csr"),
        words.names + bigrams.names,
        words.labels + bigrams.labels,
    )


class KnownNgrams:
    """Counts known stems and bigrams without naming the unknown ones, which are most."""

    def __init__(self, names: list[str], stems: list[str]) -> None:
        position = {stem: at for at, stem in enumerate(stems)}
        self.n_columns, self.n_stems = len(names), len(stems)
        self.stem_columns = np.full(len(stems), -1, dtype=np.int32)
        bigrams = {}
        for column, name in enumerate(names):
            first, _, second = name.partition(" ")
            if first in position and not second:
                self.stem_columns[position[first]] = column
            elif first in position and second in position:
                bigrams[position[first] * self.n_stems + position[second]] = column
        self.bigrams = pd.Index(list(bigrams), dtype=np.int64)
        self.bigram_columns = np.array([*bigrams.values(), -1], dtype=np.int32)

    def count(self, tokens: Tokens) -> sparse.csr_array:
        stems = tokens.stem_of_word[tokens.ids].astype(np.int64)
        columns = np.full((len(stems), 2), -1, dtype=np.int32)
        columns[:, 0] = self.stem_columns[stems]
        found = self.bigrams.get_indexer(stems[:-1] * self.n_stems + stems[1:])
        columns[:-1, 1] = self.bigram_columns[found]
        columns[tokens.offsets[1:][tokens.lengths > 0] - 1, 1] = -1
        known = np.flatnonzero(columns >= 0)
        offsets = np.searchsorted(known, 2 * tokens.offsets)
        return count_matrix(columns.ravel()[known], offsets, self.n_columns)


def _most_frequent(groups: np.ndarray, frequency: np.ndarray) -> np.ndarray:
    """For each group 0, 1, ..., the position of its most frequent member; the first on a tie."""
    size = len(groups)
    best = np.zeros(int(groups.max(initial=-1)) + 1, dtype=np.int64)
    np.maximum.at(best, groups, frequency * size + np.arange(size)[::-1])
    return size - 1 - best % max(size, 1)


def _joined(strings: list[str], first: np.ndarray, second: np.ndarray) -> list[str]:
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    return [f"{strings[left]} {strings[right]}" for left, right in pairs]
