"""Sentence vectors in which the point being made decides similarity, not the question's words."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from features.matrices import count_matrix, sum_rows
from features.tokens import Tokens

MAX_WORDS = 1000
_QUESTION_SHARES = 0.15, 0.4  # in this share of every side's sentences, a word has half weight
_QUESTION_WEIGHT, _LIGHT_WEIGHT, _SINGLE_WEIGHT = 0.05, 0.6, 0.3
_PRIOR_SENTENCES = 10
_SPREAD = 0.8


def presence(tokens: Tokens) -> sparse.csr_array:
    """Which of `tokens.stems` each text has, stop words aside."""
    tokens = tokens.without(tokens.is_stop_word)
    counts = count_matrix(tokens.stem_of_word[tokens.ids], tokens.offsets, len(tokens.stems))
    counts.data = np.ones(counts.nnz, dtype=np.float32)
    return counts


def topicality(
    words: sparse.csr_array, sides: np.ndarray, asked: np.ndarray, is_name: np.ndarray
) -> np.ndarray:
    """Per word, near 0 if it belongs to the question and near 1 if not.

    `asked` marks the words known to be in the question. One that all sides keep using is taken to
    be in it too, but not one that is frequent on a single side: that may be its main point.
    A name needs half the uses, since it tends to be the place or party under discussion.
    A word that brings its own company marks an issue, however frequent it is.
    """
    _, sides, sizes = np.unique(sides, return_inverse=True, return_counts=True)
    by_side = sum_rows(words, sides, len(sizes)).toarray()
    overall = (by_side.sum(axis=0) - 1).clip(0) / (len(sides) + _PRIOR_SENTENCES)
    shares = (by_side + _PRIOR_SENTENCES * overall) / (sizes[:, None] + _PRIOR_SENTENCES)
    # Where the vocabulary is small, even the rarer words are frequent.
    ordinary = np.quantile(overall[words.indices], 0.25) if words.nnz else 0
    shared = shares.min(axis=0) * (1 + is_name) / np.clip(3 * ordinary, *_QUESTION_SHARES)
    frequent = np.flatnonzero((shared >= 1) & ~is_name)
    shared[frequent] /= _cohesion(words[:, frequent], words[:, (shared < 1) & ~asked])
    return np.where(asked, _QUESTION_WEIGHT, 1 / (1 + shared**4))


def _cohesion(frequent: sparse.csr_array, rest: sparse.csr_array) -> np.ndarray:
    """Per frequent word, how many times more of the `rest` two sentences share if both have it."""

    def overlap(groups: sparse.csr_array) -> np.ndarray:
        counts, sizes = groups.T @ rest, groups.sum(axis=0)
        shared = (counts * counts).sum(axis=1) - counts.sum(axis=1)
        return shared / (sizes * (sizes - 1)).clip(1)

    usual = overlap(sparse.csr_array(np.ones((rest.shape[0], 1))))
    return (overlap(frequent) / (usual + 1e-9)).clip(1)


def leanings(words: sparse.csr_array, sides: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """Each sentence's log odds of being on its own side, judged by the other sentences' words."""
    leaning, everywhere = np.zeros(len(sides)), words.sum(axis=0)
    for side in np.unique(sides) if np.ptp(sides) else ():
        inside = sides == side
        own, size = words[inside].sum(axis=0), inside.mean()
        odds = np.log1p((own - 1).clip(0) / size) - np.log1p((everywhere - own) / (1 - size))
        leaning[inside] = words[inside] @ (odds * scale)
    return leaning


def marking(inside: np.ndarray, outside: np.ndarray, ratio: float) -> np.ndarray:
    """Per word, about the z-score of its log rate ratio in two sets of counts; 0 under `ratio`."""
    size = (inside.sum() + 1) / (inside.sum() + outside.sum() + 2)
    inside, outside = inside + size, outside + 1 - size
    odds = np.log(inside / size) - np.log(outside / (1 - size))
    # The exact variance would all but dismiss a word that one set never uses.
    variance = 1 / inside + 1 / (outside + inside / 10)
    return np.where(odds >= np.log(ratio), odds / np.sqrt(variance), 0)


class Space(NamedTuple):
    """Weighted words, each spread over the words that it keeps company with.

    Two sentences can then be close with few words in common. Only the `MAX_WORDS` commonest words
    get a dimension; the rest add to a sentence's length, and so lower its similarities.
    """

    weights: np.ndarray  # per stem
    columns: np.ndarray  # the stems with a dimension
    spread: np.ndarray

    def weigh(self, words: sparse.csr_array) -> sparse.csr_array:
        """Unit rows, not spread."""
        values = self.weights[words.indices]
        norms = np.sqrt(words @ self.weights**2)
        values /= np.repeat(norms, np.diff(words.indptr))
        return sparse.csr_array((values, words.indices, words.indptr), words.shape)

    def vectors(self, words: sparse.csr_array) -> np.ndarray:
        """Rows whose dot products are cosines."""
        units = self.weigh(words)[:, self.columns]
        vectors, rest = units @ self.spread, 1 - (units * units).sum(axis=1)
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + rest.clip(0))[:, None]
        return vectors


def fit_space(words: sparse.csr_array, topical: np.ndarray, light: np.ndarray) -> Space:
    frequency = words.sum(axis=0)
    weights = np.sqrt(np.log1p(words.shape[0] / frequency.clip(1))) * topical
    weights *= np.where(light, _LIGHT_WEIGHT, 1) * np.where(frequency < 2, _SINGLE_WEIGHT, 1)
    commonest = np.argsort(-frequency, kind="stable")[:MAX_WORDS]
    columns = np.sort(commonest[frequency[commonest] >= 2])
    weights[columns] /= _companions(words[:, columns]) ** 0.25
    space = Space(weights.astype(np.float32), columns, np.eye(len(columns), dtype=np.float32))
    if not len(columns):
        return space
    units = space.weigh(words)[:, columns]
    degree = units @ units.sum(axis=0)
    # One step goes from a word to a sentence and on to its words; the inverse sums all paths.
    step = units.T @ (units / (degree + degree.mean() / 2)[:, None])
    return space._replace(spread=np.linalg.inv(space.spread - _SPREAD * step.toarray()))


def _companions(words: sparse.csr_array) -> np.ndarray:
    """How many words each word amounts to: near 2 for one that is always half of a phrase."""
    together = (words.T @ words).toarray()
    frequency = together.diagonal().copy()
    np.fill_diagonal(together, 0)
    return 1 + ((together - 1).clip(0) ** 2 / np.outer(frequency, frequency)).sum(axis=1)
