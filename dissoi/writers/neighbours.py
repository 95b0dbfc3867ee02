"""Sentences worded like a quote, for quotes that have no people counted under them."""

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.results.findings import Quote
from dissoi.results.summary import SummaryRecord
from features.vectors import presence

_POOL = 20_000  # sentences searched
_LEAST_COSINE = 0.25


class Neighbours:
    def __init__(self, summary: SummaryRecord, corpus: Corpus) -> None:
        self._corpus = corpus
        size = len(corpus.sentences.document)
        self._pool = np.sort(np.random.default_rng(0).choice(size, min(size, _POOL), replace=False))
        self._rows = corpus.rows[corpus.sentences.document[self._pool]]
        self._sides = summary.rows["side"].iloc[self._rows].to_numpy(object, na_value=None)
        self._words = presence(corpus.tokens.take(self._pool))
        self._weights = np.log((len(self._pool) + 2) / (self._words.sum(axis=0) + 1)) ** 2
        self._norms = np.sqrt(self._words @ self._weights)

    def of(self, quote: Quote, most: int) -> list[Quote]:
        """The closest on its side by the cosine of idf-weighted words, one from each row."""
        corpus, ids = self._corpus, self._corpus.respondents.ids
        document = corpus.document_of_row[quote.row - 1]
        first, stop = np.searchsorted(corpus.sentences.document, [document, document + 1])
        lengths = corpus.sentences.end[first:stop] - corpus.sentences.start[first:stop]
        as_long = first + np.flatnonzero(lengths == len(quote.text))
        own = [at for at in as_long if corpus.text_of(at) == quote.text]
        if not own:
            return []
        weights = presence(corpus.tokens.take(np.array(own[:1]))).toarray()[0] * self._weights
        cosines = self._words @ weights / (self._norms * np.sqrt(weights.sum())).clip(1e-9)
        close = np.flatnonzero((cosines >= _LEAST_COSINE) & (self._rows != quote.row - 1))
        close = close[self._sides[close] == quote.side]
        close = close[np.argsort(-cosines[close], kind="stable")]
        close = close[np.sort(np.unique(self._rows[close], return_index=True)[1])][:most]
        return [
            Quote(row + 1, ids[row], quote.side, corpus.text_of(at))
            for row, at in zip(self._rows[close].tolist(), self._pool[close].tolist(), strict=True)
        ]
