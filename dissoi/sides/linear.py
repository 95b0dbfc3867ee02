"""The one linear model of the sides: ridge regression on words and the encoder's vectors."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse, special

from dissoi.models.encoder import Encoder
from dissoi.sides.sample import Sample

_IDF_POWER, _FUNCTION_WORDS, _BIGRAMS = 0.3, 0.3, 1.5
_PENALTY = 0.1
_ON_SUBJECT = 0.3
MOST_ENCODED = 20_000  # answers; a classifier that reads vectors must encode every one


class Ridge(NamedTuple):
    """Least squares on the inner products of some rows, with a free intercept."""

    inverse: np.ndarray

    @classmethod
    def of(cls, products: np.ndarray, penalty: float) -> Ridge:
        inverse = np.linalg.inv(products + penalty * np.eye(len(products)))
        sums = inverse.sum(axis=1)
        return cls(inverse - np.outer(sums, sums) / sums.sum())

    def among(self, kept: np.ndarray) -> Ridge:
        """The fit on the rows of a mask, without inverting it all again."""
        inside, outside = self.inverse[kept], self.inverse[~kept]
        lost = inside[:, ~kept] @ np.linalg.solve(outside[:, ~kept], outside[:, kept])
        return Ridge(inside[:, kept] - lost)

    def held_out(self, targets: np.ndarray) -> np.ndarray:
        """Each row's prediction by a fit without that row."""
        return targets - self.inverse @ targets / np.diag(self.inverse)[:, None]

    def predict(self, products: np.ndarray, own: Any, targets: np.ndarray) -> np.ndarray:
        """`products` is of any rows with the fitted ones, which are the rows `own` among them."""
        scores = products @ (self.inverse @ targets)
        return scores + (targets - scores[own]).mean(axis=0)


class SideClassifier(NamedTuple):
    """P(side | text), from that text alone."""

    weights: np.ndarray
    slopes: np.ndarray
    intercepts: np.ndarray
    sentence_intercepts: np.ndarray  # short rows have other scores on average
    vector_slopes: np.ndarray | None = None
    subject: np.ndarray | None = None  # its product with an ordinary answer's vector is 1

    def documents(self, counts: sparse.csr_array, vectors: np.ndarray | None) -> np.ndarray:
        scores = _weighted_words(counts, self.weights) @ self.slopes + self.intercepts
        if self.vector_slopes is not None:
            # Unlike BLAS, einsum adds in one order whatever else is in the batch.
            scores += np.einsum("ij,jk->ik", np.asarray(vectors, float), self.vector_slopes)
        if self.subject is not None:
            is_on_subject = np.einsum("ij,j->i", np.asarray(vectors), self.subject) >= _ON_SUBJECT
            scores *= is_on_subject[:, None]
        return special.softmax(scores, axis=1)

    def sentences(self, counts: sparse.csr_array) -> np.ndarray:
        scores = _weighted_words(counts, self.weights) @ self.slopes
        return special.softmax(scores + self.sentence_intercepts, axis=1)


class Likeness:
    """How alike each two answers of a sample are. Words and vectors have an equal say."""

    def __init__(self, sample: Sample, encoder: Encoder | None) -> None:
        self.sample, kinds = sample, sample.vocabulary
        # The encoder reads only the start of a long text, which gives its subject.
        is_read = sample.is_brief and sample.corpus.n_documents <= MOST_ENCODED
        self.encoder = encoder if is_read else None
        self._weights = np.log((len(sample) + 1) / (sample.spread + 0.5)) ** _IDF_POWER
        self._weights *= _FUNCTION_WORDS**kinds.is_function * _BIGRAMS**~kinds.is_basic
        self._words = _weighted_words(sample.counts, self._weights)
        parts = [(self._words @ self._words.T).toarray()]
        if self.encoder:
            self._vectors = self.encoder.encode(sample.texts).astype(float)
            parts.append(self._vectors @ self._vectors.T)
        self._says = [1 / len(parts) / max(np.diag(one).mean() - one.mean(), 1e-3) for one in parts]
        self.products = np.asarray(sum(map(np.multiply, self._says, parts, strict=True)))
        self.ridge = Ridge.of(self.products, _PENALTY)

    def classifier(self, logits: np.ndarray, *, one_subject: bool) -> SideClassifier:
        """The one that gives the sample about these logits, however they came about.

        With `one_subject`, it gives equal probabilities to an answer on another.
        """
        duals = self.ridge.inverse @ logits
        slopes = self._says[0] * (self._words.T @ duals)
        by_sentence = _weighted_words(self.sample.by_sentence, self._weights) @ slopes
        found = SideClassifier(
            self._weights,
            slopes,
            (logits - self.products @ duals).mean(axis=0),
            logits.mean(axis=0) - by_sentence.mean(axis=0),
        )
        if not self.encoder:
            return found
        centre = self._vectors.mean(axis=0)
        return found._replace(
            vector_slopes=self._says[1] * (self._vectors.T @ duals),
            subject=centre / max(centre @ centre, 1e-12) if one_subject else None,
        )


def scaled(columns: np.ndarray) -> np.ndarray:
    """Centred, with a mean squared row length of 1."""
    columns = columns - columns.mean(axis=0)
    return columns / np.sqrt((columns**2).sum(axis=1).mean() + 1e-24)


def capped(logits: np.ndarray, ceiling: float) -> np.ndarray:
    """Small leads stay as they are, and no side's log odds pass the ceiling."""
    ceiling += np.log(logits.shape[1] - 1)
    return ceiling * np.tanh((logits - logits.max(axis=1, keepdims=True)) / ceiling)


def as_clusters(scores: np.ndarray, variance: float) -> np.ndarray:
    """Logits from each row's distance to the groups' means, which start at the highest scores.

    `variance` is that within a group, as a share of the whole: the smaller, the sharper.
    """
    n_groups = scores.shape[1]
    logits, scores = scores, scaled(scores) * np.sqrt(n_groups - 1)
    for _ in range(4):
        members = np.eye(n_groups)[logits.argmax(axis=1)]
        members[logits.argmax(axis=0), range(n_groups)] = 1  # no group stays empty
        means = members.T @ scores / members.sum(axis=0)[:, None]
        logits = (scores @ means.T - (means**2).sum(axis=1) / 2) / variance
    return logits - logits.mean(axis=1, keepdims=True)


def _weighted_words(counts: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """Rows of length 1, in which a feature counts once however often it occurs."""
    values = weights[counts.indices]
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(rows, values**2) + 1e-24)[rows]
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)
