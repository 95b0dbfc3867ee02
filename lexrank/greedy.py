"""Greedy selection by score under the redundancy threshold δ."""

import numpy as np
from scipy import sparse


def comparable(scores: np.ndarray) -> np.ndarray:
    """Scores less their last digits, so that position and not rounding error breaks a tie."""
    return scores.astype(np.float32)


def ranking(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-comparable(scores), kind="stable")


def best_of_each(groups: np.ndarray, scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The best allowed sentence of each group that has one."""
    sentences = np.flatnonzero(allowed)
    groups, scores = groups[sentences], comparable(scores[sentences])
    top = np.full(groups.max(initial=0) + 1, -np.inf, dtype=scores.dtype)
    np.maximum.at(top, groups, scores)
    tied = scores == top[groups]
    return sentences[tied][np.unique(groups[tied], return_index=True)[1]]


class ChosenSoFar:
    """The sum of the chosen sentences' vectors, and how far each sentence overlaps with it.

    Groups, which must have no column in common, each have a summary of their own.
    """

    def __init__(
        self,
        units: sparse.csr_array,
        norms: np.ndarray,
        redundancy: float,
        groups: np.ndarray | None = None,
    ) -> None:
        self._units, self._norms = units, norms
        self.limit = 2 if redundancy >= 1 else max(redundancy - 1e-9, 0)
        self.groups = np.zeros(len(norms), dtype=np.intp) if groups is None else groups
        self.overlap = np.zeros(len(norms))  # dot products with the summary at length 1
        self.unused = norms > 0

    def add(self, sentences: np.ndarray | list[int]) -> None:
        self.unused[sentences] = False
        used = np.flatnonzero(~self.unused)
        dots = self._units @ (self._norms[used] @ self._units[used]) * self._norms
        lengths = np.sqrt(np.bincount(self.groups, dots * ~self.unused))
        self.overlap = dots / np.maximum(lengths, 1e-300)[self.groups]

    def admits(self, overlap: np.ndarray, norms: np.ndarray) -> np.ndarray:
        """Whether candidates' cosines with the summary are under δ; δ = 1 admits all."""
        return overlap / np.maximum(norms, 1e-300) <= self.limit


def select(
    units: sparse.csr_array,
    norms: np.ndarray,
    scores: np.ndarray,
    n: int,
    redundancy: float,
    groups: np.ndarray | None = None,
) -> np.ndarray:
    """Up to n sentences a group, each the best that is not redundant with those before it."""
    summary, chosen = ChosenSoFar(units, norms, redundancy, groups), [np.zeros(0, dtype=np.intp)]
    for _ in range(n):
        allowed = summary.unused & summary.admits(summary.overlap, norms)
        if not allowed.any():
            break
        chosen.append(best_of_each(summary.groups, scores, allowed))
        summary.add(chosen[-1])
    return np.concatenate(chosen)
