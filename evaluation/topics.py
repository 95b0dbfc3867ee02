"""Scores of topics. `top_words` lists each topic's columns of a count matrix, best first."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

TopWords = Sequence[Sequence[int] | np.ndarray]

_EPSILON = 1e-12  # as in gensim


def npmi(top_words: TopWords, counts: Any) -> np.ndarray:
    """Per topic, the mean normalised pointwise mutual information of its pairs of words.

    Words occur together when a document has both. The score runs from -1 to 1, with 0 for chance.
    """
    return _means(
        np.log((both + _EPSILON) / (earlier * later)) / -np.log(both + _EPSILON)
        for both, earlier, later in _pairs(top_words, counts)
    )


def umass(top_words: TopWords, counts: Any) -> np.ndarray:
    """Per topic, the mean log P(word | a word ranked above it) in a document. 0 is the best."""
    return _means(
        np.log((both + _EPSILON) / earlier) for both, earlier, _ in _pairs(top_words, counts)
    )


def exclusivity(top_words: TopWords, topic_words: np.ndarray) -> np.ndarray:
    """Per topic, the mean share of a top word's probability over all topics that is its own."""
    totals, listed = topic_words.sum(axis=0), map(list, top_words)
    return _means(own[at] / totals[at] for own, at in zip(topic_words, listed, strict=True))


def diversity(top_words: TopWords) -> float:
    """The share of all top words that are distinct."""
    words = [word for topic in top_words for word in topic]
    return len(set(words)) / max(len(words), 1)


def _pairs(top_words: TopWords, counts: Any) -> Iterator[tuple[np.ndarray, ...]]:
    """Per topic and pair of words, the share of documents with both, the earlier and the later."""
    present = sparse.csc_array(sparse.csr_array(counts) > 0, dtype=float)
    for words in top_words:
        chosen = present[:, np.asarray(words, dtype=int)]
        shares = (chosen.T @ chosen).toarray() / present.shape[0]
        if not shares.diagonal().all():
            raise ValueError("Every top word must occur in some document.")
        earlier, later = np.triu_indices(len(words), 1)
        yield shares[earlier, later], shares[earlier, earlier], shares[later, later]


def _means(scores: Iterator[np.ndarray]) -> np.ndarray:
    return np.array([each.mean() if len(each) else np.nan for each in scores])
