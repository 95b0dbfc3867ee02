"""The comments that an agency has to answer one by one, however rare their point."""

import numpy as np

from dissoi.answers.corpus import Corpus
from features.matrices import sum_rows, word_features

_LEAST_WORDS, _PLAINLY_LONG, _TIMES_THE_USUAL = 60, 200, 4
_LISTED_SHARE, _LEAST_LISTED, _MOST_LISTED = 0.05, 30, 500


def needing_an_answer(corpus: Corpus) -> np.ndarray:
    """The rows whose own words are many and seldom used by others, those that say most first."""
    own = np.flatnonzero(~corpus.is_letter)
    documents = corpus.sentences.document[own]
    lengths = np.bincount(documents, corpus.tokens.lengths[own], corpus.n_documents)
    usual = np.median(lengths[lengths > 0]) if lengths.any() else 0
    long = np.flatnonzero(lengths >= np.clip(_TIMES_THE_USUAL * usual, _LEAST_WORDS, _PLAINLY_LONG))
    if not len(long):
        return long
    words = word_features(corpus.tokens.take(own), stop_words=False).counts
    used = sum_rows(words, documents, corpus.n_documents) > 0
    rarity = np.log(corpus.n_documents / np.maximum(used.sum(axis=0), 1))
    listed = int(np.clip(_LISTED_SHARE * corpus.n_documents, _LEAST_LISTED, _MOST_LISTED))
    return corpus.rows[long[np.argsort(-(used[long] @ rarity), kind="stable")[:listed]]]
