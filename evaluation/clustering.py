"""How well found groups match true labels, whatever the groups are called."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from evaluation.significance import correlation, t_interval

CONFIDENT = 0.8  # the paper's threshold on P(viewpoint | document)
_MOST_CELLS = 4_000_000


class ClusteringScores(NamedTuple):
    accuracy: float
    balanced_accuracy: float
    confident_accuracy: float  # NaN where no document is confident
    coverage: float  # the share of documents that are confident


class RestartStatistics(NamedTuple):
    """A row of the paper's Table 1."""

    mean: float
    low: float
    high: float
    median: float
    max: float
    max_ll: float  # the accuracy of the most likely restart
    correlation: float  # Pearson's r between accuracy and log-likelihood


def best_matching(truth: ArrayLike, clusters: ArrayLike) -> np.ndarray:
    """For each cluster, the position of its label in `np.unique(truth)`, or -1 if left over.

    Clusters count from 0; a negative one means that the document was not assigned.
    """
    from scipy.optimize import linear_sum_assignment

    labels, found = _coded(truth, clusters)
    n_labels, n_clusters = int(labels.max()) + 1, max(int(found.max()) + 1, 0)
    if n_labels * n_clusters > _MOST_CELLS:
        raise ValueError(f"{n_labels} labels and {n_clusters} groups are too many to match.")
    cells = (found * n_labels + labels)[found >= 0]
    table = np.bincount(cells, minlength=n_clusters * n_labels).reshape(n_clusters, n_labels)
    # Ties go to the better balanced accuracy, so that no score depends on the groups' order.
    gain = table + table / np.bincount(labels) / (n_labels + 1)
    rows, columns = linear_sum_assignment(gain, maximize=True)
    matching = np.full(n_clusters, -1)
    matching[rows] = columns
    return matching


def clustering_scores(
    truth: ArrayLike,
    clusters: ArrayLike,
    confidence: ArrayLike | None = None,
    *,
    threshold: float = CONFIDENT,
    matching: np.ndarray | None = None,
) -> ClusteringScores:
    """Score under one matching of clusters to labels: the given one, or the best overall.

    `clusters` is one number per document, or a matrix of P(cluster | document), which also gives
    the confidence. An unassigned document (negative, or a row of zeros) counts as wrong.
    """
    clusters = np.asarray(clusters)
    if clusters.ndim == 2:
        confidence = clusters.max(axis=1)
        clusters = np.where(confidence > 0, clusters.argmax(axis=1), -1)
    labels, found = _coded(truth, clusters)
    if matching is None:
        matching = best_matching(labels, found)
    right = np.append(matching, -1)[np.maximum(found, -1)] == labels
    confident = found >= 0
    if confidence is not None:
        confident &= np.asarray(confidence) > threshold
    return ClusteringScores(
        float(right.mean()),
        float(np.mean(np.bincount(labels, right) / np.bincount(labels))),
        float(right[confident].mean()) if confident.any() else np.nan,
        float(confident.mean()),
    )


def clustering_accuracy(truth: ArrayLike, clusters: ArrayLike) -> float:
    return clustering_scores(truth, clusters).accuracy


def restart_statistics(accuracies: ArrayLike, log_likelihoods: ArrayLike) -> RestartStatistics:
    """Restarts with no accuracy (NaN: nothing was confident) are left out of all but `max_ll`."""
    accuracy, likelihood = np.asarray(accuracies, float), np.asarray(log_likelihoods, float)
    if accuracy.shape != likelihood.shape or not accuracy.size:
        raise ValueError("Give one accuracy and one log-likelihood for each restart.")
    known = ~np.isnan(accuracy)
    if not known.any():
        return RestartStatistics(*[np.nan] * len(RestartStatistics._fields))
    return RestartStatistics(
        *t_interval(accuracy[known]),
        float(np.median(accuracy[known])),
        float(accuracy[known].max()),
        float(accuracy[likelihood.argmax()]),
        correlation(accuracy[known], likelihood[known]),
    )


def _coded(truth: ArrayLike, clusters: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    labels, found = np.unique(truth, return_inverse=True)[1], np.asarray(clusters, dtype=np.int64)
    if labels.shape != found.shape or not labels.size:
        raise ValueError("Give one true label and one group for each of one or more documents.")
    return labels, found
