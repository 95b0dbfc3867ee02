"""Greedy selection by score under the redundancy threshold δ."""

import numpy as np
from scipy import sparse


def comparable(scores: np.ndarray) -> np.ndarray:
    """Scores less their last digits, so that position and not rounding error breaks a tie."""
    return scores.astype(np.float32)


def ranking(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-comparable(scores), kind="stable")


class Summary:
    """The sum of the chosen sentences' vectors, and how far each sentence overlaps with it."""

    def __init__(self, units: sparse.csr_array, norms: np.ndarray, redundancy: float) -> None:
        self._units, self._norms = units, norms
        self._limit = np.inf if redundancy >= 1 else max(redundancy - 1e-9, 0)
        self._vector = np.zeros(units.shape[1])
        self.overlap = np.zeros(len(norms))  # dot products with the summary at length 1
        self.unused = norms > 0

    def add(self, sentence: int) -> None:
        entries = slice(*self._units.indptr[sentence : sentence + 2])
        values = self._units.data[entries] * self._norms[sentence]
        self._vector[self._units.indices[entries]] += values
        self.overlap = self._units @ self._vector * self._norms / np.linalg.norm(self._vector)
        self.unused[sentence] = False

    def admits(self, overlap: np.ndarray, norms: np.ndarray) -> np.ndarray:
        """Whether candidates' cosines with the summary are under δ; δ = 1 admits all."""
        return overlap / np.maximum(norms, 1e-300) <= self._limit


def select(
    units: sparse.csr_array, norms: np.ndarray, scores: np.ndarray, n: int, redundancy: float
) -> np.ndarray:
    """Up to n sentences, each the best one that is not redundant with those before it."""
    summary, chosen = Summary(units, norms, redundancy), []
    for _ in range(n):
        allowed = np.flatnonzero(summary.unused & summary.admits(summary.overlap, norms))
        if not len(allowed):
            break
        chosen.append(int(allowed[comparable(scores[allowed]).argmax()]))
        summary.add(chosen[-1])
    return np.array(chosen, dtype=np.intp)
