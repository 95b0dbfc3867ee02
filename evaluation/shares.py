"""Shares of people with their intervals, corrected for a model's mistakes and compared by group.

`members` has a row for each person and a column for each class, and a person may be in several
classes. `groups` numbers each person's group from 0, or is -1 to leave the person out.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

_Z = 1.959963984540054


class Shares(NamedTuple):
    """Both arrays are groups by classes."""

    share: np.ndarray
    size: np.ndarray  # of the simple random sample that would be as precise

    @property
    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        """The ends of Wilson's 95% interval."""
        share, size = self
        centre = size * share + _Z**2 / 2
        margin = _Z * np.sqrt(size * share * (1 - share) + _Z**2 / 4)
        low, high = (np.clip((centre + by) / (size + _Z**2), 0, 1) for by in (-margin, margin))
        return np.minimum(low, share), np.maximum(high, share)


class CorrectedShares(Shares):
    """These often rest on one or two checked people, for whom Wilson's interval is too short."""

    @property
    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        """Widened to the exact one-sided bounds where those lie further out."""
        low, high = super().interval
        inside, outside = self.share * self.size, (1 - self.share) * self.size
        return (
            np.fmin(low, special.betaincinv(inside, outside + 1, 0.05)),
            np.fmax(high, special.betaincinv(inside + 1, outside, 0.95)),
        )


def weighted_shares(
    members: np.ndarray | sparse.sparray,
    weights: np.ndarray | None = None,
    groups: np.ndarray | None = None,
    n_groups: int = 1,
) -> Shares:
    """Each class's share of each group, on Kish's effective sample size."""
    parts = _parts(members.shape[0], weights, groups, n_groups)
    share = _dense(parts @ members).clip(0, 1)
    return Shares(share, np.broadcast_to(_effective_size(parts), share.shape))


def corrected_shares(
    predicted: np.ndarray,
    sample: np.ndarray,
    truth: np.ndarray,
    weights: np.ndarray | None = None,
    groups: np.ndarray | None = None,
    n_groups: int = 1,
) -> Shares:
    """Prediction-powered shares: a model's, plus its mean mistake on a checked random sample.

    `predicted` holds probabilities or verdicts for everyone. `sample` lists the people who were
    drawn at random, and `truth` is their `members`. Whoever taught the model must be predicted by
    a model that did not see them (cross-fitting), or its mistakes look smaller than they are.
    The interval covers both those mistakes and the sampling of the people themselves.
    """
    if not len(sample):
        raise ValueError("The checked sample is empty.")
    weights = np.ones(len(predicted)) if weights is None else weights
    everyone = _parts(len(predicted), weights, groups, n_groups)
    checked = _parts(
        len(sample), weights[sample], None if groups is None else groups[sample], n_groups
    )
    guess, truth = predicted[sample].astype(float), np.asarray(truth, dtype=float)

    # Trust the model as far as the sample bears it out, and fully where the sample is silent.
    spread = guess - guess.mean(axis=0)
    trust = (((spread * truth).sum(axis=0) + 0.5) / ((spread**2).sum(axis=0) + 0.5)).clip(0, 1)
    offset = (truth - trust * guess).mean(axis=0)
    mistakes = truth - trust * guess - offset

    n_all, n_checked = _effective_size(everyone), _effective_size(checked)
    bias = checked @ mistakes
    modelled = trust * (everyone.astype(predicted.dtype) @ predicted) + offset
    share = (modelled + bias).clip(0, 1) * (n_all > 0)

    # The part of the variance that the model leaves. Half an imagined mistake keeps a sample
    # that happens to show none, as for a rare class, from claiming that there are none.
    imagined = 0.5 / (n_checked + 1)
    left = (checked @ mistakes**2 - bias**2 + imagined) / (share * (1 - share) + imagined)
    size = _divide(n_all * n_checked, n_checked + left.clip(0, 1) * (n_all - n_checked).clip(0))
    # One or two checked people say next to nothing of the mistakes' spread.
    return CorrectedShares(share, np.minimum(size, n_checked**2))


def difference_p_values(shares: Shares) -> np.ndarray:
    """Two-sided, pooled z-tests between all groups: groups by groups by classes."""
    share, size = shares.share[:, None], shares.size[:, None]
    other_share, other_size = shares
    pooled = _divide(share * size + other_share * other_size, size + other_size)
    variance = _divide(pooled * (1 - pooled) * (size + other_size), size * other_size)
    return 2 * special.ndtr(-_divide(abs(share - other_share), np.sqrt(variance.clip(0))))


def significantly_higher(shares: Shares, level: float = 0.05) -> np.ndarray:
    """Whether group i has more of class k than group j has, at [i, j, k].

    With Holm's correction over the whole table, the chance of any false difference is `level`.
    The z-test overstates the evidence of small counts, so Fisher's exact test must confirm it.
    """
    from scipy.stats import hypergeom

    first, second = np.triu_indices(len(shares.share), 1)
    p_values = difference_p_values(shares)[first, second]
    n_tests = int(np.count_nonzero(shares.size[first] * shares.size[second]))
    pair, kind = np.nonzero(holm(p_values, level, n_tests))
    ahead = shares.share[first[pair], kind] > shares.share[second[pair], kind]
    high, low = np.where(ahead, [first[pair], second[pair]], [second[pair], first[pair]])

    sizes = shares.size.round()
    counts = (shares.share * sizes).round()
    both = sizes[high, kind] + sizes[low, kind], counts[high, kind] + counts[low, kind]
    exact = 2 * hypergeom.sf(counts[high, kind] - 1, *both, sizes[high, kind])
    confirmed = holm(np.maximum(p_values[pair, kind], exact), level, n_tests)
    higher = np.zeros((len(sizes), *sizes.shape), dtype=bool)
    higher[high, low, kind] = confirmed
    return higher


def holm(p_values: np.ndarray, level: float, n_tests: int) -> np.ndarray:
    """Which are significant, if they include the smallest of `n_tests` p-values."""
    ordered = np.sort(p_values, axis=None)[:n_tests]
    passed = np.logical_and.accumulate(ordered * (n_tests - np.arange(len(ordered))) <= level)
    return p_values <= ordered[passed].max(initial=-1)


def _parts(
    n_people: int, weights: np.ndarray | None, groups: np.ndarray | None, n_groups: int
) -> sparse.csr_array:
    """Groups by people: each person's part of their group's weight."""
    groups = np.zeros(n_people, dtype=int) if groups is None else groups
    people = np.flatnonzero(groups >= 0)
    own, weight = groups[people], np.ones(len(people)) if weights is None else weights[people]
    parts = _divide(weight, np.bincount(own, weight, n_groups)[own])
    return sparse.csr_array((parts, (own, people)), shape=(n_groups, n_people))


def _effective_size(parts: sparse.csr_array) -> np.ndarray:
    return _divide(1.0, parts.power(2).sum(axis=1))[:, None]


def _divide(above: np.ndarray | float, below: np.ndarray) -> np.ndarray:
    """Zero where `below` is."""
    return above / np.where(below == 0, np.inf, below)


def _dense(matrix: np.ndarray | sparse.sparray) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
