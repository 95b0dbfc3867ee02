"""Learning which sentences belong in a summary."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexrank.groups import grow, separate
from lexrank.inputs import as_vectors

_CUES = 200
_CUE_DOCUMENTS = 5  # an n-gram seen in fewer is about a subject, not a way of writing
_CUE_SCALE = 0.5  # beside features of unit variance, this holds the many cue weights down
_INVERSE_PENALTY = 0.1


class SentenceScorer(NamedTuple):
    """A sentence's log odds: `features @ weights + has_cue @ cue_weights + bias`."""

    weights: np.ndarray
    cue_weights: np.ndarray
    bias: float

    def scores(self, features: np.ndarray, cues: sparse.csr_array) -> np.ndarray:
        return features @ self.weights + (cues > 0) @ self.cue_weights + self.bias


def frequent_cues(ngrams: sparse.csr_array, documents: np.ndarray) -> np.ndarray:
    """The columns of the n-grams that occur in the most documents."""
    spread = np.bincount(separate(ngrams, documents).word_of_column)
    best = np.argsort(-spread, kind="stable")[:_CUES]
    return best[spread[best] >= _CUE_DOCUMENTS]


def labels_from_references(
    ngrams: sparse.csr_array, documents: np.ndarray, references: sparse.csr_array, sizes: np.ndarray
) -> np.ndarray:
    """Mark sentences greedily for as long as they raise the n-gram F score with the reference.

    `references` has one row per document, over the same n-grams. `sizes` counts all of each
    reference's n-grams, also those that no sentence has.
    """
    grouped = separate(as_vectors(ngrams), documents)
    wanted, wanted_length = grouped.from_words(references), sizes[documents]
    picks = grow(
        grouped,
        len(documents),
        lambda counts, columns: np.minimum(counts, wanted[columns]),
        lambda overlap, length: overlap / np.maximum(length + wanted_length, 1),
        only_gains=True,
    )
    return np.isin(np.arange(len(documents)), picks)


def train(features: np.ndarray, cues: sparse.csr_array, labels: np.ndarray) -> SentenceScorer:
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    if labels.all() or not labels.any():
        raise ValueError("Training needs sentences that are in a summary and others that are not.")
    scaler = StandardScaler().fit(features)
    inputs = sparse.hstack([sparse.csr_array(scaler.transform(features)), (cues > 0) * _CUE_SCALE])
    # Weights stand in for the penalty's option, which scikit-learn renames in 1.10.
    say = np.full(len(labels), _INVERSE_PENALTY)
    model = LogisticRegression(max_iter=1000).fit(inputs, labels, say)
    weights, cue_weights = np.split(model.coef_[0], [features.shape[1]])
    weights = weights / scaler.scale_
    bias = float(model.intercept_[0] - weights @ scaler.mean_)
    return SentenceScorer(weights, cue_weights * _CUE_SCALE, bias)
