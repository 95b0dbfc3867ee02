"""The split of the documents that several restarts have in common."""

from typing import NamedTuple

import numpy as np


class Consensus(NamedTuple):
    viewpoints: np.ndarray  # [document, viewpoint]: scores that sum to 1, perhaps outside [0, 1]
    agreement: float  # the share of the restarts' variation that the split explains


def find_consensus(viewpoints: np.ndarray) -> Consensus:
    """From P(viewpoint | document) per restart.

    A split into A groups spans A - 1 dimensions of the centred probabilities however a restart
    numbers its groups, so the leading singular vectors also undo label switching.
    """
    n_restarts, n_documents, n_viewpoints = viewpoints.shape
    means = viewpoints.mean(axis=1, keepdims=True, dtype=float)
    centred = (viewpoints - means).transpose(1, 0, 2).reshape(n_documents, -1)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    leading = axes[:, 1 - n_viewpoints :]
    shared = (centred @ leading @ leading.T).reshape(n_documents, n_restarts, n_viewpoints)
    typical = int(np.argmax((shared**2).sum(axis=(0, 2))))
    agreement = variances[1 - n_viewpoints :].sum() / max(variances.sum(), 1e-12)
    return Consensus(shared[:, typical] + means[typical], float(np.clip(agreement, 0, 1)))
