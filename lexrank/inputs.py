"""What every selector is handed, checked and put in one form."""

from typing import Any

import numpy as np
from scipy import sparse


def as_vectors(X: Any) -> sparse.csr_array:
    """A float copy of sparse or dense sentence vectors."""
    vectors = sparse.csr_array(X, dtype=float, copy=True)
    if vectors.ndim != 2:
        raise ValueError("Sentence vectors must be a matrix with one row per sentence.")
    vectors.sum_duplicates()
    vectors.eliminate_zeros()
    _check_amounts(vectors.data, "Sentence vectors")
    return vectors


def as_probabilities(sides: Any, n_sentences: int) -> np.ndarray:
    """P(side | sentence) from that matrix or from labels; a row of zeros is no side."""
    if np.ndim(sides) != 2:
        labels, n_sides = as_labels(sides, n_sentences)
        return (labels[:, None] == np.arange(n_sides)).astype(float)
    probabilities = np.asarray(sides, dtype=float)
    if len(probabilities) != n_sentences:
        raise ValueError(f"Expected a side for each of the {n_sentences} sentences.")
    _check_amounts(probabilities, "Side probabilities")
    totals = probabilities.sum(axis=1)
    if not probabilities.shape[1] or np.any((totals > 0) & (abs(totals - 1) > 1e-3)):
        raise ValueError("Each row of side probabilities must add up to 1, or to 0 for no side.")
    return probabilities


def as_labels(sides: Any, n_sentences: int) -> tuple[np.ndarray, int]:
    """Each sentence's likeliest side or -1, and how many sides there are. None is one side."""
    if np.ndim(sides) == 2:
        probabilities = as_probabilities(sides, n_sentences)
        return likeliest_side(probabilities), probabilities.shape[1]
    labels = np.zeros(n_sentences, dtype=int) if sides is None else np.asarray(sides)
    if labels.shape != (n_sentences,):
        raise ValueError(f"Expected a side for each of the {n_sentences} sentences.")
    if labels.size and (labels.dtype.kind not in "biu" or labels.min() < -1):
        raise ValueError("Side labels must be whole numbers from 0, or -1 for no side.")
    return labels.astype(np.intp), int(labels.max(initial=0)) + 1


def as_weights(weights: Any, n_sentences: int) -> np.ndarray:
    weights = np.ones(n_sentences) if weights is None else np.asarray(weights, dtype=float)
    if weights.shape != (n_sentences,):
        raise ValueError(f"Expected a weight for each of the {n_sentences} sentences.")
    _check_amounts(weights, "Weights")
    return weights


def likeliest_side(probabilities: np.ndarray) -> np.ndarray:
    return np.where(probabilities.any(axis=1), probabilities.argmax(axis=1), -1)


def check_shares(**settings: float) -> None:
    for name, value in settings.items():
        if not 0 <= value <= 1:
            raise ValueError(f"{name} must be from 0 to 1, not {value}.")


def with_idf(vectors: sparse.csr_array, groups: np.ndarray | None = None) -> sparse.csr_array:
    """Scale by log((n + 1) / sentences with the word), which leaves no word at zero.

    With groups that have no column in common, n is the size of the sentence's group.
    """
    n = vectors.shape[0] if groups is None else per_entry(vectors, np.bincount(groups)[groups])
    idf = np.log((n + 1) / np.bincount(vectors.indices)[vectors.indices])
    return with_values(vectors, vectors.data * idf)


def unit_rows(vectors: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """The rows at length 1, and the lengths that they had."""
    norms = np.sqrt(with_values(vectors, vectors.data**2).sum(axis=1))
    return with_values(vectors, vectors.data / per_entry(vectors, norms)), norms


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def per_entry(matrix: sparse.csr_array, per_row: np.ndarray) -> np.ndarray:
    return np.repeat(per_row, np.diff(matrix.indptr))


def _check_amounts(values: np.ndarray, name: str) -> None:
    if not np.all(np.isfinite(values) & (values >= 0)):
        raise ValueError(f"{name} must be finite and not negative.")
