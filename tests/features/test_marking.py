import numpy as np
import pytest
from scipy import stats

from features.marking import marking_scores


def test_two_people_mark_nothing_and_twenty_do():
    scores = marking_scores([2, 20, 25, 0], 40, [0, 1, 24, 20], 40)
    assert (scores > 0).tolist() == [False, True, False, False]
    chi_square = stats.chi2_contingency([[20, 20], [1, 39]], correction=False).statistic
    assert scores[1] ** 2 == pytest.approx(chi_square)


@pytest.mark.parametrize("users", range(4, 12))
def test_one_word_passes_when_fishers_test_does(users):
    p = stats.fisher_exact([[users, 30 - users], [1, 49]], alternative="greater").pvalue
    assert (marking_scores([users], 30, [1], 50)[0] > 0) == (p <= 0.025)


def test_random_groups_are_seldom_marked():
    rng, shares = np.random.default_rng(0), 0.5 / np.arange(1, 300)
    draws = [(rng.binomial(100, shares), rng.binomial(150, shares)) for _ in range(100)]
    assert sum(marking_scores(one, 100, other, 150).any() for one, other in draws) <= 5


def test_nothing_marks_a_group_that_is_everyone():
    assert not marking_scores([9], 10, [0], 0).any()
    assert not len(marking_scores([], 10, [], 10))
