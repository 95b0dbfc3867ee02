"""The topics that restarts from random starts have in common."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from tam.outcomes import Outcome

_MOST_TOPICS = 2048  # of all restarts together; further restarts have no say


class Recurring(NamedTuple):
    """As many topics as one restart has, from the most stable down."""

    weights: np.ndarray  # [word, topic + background]: expected tokens
    stability: np.ndarray  # the mean cosine between two restarts' closest versions of a topic


def find_recurring(scouts: Outcome, frequencies: np.ndarray) -> Recurring:
    """`frequencies` are the tokens of each word that the scouts saw."""
    n_topics, n_listed = scouts.listed_words.shape[1:]
    n_restarts = min(len(scouts.traces), max(_MOST_TOPICS // n_topics, 2))
    words = scouts.listed_words[:n_restarts].reshape(-1, n_listed)
    counts = scouts.listed_counts[:n_restarts].reshape(-1, n_listed)

    def as_rows(values: np.ndarray) -> sparse.csr_array:
        offsets = np.arange(len(words) + 1) * n_listed
        shape = len(words), len(frequencies)
        return sparse.csr_array((values.ravel(), words.ravel(), offsets), shape, copy=True)

    # Words that are common everywhere would make any two topics look alike.
    sizes = scouts.topic_sizes[:n_restarts, :-1].reshape(-1, 1)
    excess = np.maximum(counts - sizes * frequencies[words] / frequencies.sum(), 0)
    profiles = as_rows(np.sqrt(excess / np.maximum(excess.sum(axis=1, keepdims=True), 1e-9)))
    alike = (profiles @ profiles.T).toarray()
    clusters = _widest_clusters(alike, n_topics)
    stability = np.array([_stability(alike, members, n_topics) for members in clusters])
    order = np.argsort(-stability, kind="stable")

    tokens = as_rows(counts)
    topics = np.array([tokens[clusters[at]].mean(axis=0) for at in order])
    # What no list accounts for goes to the background, and a little of it to any topic.
    rest = np.maximum(frequencies - topics.sum(axis=0), 0) + 0.01
    weights = np.vstack([topics + rest / (4 * n_topics), rest * 3 / 4])
    return Recurring(weights.T, stability[order])


def _widest_clusters(alike: np.ndarray, n_topics: int) -> list[list[int]]:
    """Merge by average linkage, and stop where the K clusters in most restarts are in the most."""
    clusters = {at: [at] for at in range(len(alike))}
    if len(alike) == n_topics:
        return list(clusters.values())
    merges = linkage(squareform(np.maximum(1 - alike, 0), checks=False), "average")
    widths = np.append(np.ones(len(alike), dtype=int), np.zeros(len(merges), dtype=int))
    best, best_width = [], 0
    for new, pair in enumerate(merges[: len(alike) - n_topics, :2].astype(int), len(alike)):
        clusters[new] = clusters.pop(pair[0]) + clusters.pop(pair[1])
        widths[pair], widths[new] = 0, len({member // n_topics for member in clusters[new]})
        widest = np.argsort(-widths, kind="stable")[:n_topics]
        if widths[widest].sum() > best_width:
            best, best_width = [clusters[at] for at in widest], widths[widest].sum()
    return best


def _stability(alike: np.ndarray, members: list[int], n_topics: int) -> float:
    """NaN for a single restart."""
    closest = alike[members].sum(axis=0).reshape(-1, n_topics).argmax(axis=1)
    versions = closest + np.arange(len(closest)) * n_topics
    pairs = alike[np.ix_(versions, versions)][np.triu_indices(len(versions), 1)]
    return float(pairs.mean()) if len(pairs) else np.nan
