"""The split of the documents that several restarts have in common, and its rivals."""

from typing import NamedTuple

import numpy as np

from tam.blas import one_thread

# A restart has found a split that explains this share of its variation.
_FOUND = 0.4
_FEWEST_FOR_A_RIVAL = 3


class Consensus(NamedTuple):
    viewpoints: np.ndarray  # [document, viewpoint]: scores that sum to 1, perhaps outside [0, 1]
    agreement: float  # the share of the restarts' variation that one split can explain


@one_thread()
def find_consensus(viewpoints: np.ndarray, hints: np.ndarray | None = None) -> Consensus:
    """From P(viewpoint | document) per restart.

    A split into A groups spans A - 1 dimensions of the centred probabilities however a restart
    numbers its groups, so the leading singular vectors also undo label switching.

    `hints` are centred columns with a value per document. One of length 1 has as much say in the
    split as all restarts together. They have no part in `agreement`.
    """
    n_restarts, n_documents, n_viewpoints = viewpoints.shape
    means = viewpoints.mean(axis=1, keepdims=True, dtype=float)
    centred = (viewpoints - means).transpose(1, 0, 2).reshape(n_documents, -1)
    axes, variances = _leading_axes(centred, n_viewpoints - 1)
    agreement = variances.sum() / max((centred**2).sum(), 1e-12)
    if hints is not None:
        voters = np.column_stack([centred, hints * np.sqrt(variances.max())])
        axes = _leading_axes(voters, n_viewpoints - 1)[0]
    shared = (axes @ (axes.T @ centred)).reshape(n_documents, n_restarts, n_viewpoints)
    typical = int(np.argmax((shared**2).sum(axis=(0, 2))))
    return Consensus(shared[:, typical] + means[typical], float(np.clip(agreement, 0, 1)))


def find_rivals(viewpoints: np.ndarray, split: np.ndarray) -> list[np.ndarray]:
    """The scores of further splits, each shared by restarts that found none before it."""
    rivals = []
    rest = viewpoints[explained(viewpoints, split) < _FOUND]
    while len(rest) >= _FEWEST_FOR_A_RIVAL:
        rival = find_consensus(rest).viewpoints
        found = explained(rest, rival) >= _FOUND
        if found.sum() < _FEWEST_FOR_A_RIVAL:
            break
        rivals.append(rival)
        rest = rest[~found]
    return rivals


def found_by(viewpoints: np.ndarray, splits: list[np.ndarray]) -> np.ndarray:
    """For each restart, the position of the split that it found, or -1."""
    shares = np.array([explained(viewpoints, split) for split in splits])
    return np.where(shares.max(axis=0) >= _FOUND, shares.argmax(axis=0), -1)


@one_thread()
def explained(viewpoints: np.ndarray, split: np.ndarray) -> np.ndarray:
    """For each restart, the share of its variation that a split's scores explain."""
    axes = _leading_axes(split - split.mean(axis=0), split.shape[1] - 1)[0]
    centred = viewpoints - viewpoints.mean(axis=1, keepdims=True, dtype=float)
    totals = np.maximum((centred**2).sum(axis=(1, 2)), 1e-12)
    return ((axes.T @ centred) ** 2).sum(axis=(1, 2)) / totals


def _leading_axes(columns: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The first n left singular vectors, and the sum of squares along each."""
    variances, mixtures = np.linalg.eigh(columns.T @ columns)
    variances = np.maximum(variances[-n:], 1e-12)
    return columns @ mixtures[:, -n:] / np.sqrt(variances), variances
