"""The words that name a theme, mark a side or show how it frames a theme."""

import numpy as np
from scipy import sparse

from dissoi.findings.pool import Pool
from features.matrices import bigram_features, sum_rows, word_features
from features.vectors import marking

_LEAST_PEOPLE = 2
_LEAST_Z = 1.0
_PHRASE_SHARE = 0.5


class Wording:
    """Spells the pool's subject stems as people wrote them, within their usual phrase if any."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        tokens = pool.meaning.corpus.tokens.take(pool.sentences)
        words = word_features(tokens, stop_words=False)
        position = {stem: at for at, stem in enumerate(tokens.stems)}
        self._spelling = {
            position[stem]: label for stem, label in zip(words.names, words.labels, strict=True)
        }
        bigrams, stop_words = (
            bigram_features(tokens, min_count=3),
            pool.meaning.corpus.language.stop_words,
        )
        uses, needed = bigrams.counts.sum(axis=0), _PHRASE_SHARE * pool.words.sum(axis=0)
        for at in np.argsort(uses, kind="stable").tolist():
            first, second = bigrams.labels[at].split(" ")
            if first in stop_words or second in stop_words:
                continue
            for stem in map(position.__getitem__, bigrams.names[at].split(" ")):
                if uses[at] > needed[stem]:
                    self._spelling[stem] = bigrams.labels[at]

    def people(self, among: np.ndarray) -> np.ndarray:
        """Per stem, how many documents use it in the pool's sentences that a mask marks."""
        pool = self._pool
        authors = np.unique(pool.documents[among], return_inverse=True)[1]
        used: sparse.csr_array = sum_rows(pool.words[among], authors, authors.max(initial=0) + 1)
        return (used > 0).sum(axis=0)

    def marks(self, inside: np.ndarray, outside: np.ndarray, n: int) -> list[str]:
        """Up to n words that the sentences `inside` use clearly more than those `outside`."""
        own = self.people(inside)
        scores = marking(own, self.people(outside)) if outside.any() else own.astype(float)
        best = np.flatnonzero((own >= _LEAST_PEOPLE) & (scores >= _LEAST_Z))
        phrases: list[str] = []
        for stem in best[np.argsort(-scores[best], kind="stable")].tolist():
            phrase = self._spelling[stem]
            is_new = set(phrase.split()).isdisjoint(" ".join(phrases).split())
            if is_new and any(map(str.isalpha, phrase)):
                phrases.append(phrase)
            if len(phrases) == n:
                break
        return phrases
