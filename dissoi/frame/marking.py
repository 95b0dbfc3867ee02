"""The words that mark a side, and those that name a point."""

import numpy as np

from dissoi.frame.reading import Reading
from dissoi.frame.space import subject_words
from features.marking import marking_scores
from features.matrices import sum_rows
from features.names import capitalised, respelled

_SIDE_WORDS, _KEY_WORDS = 10, 3


class Wording:
    """Counts of the people who use each stem. A campaign's letter has one voice."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        words = subject_words(reading.tokens, reading.corpus.language)
        capitals = capitalised(reading.texts)
        self._labels = [respelled(label, capitals) for label in words.labels]
        self._is_word = np.array([any(map(str.isalpha, label)) for label in words.labels], bool)
        self._words = words.counts
        voices = np.where(reading.is_voice, reading.documents, -1)
        self._documents = np.unique(voices[voices >= 0])
        self._used = sum_rows(words.counts, voices, reading.corpus.n_documents)[self._documents] > 0

    def marking(self, document_sides: np.ndarray, side: int) -> list[str]:
        inside = document_sides[self._documents] == side
        own, others = self._used[inside].sum(axis=0), self._used[~inside].sum(axis=0)
        scores = marking_scores(own, inside.sum(), others, (~inside).sum())
        return self._best(scores, _SIDE_WORDS)

    def key_words(self, sentences: np.ndarray) -> list[str]:
        """Those that several of these sentences have, and few others."""
        own = self._words[sentences].sum(axis=0)
        scores = own**2 / self._words.sum(axis=0) * (own >= min(2, own.max(initial=0)))
        return self._best(scores, _KEY_WORDS)

    def _best(self, scores: np.ndarray, n: int) -> list[str]:
        scores = scores * self._is_word
        return [self._labels[at] for at in np.argsort(-scores, kind="stable")[:n] if scores[at] > 0]
