"""Ridge regression on weighted words, and the classifier that it gives."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from dissoi.sides.sample import Sample
from tam.blas import one_thread

MOST_EXACT_ROWS = 1_500
_FOLDS = 5
_STEPS = 40


class Weighting(NamedTuple):
    idf_power: float
    function_words: float
    bigrams: float
    repeats: float = 0  # the power to which being repeated within documents counts against it

    def of(self, sample: Sample) -> np.ndarray:
        """A weight per feature."""
        vocabulary = sample.vocabulary
        idf = np.log((len(sample) + 1) / (sample.spread + 0.5))
        kinds = self.function_words**vocabulary.is_function * self.bigrams**~vocabulary.is_basic
        return idf**self.idf_power * kinds / sample.repeats**self.repeats

    def rows(self, sample: Sample) -> sparse.csr_array:
        return unit_rows(sample.counts, self.of(sample), sample.groups.fair_shares(sample.counts))


def by_length(sample: Sample) -> Weighting:
    """Articles give their side away by phrasing, short answers by their content words."""
    short, long = np.array([1, 0.5, 0.7]), np.array([0.3, 0.3, 1.5])
    return Weighting(*(short + sample.longness * (long - short)))


def unit_rows(
    counts: sparse.csr_array, weights: np.ndarray, shares: np.ndarray | float = 1.0
) -> sparse.csr_array:
    """A feature counts once in a row, however often it occurs."""
    values = weights[counts.indices] * shares
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(rows, values**2) + 1e-24)[rows]
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


class Ridge:
    """Least squares with a free intercept: exact for few rows, else by conjugate gradients."""

    @one_thread()
    def __init__(self, rows: sparse.csr_array, penalty: float) -> None:
        self.rows, self.penalty, self._inverse = rows, penalty, None
        if rows.shape[0] <= MOST_EXACT_ROWS:
            inverse = np.linalg.inv((rows @ rows.T).toarray() + penalty * np.eye(rows.shape[0]))
            sums = inverse.sum(axis=1)
            self._inverse = inverse - np.outer(sums, sums) / sums.sum()

    @one_thread()
    def fit(self, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Slopes by [feature, target], and intercepts."""
        if self._inverse is None:
            return _descend(self.rows, targets, self.penalty)
        slopes = self.rows.T @ (self._inverse @ targets)
        return slopes, (targets - self.rows @ slopes).mean(axis=0)

    @one_thread()
    def held_out(self, targets: np.ndarray) -> np.ndarray:
        """Each row's prediction by a fit without that row, or for many rows without its fifth."""
        if self._inverse is not None:
            return targets - self._inverse @ targets / np.diag(self._inverse)[:, None]
        predicted, folds = np.empty(targets.shape), np.arange(len(targets)) % _FOLDS
        for out in (folds == fold for fold in range(_FOLDS)):
            slopes, intercepts = _descend(self.rows[~out], targets[~out], self.penalty)
            predicted[out] = self.rows[out] @ slopes + intercepts
        return predicted


def _descend(
    rows: sparse.csr_array, targets: np.ndarray, penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    residual = rows.T @ (targets - targets.mean(axis=0))
    slopes, direction, size = np.zeros(residual.shape), residual.copy(), (residual**2).sum(axis=0)
    for _ in range(_STEPS):
        fitted = rows @ direction
        curved = rows.T @ (fitted - fitted.mean(axis=0)) + penalty * direction
        step = size / ((direction * curved).sum(axis=0) + 1e-300)
        slopes += step * direction
        residual -= step * curved
        previous, size = size, (residual**2).sum(axis=0)
        direction = residual + size / (previous + 1e-300) * direction
    return slopes, (targets - rows @ slopes).mean(axis=0)


class Classifier(NamedTuple):
    """P(side | text), from that text's counts alone."""

    weights: np.ndarray
    slopes: np.ndarray
    intercepts: np.ndarray
    sentence_intercepts: np.ndarray  # short rows have other scores on average

    def documents(self, counts: sparse.csr_array) -> np.ndarray:
        return special.softmax(unit_rows(counts, self.weights) @ self.slopes + self.intercepts, 1)

    def sentences(self, counts: sparse.csr_array) -> np.ndarray:
        scores = unit_rows(counts, self.weights) @ self.slopes
        return special.softmax(scores + self.sentence_intercepts, axis=1)


def distil(sample: Sample, logits: np.ndarray) -> Classifier:
    """The classifier that gives the sample these logits, however they came about."""
    weights = by_length(sample).of(sample)
    slopes, intercepts = Ridge(unit_rows(sample.counts, weights), 0.1).fit(logits)
    by_sentence = unit_rows(sample.by_sentence, weights) @ slopes
    return Classifier(weights, slopes, intercepts, logits.mean(axis=0) - by_sentence.mean(axis=0))


def as_clusters(scores: np.ndarray, variance: float) -> np.ndarray:
    """Logits from each row's distance to the groups' means, which start at the highest scores.

    `variance` is that within a group, as a share of the whole: the smaller, the sharper.
    """
    n_groups, groups = scores.shape[1], scores.argmax(axis=1)
    scores = scores - scores.mean(axis=0)
    scores = scores / np.sqrt((scores**2).sum(axis=1).mean() / (n_groups - 1) + 1e-24)
    for _ in range(3):
        means = np.array(
            [
                scores[groups == group].mean(axis=0)
                if (groups == group).any()
                else scores[scores[:, group].argmax()]
                for group in range(n_groups)
            ]
        )
        logits = (np.einsum("ij,kj->ik", scores, means) - (means**2).sum(axis=1) / 2) / variance
        groups = logits.argmax(axis=1)
    return logits - logits.mean(axis=1, keepdims=True)
