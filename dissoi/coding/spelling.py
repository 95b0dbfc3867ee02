"""Texts as the runs of four letters in their words, which forgive typing and compounds."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse

from features.matrices import count_matrix, indicator
from features.tokens import Tokens

_LETTERS = 4


class Runs(NamedTuple):
    """The runs that coded answers have, and the square root of their usual number in one."""

    names: list[str]
    scale: float


class Spelling(NamedTuple):
    words: sparse.csr_array  # texts by words
    runs_of_word: sparse.csr_array
    names: pd.Index  # of the runs

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        from sklearn.feature_extraction.text import CountVectorizer

        tokens = tokens.without(tokens.is_stop_word & ~tokens.is_negation)
        cutter = CountVectorizer(analyzer="char_wb", ngram_range=(_LETTERS, _LETTERS))
        # The extra word keeps the vocabulary from being empty.
        runs = sparse.csr_array(cutter.fit_transform([*tokens.words, "_"]))[:-1]
        words = count_matrix(tokens.ids, tokens.offsets, len(tokens.words))
        return cls(words, runs, pd.Index(cutter.get_feature_names_out()))

    def runs_in(self, words: sparse.csr_array) -> Runs:
        found = words @ self.runs_of_word
        scale = np.sqrt(np.diff(found.indptr).clip(1)).mean()
        return Runs(self.names[np.unique(found.indices)].tolist(), float(scale))

    def lines(self, words: sparse.csr_array, runs: Runs) -> tuple[sparse.csr_array, np.ndarray]:
        """The texts that have these words by `runs`, and their lengths, of which 1 is usual.

        A long answer makes more points than a short one, so its length is only partly undone.
        """
        found = words @ self.runs_of_word
        n_runs = np.diff(found.indptr)
        length = (np.sqrt(n_runs.clip(1)) / runs.scale).astype(np.float32)
        found.data = (1 / np.sqrt(length) / runs.scale).repeat(n_runs)
        known = indicator(pd.Index(runs.names).get_indexer(self.names), len(runs.names))
        return found @ known.astype(np.float32), length
