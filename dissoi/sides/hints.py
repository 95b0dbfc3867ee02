"""What the answers show about their sides before any is labelled, as columns of numbers."""

from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, eigsh

from dissoi.parsing.lexicons import load_lexicon
from dissoi.sides.linear import Weighting
from dissoi.sides.sample import Sample
from features.dependency.polarity import ANY_CLASS
from features.tokens import Tokens
from tam.blas import one_thread

_NEGATION_REACH = 3
_MOST_DENSE_ROWS = 800


class Spectrum(NamedTuple):
    axes: np.ndarray  # [document, axis], each of length 1
    strengths: np.ndarray  # as shares of the strongest

    def columns(self, power: float) -> np.ndarray:
        """Columns whose inner products are the likeness raised to this power."""
        return self.axes * self.strengths ** (power / 2)


@one_thread()
def wording(sample: Sample, weighting: Weighting, n_axes: int) -> Spectrum:
    """The main axes of the answers' likeness to one another.

    An answer's likeness to itself is left out, as is how alike it is to answers in general.
    """
    rows, n = weighting.rows(sample), len(sample)
    own = (rows * rows).sum(axis=1)
    degrees = rows @ rows.sum(axis=0) - own
    scales = 1 / np.sqrt(degrees.clip(0) + 0.1 * degrees.mean() + 1e-9)
    rows, own = sparse.csr_array(rows * scales[:, None]), own * scales**2
    degrees = rows @ rows.sum(axis=0) - own
    general = degrees / np.sqrt(max(degrees.sum(), 1e-9))
    level, n_axes = sample.groups.levelled, min(n_axes, n)
    if n <= _MOST_DENSE_ROWS:
        likeness = (rows @ rows.T).toarray() - np.diag(own) - np.outer(general, general)
        strengths, axes = linalg.eigh(level(level(likeness).T), subset_by_index=(n - n_axes, n - 1))
    else:

        def times(vector: np.ndarray) -> np.ndarray:
            vector = level(vector.reshape(n, 1))[:, 0]
            product = rows @ (rows.T @ vector) - own * vector - general * (general @ vector)
            return level(product[:, None] + vector[:, None])

        # Shifted by 1, which keeps the iteration going where no two answers are alike.
        start = np.random.default_rng(0).normal(size=n)
        shifted = LinearOperator((n, n), times, dtype=float)
        strengths, axes = eigsh(shifted, n_axes, which="LA", v0=start, tol=1e-4)
        strengths -= 1
    return Spectrum(axes - axes.mean(axis=0), strengths.clip(0) / max(strengths.max(), 1e-6))


@one_thread()
def meaning(sample: Sample, vectors: np.ndarray, n_axes: int) -> Spectrum:
    """The principal axes of the answers' embeddings."""
    centred = sample.groups.levelled(vectors - vectors.mean(axis=0, dtype=float))
    axes, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    return Spectrum(axes[:, :n_axes], (sizes[:n_axes] / max(sizes[0], 1e-12)) ** 2)


def tone(sample: Sample) -> np.ndarray:
    """Two columns of length 1: praise against blame (English only), and whether it negates.

    They say little about an article, so they fade as the answers get longer.
    """
    tokens, owner = sample.tokens, sample.document_of_token
    signs = load_lexicon().forms if sample.corpus.language.code == "en" else {}
    valence = np.array([signs.get((word, ANY_CLASS), 0) for word in tokens.words])
    negated = is_negated(tokens)
    valence = (valence * ~tokens.is_negation)[tokens.ids] * np.where(negated, -1, 1)
    praise = np.tanh(np.bincount(owner, valence, len(sample)) / 2)
    columns = np.column_stack([praise, np.bincount(owner, negated, len(sample)) > 0])
    columns = sample.groups.levelled(columns - columns.mean(axis=0))
    return columns / np.sqrt((columns**2).sum(axis=0) + 1e-9) * (1 - sample.longness)


def is_negated(tokens: Tokens) -> np.ndarray:
    """Per token: whether it closely follows a negation in its sentence."""
    positions = np.arange(len(tokens.ids))
    last = np.maximum.accumulate(np.where(tokens.is_negation[tokens.ids], positions, -1))
    in_sentence = last >= np.repeat(tokens.offsets[:-1], tokens.lengths)
    return in_sentence & (last < positions) & (positions - last <= _NEGATION_REACH)
