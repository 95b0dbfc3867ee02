"""Answers as the runs of four letters in their words, which forgive typing and compounds."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from dissoi.answers.corpus import Corpus
from features.matrices import Features, count_matrix

_LETTERS = 4


class Runs(NamedTuple):
    """The runs that coded answers have, and the square root of their usual number in one."""

    names: list[str]
    scale: float


class Spelling(NamedTuple):
    words: sparse.csr_array  # documents by words
    runs_of_word: sparse.csr_array
    names: np.ndarray  # of the runs

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        from sklearn.feature_extraction.text import CountVectorizer

        tokens = corpus.tokens.without(corpus.tokens.is_stop_word & ~corpus.tokens.is_negation)
        words = corpus.by_document(count_matrix(tokens.ids, tokens.offsets, len(tokens.words)))
        cutter = CountVectorizer(analyzer="char_wb", ngram_range=(_LETTERS, _LETTERS))
        # The extra word keeps the vocabulary from being empty.
        runs = sparse.csr_array(cutter.fit_transform([*tokens.words, "_"]))[:-1]
        return cls(words, runs, cutter.get_feature_names_out())

    def runs_in(self, documents: np.ndarray) -> Runs:
        found = self.words[documents] @ self.runs_of_word
        scale = np.sqrt(np.diff(found.indptr).clip(1)).mean()
        return Runs(self.names[np.unique(found.indices)].tolist(), float(scale))

    def rows(self, documents: np.ndarray, runs: Runs) -> tuple[sparse.csr_array, np.ndarray]:
        """The documents by `runs`, and their lengths, of which 1 is usual.

        A long answer makes more points than a short one, so its length is only partly undone.
        """
        found = self.words[documents] @ self.runs_of_word
        n_runs = np.diff(found.indptr)
        length = (np.sqrt(n_runs.clip(1)) / runs.scale).astype(np.float32)
        found.data = (1 / np.sqrt(length) / runs.scale).repeat(n_runs)
        known = Features(found, self.names.tolist(), []).aligned_to(runs.names)
        return known.astype(np.float32), length
