from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from evaluation.clustering import clustering_accuracy, clustering_scores, restart_statistics

ROWS = st.lists(st.tuples(st.integers(0, 2), st.integers(-1, 3)), min_size=1, max_size=12)


@given(ROWS)
def test_accuracy_is_the_best_over_all_renamings(rows):
    truth, clusters = np.transpose(rows)
    renamings = (np.array([*names, -1]) for names in permutations(range(4)))
    best = max(np.mean(names[clusters] == truth) for names in renamings)
    assert clustering_accuracy(truth, clusters) == pytest.approx(best)


@given(ROWS, st.permutations(range(4)))
def test_no_score_depends_on_the_order_of_the_groups(rows, order):
    truth, clusters = np.transpose(rows)
    renamed = np.array([*order, -1])[clusters]
    assert clustering_scores(truth, renamed)[:2] == pytest.approx(
        clustering_scores(truth, clusters)[:2]
    )


def test_confident_subset_and_balance():
    probabilities = [[0.1, 0.9], [0.2, 0.8], [0.7, 0.3], [0, 0], [0.95, 0.05]]
    scores = clustering_scores(list("aaaab"), probabilities)
    assert scores == pytest.approx((3 / 5, (2 / 4 + 1) / 2, 1, 2 / 5))


def test_nothing_confident_has_no_confident_accuracy():
    scores = clustering_scores([0, 1], [0, 1], [0.5, 0.6])
    assert np.isnan(scores.confident_accuracy)
    assert scores.coverage == 0


def test_restart_statistics():
    accuracy, likelihood = [0.5, 0.9, 0.7, 0.6], [-9, -5, -4, -8]
    found = restart_statistics([*accuracy, np.nan], [*likelihood, -20])
    interval = stats.ttest_1samp(accuracy, 0).confidence_interval()
    r = stats.pearsonr(accuracy, likelihood).statistic
    assert found == pytest.approx((0.675, *interval, 0.65, 0.9, 0.7, r))


def test_unequal_lengths_are_refused():
    with pytest.raises(ValueError, match="one true label"):
        clustering_scores([0, 1], [0])
