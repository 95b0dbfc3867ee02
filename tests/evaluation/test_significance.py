import numpy as np
import pytest
from scipy import stats

from evaluation import significance

FIRST, SECOND = np.random.default_rng(0).random((2, 60)).round(1)


def test_paired_t_test_equals_scipy():
    found, wanted = significance.paired_t_test(FIRST, SECOND), stats.ttest_rel(FIRST, SECOND)
    assert found == pytest.approx((np.mean(FIRST - SECOND), wanted.statistic, wanted.pvalue))


def test_paired_t_test_without_variance():
    assert significance.paired_t_test([1, 2], [1, 2]).p == 1
    assert significance.paired_t_test([2, 3], [1, 2]).p == 0


def test_bootstrap_is_seeded_and_close_to_the_t_interval():
    found = significance.bootstrap_interval(FIRST, resamples=40_000)
    assert found == pytest.approx(significance.t_interval(FIRST), abs=0.005)
    assert found == significance.bootstrap_interval(FIRST, resamples=40_000)


def test_half_subsets_differ_and_repeat_no_row():
    subsets = [tuple(rows) for rows in significance.half_subsets(41, 5)]
    assert len(set(subsets)) == 5
    assert {len(set(rows)) for rows in subsets} == {21}


@pytest.mark.parametrize(
    ("method", "peer"),
    [("pearson", stats.pearsonr), ("spearman", stats.spearmanr), ("kendall", stats.kendalltau)],
)
def test_correlation_at_both_levels(method, peer):
    inputs, systems = np.divmod(np.arange(60), 6)
    metric, human = FIRST.reshape(10, 6), SECOND.reshape(10, 6)
    by_system = peer(metric.mean(axis=0).round(9), human.mean(axis=0).round(9)).statistic
    by_input = np.mean([peer(*pair).statistic for pair in zip(metric, human, strict=True)])
    assert significance.system_level(FIRST, SECOND, systems, method) == pytest.approx(by_system)
    assert significance.summary_level(FIRST, SECOND, inputs, method) == pytest.approx(by_input)


def test_an_input_with_constant_scores_has_no_correlation():
    found = significance.summary_level([1, 2, 3, 4], [5, 5, 1, 2], list("aabb"), "pearson")
    assert found == pytest.approx(1)


@pytest.mark.parametrize("bad", [[], [1, np.nan], [1, 2, 3]])
def test_bad_scores_are_refused(bad):
    with pytest.raises(ValueError, match="Scores must"):
        significance.paired_t_test(bad, [1, 2])
