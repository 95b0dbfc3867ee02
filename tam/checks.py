"""Refuses settings and input that the sampler cannot take."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from tam.chains import MAX_STATES
from tam.occurrences import MAX_TOKENS

UNLABELLED = -1
_LEAST = {"n_topics": 1, "n_viewpoints": 1, "n_restarts": 1, "random_state": 0}


def check_settings(settings: dict[str, Any]) -> None:
    optional = {name: 1 for name in ("n_sweeps", "n_workers") if settings[name] is not None}
    for name, least in (_LEAST | optional).items():
        value = settings[name]
        if not isinstance(value, int | np.integer) or value < least:
            raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")
    states = (settings["n_topics"] + 1) * (settings["n_viewpoints"] + 1)
    if states > MAX_STATES:
        raise ValueError(
            f"(topics + 1) × (viewpoints + 1) is {states:,}; the limit is {MAX_STATES:,}."
        )
    if not all(1e-6 <= prior <= 1e6 for prior in settings["priors"] or ()):
        raise ValueError("Every prior must lie between 1e-6 and 1e6.")


def check_number(name: str, at: int | None, count: int) -> None:
    if at is not None and not 0 <= at < count:
        raise ValueError(f"{name} runs from 0 to {count - 1}, not {at}.")


def as_counts(X: Any, least_rows: int = 0) -> sparse.csr_array:
    counts = sparse.csr_array(check_array(X, accept_sparse="csr", ensure_min_samples=least_rows))
    if (counts.data < 0).any():
        raise ValueError("Negative values in data: X must hold whole, non-negative counts.")
    if counts.dtype.kind == "f" and (counts.data % 1).any():
        raise ValueError("X must hold whole, non-negative counts.")
    return counts


def as_corpus(X: Any) -> sparse.csr_array:
    """Counts to fit, in one form however they were stored."""
    counts = as_counts(X, least_rows=1)
    total = counts.data.sum(dtype=float)
    if not total:
        raise ValueError("The count matrix has no tokens.")
    if total > MAX_TOKENS:
        raise ValueError(f"The corpus has {total:,.0f} tokens; the limit is {MAX_TOKENS:,}.")
    counts = counts.astype(np.int32)
    counts.sum_duplicates()
    return counts


def as_labels(y: Any, n_documents: int, n_viewpoints: int) -> np.ndarray:
    labels = np.full(n_documents, UNLABELLED) if y is None else np.asarray(y)
    if labels.shape != (n_documents,) or not np.isin(labels, range(-1, n_viewpoints)).all():
        raise ValueError(f"y needs one label per document, from -1 to {n_viewpoints - 1}.")
    return labels.astype(int)


def as_starts(starts: Any, shape: tuple[int, int], n_restarts: int) -> np.ndarray:
    starts = np.asarray(starts, dtype=float)
    fits = starts.shape in (shape, (n_restarts, *shape))
    if not (fits and (starts >= 0).all() and starts.any(axis=-1).all()):
        raise ValueError(f"starts needs probabilities of shape {shape}.")
    return starts
