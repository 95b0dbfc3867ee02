"""A chain's first states, and the counts that follow from any states."""

import numpy as np

from tam.compiled import kernel
from tam.estimates import normalised
from tam.occurrences import Occurrences


def first_states(
    corpus: Occurrences,
    n_topics: int,
    viewpoints: np.ndarray | None,
    topics: np.ndarray | None,
    rng: np.random.Generator,
) -> np.ndarray:
    """Level, route, topic and viewpoint are uniform, unless weights are given.

    `viewpoints` is [document, viewpoint], and `topics` is [word, K topics + background].
    """
    viewpoints = corpus.viewpoint_priors if viewpoints is None else viewpoints
    if topics is None:
        topics = np.append(np.ones(n_topics), n_topics)[None]
    states = np.empty(len(corpus.documents), dtype=np.uint16)
    # The upper half of a viewpoint's draw passes them all, and so lands on the neutral route.
    leanings = np.ascontiguousarray(normalised(viewpoints).cumsum(axis=1) / 2, dtype=np.float32)
    mixtures = np.ascontiguousarray(normalised(topics).cumsum(axis=1)[:, :-1], dtype=np.float32)
    _draw(
        corpus, leanings, mixtures, rng.integers(2**32, size=len(states), dtype=np.uint32), states
    )
    return states


def counted(corpus: Occurrences, n_topics: int, states: np.ndarray) -> tuple[np.ndarray, ...]:
    """Tokens by state, and by [document, K topics + background + A viewpoints]."""
    n_documents, n_viewpoints = corpus.viewpoint_priors.shape
    topics, viewpoints = np.divmod(np.arange((n_topics + 1) * (n_viewpoints + 1)), n_viewpoints + 1)
    totals = np.zeros(len(topics), dtype=np.int32)
    documents = np.zeros((n_documents, n_topics + n_viewpoints + 2), dtype=np.int32)
    _count(corpus.documents, states, topics, viewpoints + n_topics + 1, totals, documents)
    return totals, documents[:, :-1]


@kernel
def add_word_counts(word_starts: np.ndarray, states: np.ndarray, counts: np.ndarray) -> None:
    """`counts` is [state, word]."""
    for word in range(len(word_starts) - 1):
        for token in range(word_starts[word], word_starts[word + 1]):
            counts[states[token], word] += 1


@kernel
def _draw(
    corpus: Occurrences,
    leanings: np.ndarray,
    mixtures: np.ndarray,
    bits: np.ndarray,
    states: np.ndarray,
) -> None:
    n_viewpoints = leanings.shape[1]
    for word in range(len(corpus.word_starts) - 1):
        mixture = mixtures[min(word, len(mixtures) - 1)]
        for token in range(corpus.word_starts[word], corpus.word_starts[word + 1]):
            high, low = np.float32((bits[token] >> 12) / 2**20), (bits[token] & 4095) / 4096
            topic = viewpoint = 0
            for at in range(len(mixture)):
                topic += mixture[at] <= high
            for at in range(n_viewpoints):
                viewpoint += leanings[corpus.documents[token], at] <= low
            states[token] = topic * (n_viewpoints + 1) + viewpoint


@kernel
def _count(
    owners: np.ndarray,
    states: np.ndarray,
    topics: np.ndarray,
    columns: np.ndarray,
    totals: np.ndarray,
    documents: np.ndarray,
) -> None:
    for token in range(len(states)):
        state = states[token]
        totals[state] += 1
        documents[owners[token], topics[state]] += 1
        documents[owners[token], columns[state]] += 1
