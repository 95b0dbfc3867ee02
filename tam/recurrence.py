"""The topics that restarts from random starts have in common.

All restarts' topics are factorised into one restart's number of them. Unlike a matching, this
lets a restart that has merged two topics, or split one, count for both.
"""

import warnings
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import non_negative_factorization
from sklearn.exceptions import ConvergenceWarning

from tam.blas import one_thread
from tam.outcomes import Outcome

_MOST_TOPICS = 2048  # of all restarts together; further restarts have no say
_STEPS = 100


class Recurring(NamedTuple):
    """From the most stable topic down."""

    weights: np.ndarray  # [word, topic + background]: expected tokens
    stability: np.ndarray  # the mean cosine between two restarts' closest versions of a topic


@one_thread()
def find_recurring(scouts: Outcome, frequencies: np.ndarray) -> Recurring:
    """`frequencies` are the tokens of each word that the scouts saw."""
    n_topics, n_listed = scouts.listed_words.shape[1:]
    n_restarts = min(len(scouts.traces), max(_MOST_TOPICS // n_topics, 2))
    counts = scouts.listed_counts[:n_restarts].reshape(-1, n_listed)
    words, columns = np.unique(scouts.listed_words[:n_restarts], return_inverse=True)
    sizes = np.maximum(scouts.topic_sizes[:n_restarts, :-1].reshape(-1, 1), 1)
    overall = np.maximum(frequencies[words], 1)
    listed = overall[columns.reshape(counts.shape)]

    def as_rows(values: np.ndarray) -> sparse.csr_array:
        offsets = np.arange(len(counts) + 1) * n_listed
        return sparse.csr_array((values.ravel(), columns.ravel(), offsets), copy=True)

    # Scaled as in a chi-squared test, so that common words and large topics do not decide alone.
    parts, shared = _factorised(as_rows(counts / np.sqrt(sizes * listed)), n_topics)
    topics = np.zeros((n_topics, len(frequencies)))
    topics[:, words] = shared * np.sqrt(overall) * (parts.T @ np.sqrt(sizes) / n_restarts)

    # Words that are common everywhere would make any two topics look alike.
    excess = np.maximum(counts - sizes * listed / frequencies.sum(), 0)
    profiles = as_rows(np.sqrt(excess / np.maximum(excess.sum(axis=1, keepdims=True), 1e-9)))
    alike = (profiles @ profiles.T).toarray()
    stability = _stability(alike, (alike @ parts).T.reshape(n_topics, n_restarts, n_topics))
    order = np.argsort(-stability, kind="stable")
    # What no topic accounts for goes to the background, and a little of it to any topic.
    rest = np.maximum(frequencies - topics.sum(axis=0), 0) + 0.01
    weights = np.vstack([topics[order] + rest / (4 * n_topics), rest * 3 / 4])
    return Recurring(weights.T, stability[order])


def _factorised(rows: sparse.csr_array, n: int) -> tuple[np.ndarray, np.ndarray]:
    n_words = rows.shape[1]
    # Its start needs a column for each topic, and no row that is all zeros.
    rows.resize(rows.shape[0], max(n_words, n))
    rows.data += 1e-6 * np.random.default_rng(0).random(rows.nnz)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        parts, shared, _ = non_negative_factorization(
            rows, n_components=n, init="nndsvda", max_iter=_STEPS, random_state=0
        )
    return parts, shared[:, :n_words]


def _stability(alike: np.ndarray, closeness: np.ndarray) -> np.ndarray:
    """`closeness` is [recurring topic, restart, its topic]. NaN for a single restart.

    The most stable topics choose their versions first, so that a double is left with the rest.
    """
    n_topics, n_restarts, _ = closeness.shape
    if n_restarts == 1:
        return np.full(n_topics, np.nan)
    restarts, is_free = np.arange(n_restarts), np.ones((n_restarts, n_topics), dtype=bool)

    def measured(topic: int) -> tuple[float, np.ndarray]:
        closest = np.where(is_free, closeness[topic], -1).argmax(axis=1)
        versions = closest + restarts * n_topics
        return alike[np.ix_(versions, versions)][np.triu_indices(n_restarts, 1)].mean(), closest

    stability = np.array([measured(topic)[0] for topic in range(n_topics)])
    for topic in np.argsort(-stability, kind="stable"):
        stability[topic], closest = measured(topic)
        is_free[restarts, closest] = False
    return stability
