"""The parts of an answer that a taught model scores one by one."""

from typing import NamedTuple

import numpy as np

from dissoi.answers.corpus import Corpus
from features.clauses import split_clauses
from features.tokens import Tokens


class Passages(NamedTuple):
    """In the order of the documents, each of which has at least one."""

    document: np.ndarray
    sentence: np.ndarray
    start: np.ndarray  # within the document's text
    end: np.ndarray
    tokens: Tokens

    def of(self, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Their passages, and for each of those its document's place in `documents`."""
        first, last = (np.searchsorted(self.document, documents, end) for end in ("left", "right"))
        owners = np.repeat(np.arange(len(documents)), last - first)
        return np.arange(len(owners)) + (last - np.cumsum(last - first))[owners], owners

    def at(self, documents: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """The last passage of each document to start by that offset, or else its first."""
        starts = (self.document.astype(np.int64) << 32) + self.start
        found = np.searchsorted(starts, (documents.astype(np.int64) << 32) + offsets, "right") - 1
        return np.maximum(found, np.searchsorted(self.document, documents))


def passages_of(corpus: Corpus, *, clauses: bool) -> Passages:
    """Clauses, or sentences, which cost nothing."""
    document, start, end = corpus.sentences
    if not clauses:
        return Passages(document, np.arange(len(document)), start, end, corpus.tokens)
    cut = split_clauses(list(map(corpus.text_of, range(len(document)))), corpus.language)
    shift = start[cut.sentence]
    return Passages(
        document[cut.sentence], cut.sentence, shift + cut.start, shift + cut.end, cut.tokens
    )
