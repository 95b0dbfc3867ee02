"""The split of the documents that several restarts have in common."""

from typing import NamedTuple

import numpy as np

from tam.blas import one_thread

# A restart has found a split that explains this share of its variation.
_FOUND = 0.4


class Consensus(NamedTuple):
    viewpoints: np.ndarray  # [document, viewpoint]: scores that sum to 1, perhaps outside [0, 1]
    agreement: float  # the share of the restarts' variation that one split can explain


@one_thread()
def find_consensus(viewpoints: np.ndarray) -> Consensus:
    """From P(viewpoint | document) per restart.

    A split into A groups spans A - 1 dimensions of the centred probabilities however a restart
    numbers its groups, so the leading singular vectors also undo label switching.
    """
    parts = shared_parts(viewpoints, viewpoints.shape[2] - 1)
    variation = parts.var(axis=1).sum(axis=1)
    agreement = variation.sum() / max(viewpoints.var(axis=1, dtype=float).sum(), 1e-12)
    return Consensus(parts[variation.argmax()], float(np.clip(agreement, 0, 1)))


@one_thread()
def shared_parts(viewpoints: np.ndarray, n_axes: int) -> np.ndarray:
    """Each restart's P(viewpoint | document), as far as it lies along the axes that most share."""
    n_restarts, n_documents, n_viewpoints = viewpoints.shape
    means = viewpoints.mean(axis=1, keepdims=True, dtype=float)
    centred = (viewpoints - means).transpose(1, 0, 2).reshape(n_documents, -1)
    axes = _leading_axes(centred, n_axes)
    shared = (axes @ (axes.T @ centred)).reshape(n_documents, n_restarts, n_viewpoints)
    return shared.transpose(1, 0, 2) + means


def found_by(viewpoints: np.ndarray, splits: list[np.ndarray]) -> np.ndarray:
    """For each restart, the position of the split that it found, or -1."""
    shares = np.array([explained(viewpoints, split) for split in splits])
    return np.where(shares.max(axis=0) >= _FOUND, shares.argmax(axis=0), -1)


@one_thread()
def explained(viewpoints: np.ndarray, split: np.ndarray) -> np.ndarray:
    """For each restart, the share of its variation that a split's scores explain."""
    axes = _leading_axes(split - split.mean(axis=0), split.shape[1] - 1)
    centred = viewpoints - viewpoints.mean(axis=1, keepdims=True, dtype=float)
    totals = np.maximum((centred**2).sum(axis=(1, 2)), 1e-12)
    return ((axes.T @ centred) ** 2).sum(axis=(1, 2)) / totals


def _leading_axes(columns: np.ndarray, n: int) -> np.ndarray:
    """The first n left singular vectors."""
    variances, mixtures = np.linalg.eigh(columns.T @ columns)
    variances = np.maximum(variances[-n:], 1e-12)
    return columns @ mixtures[:, -n:] / np.sqrt(variances)
