from itertools import combinations

import numpy as np
import pytest
from scipy.stats import fisher_exact
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint, proportions_ztest

from evaluation.shares import (
    Shares,
    corrected_shares,
    difference_p_values,
    holm,
    significantly_higher,
    weighted_shares,
)


def table(counts, bases):
    counts, bases = np.array(counts), np.array(bases, dtype=float)[:, None]
    return Shares(counts / bases, np.broadcast_to(bases, counts.shape))


def test_shares_are_weighted_and_their_intervals_are_wilsons_on_the_effective_size():
    members = np.array([[1, 0], [1, 1], [0, 0], [0, 1], [1, 1]])
    shares = weighted_shares(members, np.array([1, 3, 4, 2, 9.0]), np.array([0, 0, 0, 1, -1]), 3)
    assert shares.share.tolist() == [[0.5, 0.375], [0, 1], [0, 0]]
    assert shares.size[:, 0] == pytest.approx([64 / 26, 1, 0])
    low, high = shares.interval
    assert (low[0, 0], high[0, 0]) == pytest.approx(
        proportion_confint(32 / 26, 64 / 26, method="wilson")
    )
    assert (low[2, 0], high[2, 0]) == pytest.approx((0, 1))


@pytest.mark.parametrize("seed", range(10))
def test_the_tests_agree_with_statsmodels_and_fisher(seed):
    rng = np.random.default_rng(seed)
    bases = rng.integers(30, 300, 4)
    counts = rng.binomial(bases[:, None], rng.uniform(0.1, 0.5, (4, 5)))
    cells = [(i, j, k) for i, j in combinations(range(4), 2) for k in range(5)]
    z = [proportions_ztest(counts[[i, j], k], bases[[i, j]])[1] for i, j, k in cells]
    assert [difference_p_values(table(counts, bases))[cell] for cell in cells] == pytest.approx(z)
    assert (holm(np.array(z), 0.05, len(z)) == multipletests(z, method="holm")[0]).all()

    def exact(i, j, k):
        both = [[counts[g, k], bases[g] - counts[g, k]] for g in (i, j)]
        return 2 * min(fisher_exact(both, alternative=way)[1] for way in ("less", "greater"))

    larger = [max(p, exact(*cell)) for p, cell in zip(z, cells, strict=True)]
    expected = {
        (i, j, k) if counts[i, k] / bases[i] > counts[j, k] / bases[j] else (j, i, k)
        for (i, j, k), found in zip(cells, multipletests(larger, method="holm")[0], strict=True)
        if found
    }
    assert expected
    assert set(map(tuple, np.argwhere(significantly_higher(table(counts, bases))))) == expected


def test_two_people_of_a_small_group_make_no_difference():
    shares = table([[1] * 12, [0] * 12], [5, 600])
    assert difference_p_values(shares)[0, 1, 0] < 1e-20
    assert not significantly_higher(shares).any()


@pytest.mark.parametrize("spread", [0, 0.6])
@pytest.mark.parametrize("parts", [[0.5, 0.5], [0.03, 0.07, 0.3, 0.6]])
def test_groups_dealt_at_random_seldom_differ(parts, spread):
    rng = np.random.default_rng(0)
    members = rng.random((700, 12)) < np.geomspace(0.01, 0.5, 12)
    weights = rng.lognormal(0, spread, 700)
    dealt = (rng.choice(len(parts), 700, p=parts) for _ in range(300))
    tables = (weighted_shares(members, weights, groups, len(parts)) for groups in dealt)
    assert np.mean([significantly_higher(shares).any() for shares in tables]) <= 0.05


@pytest.mark.parametrize("spread", [0, 0.6])
def test_corrected_intervals_hold_the_truth_and_beat_the_sample_alone(spread):
    rng = np.random.default_rng(0)
    truth = rng.random((3000, 4)) < [0.01, 0.03, 0.15, 0.4]
    predicted = np.where(truth, rng.random(truth.shape) < 0.75, rng.random(truth.shape) < 0.004)
    weights = rng.lognormal(0, spread, 3000)
    true_share = weighted_shares(truth, weights).share
    held, ratios = [], []
    for _ in range(300):
        sample = rng.choice(3000, 150, replace=False)
        found = corrected_shares(predicted.astype(float), sample, truth[sample], weights)
        low, high = found.interval
        held.append((low <= true_share) & (true_share <= high))
        alone = weighted_shares(truth[sample], weights[sample]).interval
        ratios.append((high - low) / (alone[1] - alone[0]))
    assert np.mean(held, axis=0).min() >= 0.93
    assert np.median(ratios) < 0.85


def test_a_check_of_everyone_leaves_the_model_no_say():
    rng = np.random.default_rng(0)
    truth, weights, groups = rng.random((90, 3)) < 0.3, rng.random(90), np.arange(90) % 2
    found = corrected_shares(rng.random((90, 3)), np.arange(90), truth, weights, groups, 2)
    assert np.allclose(found, weighted_shares(truth, weights, groups, 2))


def test_a_group_with_nobody_checked_may_have_any_share():
    predicted, groups = np.tile([[1.0], [0.0]], (20, 1)), np.arange(40) // 20
    found = corrected_shares(predicted, np.arange(10), predicted[:10], None, groups, 2)
    assert found.share[1, 0] == pytest.approx(0.5)
    assert [end[1, 0] for end in found.interval] == pytest.approx([0, 1])
