"""What the supervised selector knows of a sentence: length, weight, position and context."""

import numpy as np
from scipy import sparse

from lexrank.groups import positions_in, separate
from lexrank.inputs import as_vectors, unit_rows, with_idf

_LSA_DIMENSIONS = 3
_LSA_STEPS = 30


def describe(
    counts: sparse.csr_array,
    documents: np.ndarray,
    *,
    lengths: np.ndarray,
    names: np.ndarray,
    numbers: np.ndarray,
    cue_phrases: np.ndarray,
) -> dict[str, np.ndarray]:
    """Named features of sentences in reading order. Each depends on its own document alone.

    `counts` holds content words; the keywords are counts per sentence, `lengths` of all words.
    """
    grouped = separate(as_vectors(counts), documents)
    position, size = positions_in(documents), np.bincount(documents)[documents]
    frequency = grouped.counts.sum(axis=0)
    units, norms = unit_rows(grouped.counts)
    has_next = position < size - 1

    def relative(values: np.ndarray) -> np.ndarray:
        """As a share of the document's largest, so that long and short documents compare."""
        top = np.zeros(len(np.bincount(documents)))
        np.maximum.at(top, documents, values)
        return _ratio(values, top[documents])

    def before(values: np.ndarray) -> np.ndarray:
        return np.roll(values, 1) * (position > 0)

    def after(values: np.ndarray) -> np.ndarray:
        return np.roll(values, -1) * has_next

    centrality = _ratio(units @ frequency, np.sqrt(grouped.group_sum(frequency**2)))
    like_next = units.multiply(units[np.roll(np.arange(len(norms)), -1)]).sum(axis=1) * has_next
    weighted, _ = unit_rows(with_idf(grouped.counts, documents))
    return {
        "length": np.log1p(lengths),
        "short": lengths < 6,
        "cosine with document": centrality,
        "term weight sum": relative(grouped.counts @ frequency),
        "term weight mean": relative(_ratio(grouped.counts @ frequency, lengths)),
        "lsa weight": relative(lsa_weights(weighted, documents)),
        "first": position == 0,
        "last": ~has_next,
        "position": np.log1p(position),
        "relative position": position / size,
        "cue phrases": cue_phrases > 0,
        "names": np.log1p(names),
        "numbers": np.log1p(numbers),
        "cosine with previous": before(like_next),
        "cosine with next": like_next,
        "weight over previous": (centrality - before(centrality)) * (position > 0),
        "weight over next": (centrality - after(centrality)) * has_next,
        "length of previous": before(np.log1p(lengths)),
        "length of next": after(np.log1p(lengths)),
    }


def lsa_weights(vectors: sparse.csr_array, documents: np.ndarray) -> np.ndarray:
    """Each sentence's length in its document's leading singular directions.

    Documents share no column, so one subspace iteration stands in for an SVD of each.
    """

    def dot(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return np.bincount(documents, left * right)[documents]

    position = positions_in(documents)
    start = np.random.default_rng(0).random((position.max(initial=0) + 1, _LSA_DIMENSIONS))
    image = start[position]
    for _ in range(_LSA_STEPS):
        basis: list[np.ndarray] = []
        for column in image.T:
            rest = column
            for earlier in basis:
                rest = rest - dot(rest, earlier) * earlier
            length = np.sqrt(dot(rest, rest))
            # In a document of lower rank, what is left is rounding error.
            basis.append(_ratio(rest, length * (length > 1e-6)))
        image = vectors @ (vectors.T @ np.column_stack(basis))
    return np.sqrt(np.maximum((np.column_stack(basis) * image).sum(axis=1), 0))


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
