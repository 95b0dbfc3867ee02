from itertools import chain, combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.coverage import key_point_coverage, pyramid_score, sentence_overlap, unit_weights
from evaluation.prominence import Points, non_overlapping, pair_score, side_scores

POINTS = Points(
    [text.split() for text in ("a b", "c d e", "a f", "g")],
    sides=np.array([0, 0, 1, 1]),
    weights=np.array([0.3, 0.1, 0.5, 0.5]),
)


def test_coverage_counts_matches_not_points():
    matches = [(1, "cost"), (2, "cost"), (3, "cost"), (3, "air"), (4, "noise"), (4, "noise")]
    assert key_point_coverage([1, 9], matches) == 3 / 5
    assert key_point_coverage([3], matches) == 4 / 5


def test_pyramid_score_and_diagnosis():
    weights = unit_weights([["c", "b", "a", "a"], ["a", "b"], ["a", "d"]])
    assert weights == {"a": 3, "b": 2, "c": 1, "d": 1}
    assert pyramid_score(["a", "b"], weights) == (1, ["c", "d"])
    assert pyramid_score(["c", "other"], weights) == (1 / 5, ["a", "b", "d"])
    assert pyramid_score([], weights).score == 0


def test_sentence_overlap():
    assert sentence_overlap([1, 2], [2, 3, 4, 5]) == (1 / 2, 1 / 4, 1 / 3)


def test_recall_is_weighted_by_prominence():
    rep, opp = side_scores([[["a", "b"], ["c"]], [["g", "e"]]], POINTS, 1)
    assert rep == pytest.approx(((0.3 * 2 + 0.1) / 0.9 + 0.5 / 1.5) / 2)
    assert opp == pytest.approx((0.5 / 1.5 + 0.1 / 0.9) / 2)


def test_no_bigram_spans_two_quotes():
    assert side_scores([[["a"], ["b"]], []], POINTS, 2) == (0, 0)
    assert side_scores([[["a", "b"]], []], POINTS, 2)[0] == pytest.approx(0.3 / 0.5 / 2)


def test_pair_score_is_the_best_of_the_references():
    # The references are {(0, 2), (1, 3)} and {(1, 2)}.
    contrasts = [(0, 2), (1, 3), (1, 2)]
    assert pair_score([[["c", "d"], ["f"]]], POINTS, contrasts, 1) == pytest.approx(3 / 5)
    first = (0.8 * 1 + 0.6 * 1) / (0.8 * 4 + 0.6 * 4)
    assert pair_score([[["b"], ["g"]]], POINTS, contrasts, 1) == pytest.approx(first)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(4, 7)), max_size=8, unique=True))
def test_references_are_all_the_largest_sets_without_overlap(pairs):
    subsets = chain.from_iterable(combinations(range(len(pairs)), n) for n in range(5))
    valid = [set(s) for s in subsets if len({end for at in s for end in pairs[at]}) == 2 * len(s)]
    wanted = sorted(sorted(s) for s in valid if not any(s < other for other in valid))
    assert sorted(non_overlapping(pairs)) == wanted


def test_too_many_references_are_refused(monkeypatch):
    monkeypatch.setattr("evaluation.prominence.MOST_STEPS", 100)
    with pytest.raises(ValueError, match="too many ways"):
        list(non_overlapping(list(product(range(6), range(6, 12)))))
