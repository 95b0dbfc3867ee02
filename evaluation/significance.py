"""Intervals, tests and correlations: whether a difference between scores means anything."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

_CORRELATIONS = {
    "pearson": stats.pearsonr,
    "spearman": stats.spearmanr,
    "kendall": stats.kendalltau,
}
_DRAWS_AT_ONCE = 2_000_000


class Interval(NamedTuple):
    """A mean and its 95% interval, whose ends are NaN for a single value."""

    mean: float
    low: float
    high: float


class TTest(NamedTuple):
    difference: float
    t: float
    p: float


def t_interval(values: ArrayLike) -> Interval:
    sample = _sample(values)
    mean = float(sample.mean())
    if len(sample) == 1:
        return Interval(mean, np.nan, np.nan)
    margin = stats.t.interval(0.95, len(sample) - 1)[1] * stats.sem(sample)
    return Interval(mean, float(mean - margin), float(mean + margin))


def bootstrap_interval(values: ArrayLike, *, resamples: int = 1000, seed: int = 0) -> Interval:
    """Percentile interval of the mean. Pass differences for a paired comparison."""
    sample = _sample(values)
    size = len(sample)
    if resamples < 1:
        raise ValueError("The number of resamples must be at least 1.")
    if size == 1:
        return Interval(float(sample[0]), np.nan, np.nan)
    low, high = stats.bootstrap(
        (sample,),
        np.mean,
        n_resamples=resamples,
        batch=max(1, _DRAWS_AT_ONCE // size),
        method="percentile",
        rng=seed,
    ).confidence_interval
    return Interval(float(sample.mean()), float(low), float(high))


def paired_t_test(first: ArrayLike, second: ArrayLike) -> TTest:
    """Two-sided test that the mean of `first - second` is zero. Equal scores give p = 1."""
    differences = np.subtract(*_paired(first, second))
    if len(differences) < 2:
        raise ValueError("A paired test needs at least two pairs of scores.")
    mean = float(differences.mean())
    if np.allclose(differences, mean, rtol=1e-12, atol=0):  # SciPy has no answer without variance
        return TTest(mean, np.sign(mean) * np.inf, 0.0) if mean else TTest(0.0, 0.0, 1.0)
    found = stats.ttest_1samp(differences, 0)
    return TTest(mean, float(found.statistic), float(found.pvalue))


def half_subsets(size: int, trials: int, *, seed: int = 0) -> Iterator[np.ndarray]:
    """Random halves of range(size), each in order: the paper's repeated trials."""
    rng = np.random.default_rng(seed)
    for _ in range(trials):
        yield np.sort(rng.choice(size, (size + 1) // 2, replace=False))


def correlation(first: ArrayLike, second: ArrayLike, method: str = "pearson") -> float:
    """Pearson's r, Spearman's rho or Kendall's tau-b; NaN where either side is constant."""
    if method not in _CORRELATIONS:
        raise ValueError(f"Unknown correlation {method!r}. Use pearson, spearman or kendall.")
    x, y = _paired(first, second)
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return np.nan
    return float(_CORRELATIONS[method](x, y).statistic)


def system_level(metric: ArrayLike, human: ArrayLike, systems: ArrayLike, method: str) -> float:
    """The correlation between the systems' mean scores."""
    x, y = _paired(metric, human)
    _, system, sizes = np.unique(systems, return_inverse=True, return_counts=True)
    # Rounding keeps ties that the order of summation would break.
    means = (np.round(np.bincount(system, scores) / sizes, 12) for scores in (x, y))
    return correlation(next(means), next(means), method)


def summary_level(metric: ArrayLike, human: ArrayLike, inputs: ArrayLike, method: str) -> float:
    """The mean over inputs of the correlation among one input's summaries, where it is defined."""
    x, y = _paired(metric, human)
    _, source, sizes = np.unique(inputs, return_inverse=True, return_counts=True)
    groups = np.split(np.argsort(source, kind="stable"), np.cumsum(sizes)[:-1])
    found = np.array([correlation(x[rows], y[rows], method) for rows in groups])
    return np.nan if np.isnan(found).all() else float(np.nanmean(found))


def _sample(values: ArrayLike) -> np.ndarray:
    sample = np.asarray(values, dtype=float)
    if sample.ndim != 1 or not len(sample) or not np.isfinite(sample).all():
        raise ValueError("Scores must be a list of one or more finite numbers.")
    return sample


def _paired(first: ArrayLike, second: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    x, y = _sample(first), _sample(second)
    if len(x) != len(y):
        raise ValueError(f"Scores must come in pairs, but there are {len(x)} and {len(y)}.")
    return x, y
