"""Intervals, tests and correlations: whether a difference between scores means anything."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

_TAILS = (0.025, 0.975)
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
    margin = special.stdtrit(len(sample) - 1, _TAILS[1]) * _standard_error(sample)
    mean = float(sample.mean())
    return Interval(mean, float(mean - margin), float(mean + margin))


def bootstrap_interval(values: ArrayLike, *, resamples: int = 1000, seed: int = 0) -> Interval:
    """Percentile interval of the mean. Pass differences for a paired comparison."""
    sample = _sample(values)
    size = len(sample)
    if resamples < 1:
        raise ValueError("The number of resamples must be at least 1.")
    if size == 1:
        return Interval(float(sample[0]), np.nan, np.nan)
    rng, block = np.random.default_rng(seed), max(1, _DRAWS_AT_ONCE // size)
    means = [
        sample[rng.integers(size, size=(min(block, resamples - done), size))].mean(axis=1)
        for done in range(0, resamples, block)
    ]
    return Interval(float(sample.mean()), *np.quantile(np.concatenate(means), _TAILS).tolist())


def paired_t_test(first: ArrayLike, second: ArrayLike) -> TTest:
    """Two-sided test that the mean of `first - second` is zero. Equal scores give p = 1."""
    differences = np.subtract(*_paired(first, second))
    if len(differences) < 2:
        raise ValueError("A paired test needs at least two pairs of scores.")
    mean = differences.mean()
    with np.errstate(divide="ignore"):
        t = float(mean / _standard_error(differences)) if mean else 0.0
    return TTest(float(mean), t, float(2 * special.stdtr(len(differences) - 1, -abs(t))))


def half_subsets(size: int, trials: int, *, seed: int = 0) -> Iterator[np.ndarray]:
    """Random halves of range(size), each in order: the paper's repeated trials."""
    rng = np.random.default_rng(seed)
    for _ in range(trials):
        yield np.sort(rng.choice(size, (size + 1) // 2, replace=False))


def correlation(first: ArrayLike, second: ArrayLike, method: str = "pearson") -> float:
    """Pearson's r, Spearman's rho or Kendall's tau-b; NaN where either side is constant."""
    if method not in ("pearson", "spearman", "kendall"):
        raise ValueError(f"Unknown correlation {method!r}. Use pearson, spearman or kendall.")
    x, y = _paired(first, second)
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return np.nan
    if method != "pearson":
        from scipy import stats

        if method == "kendall":
            return float(stats.kendalltau(x, y).statistic)
        x, y = stats.rankdata(x), stats.rankdata(y)
    return float(np.corrcoef(x, y)[0, 1])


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


def _standard_error(sample: np.ndarray) -> float:
    return sample.std(ddof=1) / np.sqrt(len(sample)) if len(sample) > 1 else np.nan
