"""Whether chains have settled, and whether they have settled in the same place."""

import numpy as np

from tam.estimates import normalised

# The median chain's correlation with itself one trace point earlier.
_SETTLED_CORRELATION = 0.9
# The chains' mean gain in log-likelihood, per token and sweep.
_SETTLED_GAIN = 2.5e-4


def leanings(counts: np.ndarray) -> np.ndarray:
    """From counts by [chain, document, viewpoint]: their shares, centred and of length 1."""
    shares = normalised(counts)
    shares -= shares.mean(axis=1, keepdims=True)
    return shares / np.sqrt((shares**2).sum(axis=(1, 2), keepdims=True) + 1e-12)


def viewpoints_settled(earlier: np.ndarray, now: np.ndarray) -> bool:
    """Both come from `leanings`."""
    return bool(np.median((earlier * now).sum(axis=(1, 2))) >= _SETTLED_CORRELATION)


def likelihood_settled(earlier: np.ndarray, now: np.ndarray, draws: int) -> bool:
    """`draws` is the number of tokens times the sweeps between the two."""
    return bool((now - earlier).mean() < _SETTLED_GAIN * draws)


def split_r_hat(traces: np.ndarray) -> float:
    """Gelman's potential scale reduction over the second half of [chain, point] traces.

    NaN with fewer than eight points. Chains that stopped early give their last points.
    """
    ran = [trace[np.isfinite(trace)] for trace in traces]
    length = min(map(len, ran)) // 4
    if length < 2:
        return np.nan
    halves = np.array([trace[-2 * length :] for trace in ran]).reshape(-1, length)
    within, between = halves.var(axis=1, ddof=1).mean(), halves.mean(axis=1).var(ddof=1)
    return float(np.sqrt((length - 1) / length + between / within)) if within else np.nan
