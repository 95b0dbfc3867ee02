import numpy as np
import pytest
from scipy.stats import entropy

from lexrank.comparative import ComparativeLexRank
from lexrank.divergence import SMOOTHING
from lexrank.selectors import SELECTORS, SIDE_METHODS, select


def corpus(seed, k=3, n=45, words=50):
    random = np.random.default_rng(seed)
    X = random.poisson(2 / np.arange(2, words + 2), (n, words)).astype(float)
    X[np.arange(n), random.integers(words, size=n)] += 1
    return X, random.permutation(np.arange(n) % k), random.integers(1, 4, n)


def as_lists(summaries):
    return [summary.tolist() for summary in summaries]


def greedy_twin(X, candidates, n, cost):
    chosen = []
    for _ in range(n):
        fresh = [i for i in candidates if not any((X[i] == X[j]).all() for j in chosen)]
        chosen.append(min(fresh, key=lambda i: round(cost(X[[*chosen, i]].sum(axis=0)), 9)))
    return chosen


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("method", ["kl", "model-based", "contrastive"])
def test_divergences_equal_their_definitions(method, seed):
    k = 2 + seed % 2
    X, sides, weights = corpus(seed, k)
    sources = [(weights * (sides == side)) @ X for side in range(k)]
    for side, picks in enumerate(select(method, X, 4, sides, weights)):

        def cost(summary, side=side):
            if method == "kl":
                known = sources[side] > 0
                return entropy(sources[side][known], summary[known] + 1)
            to_each = [entropy(summary, source + SMOOTHING) for source in sources]
            own = to_each.pop(side)
            return own + np.mean(to_each) * (method == "contrastive")

        assert picks.tolist() == greedy_twin(X, np.flatnonzero(sides == side), 4, cost)


@pytest.mark.parametrize("method", ["comments-perplexity", "comments-kl"])
def test_comment_methods_equal_their_definitions(method):
    X, sides, _ = corpus(0)
    comments = np.random.default_rng(1).poisson(np.linspace(9, 0, 50), (3, 50))
    for side, picks in enumerate(select(method, X, 5, sides, comments=comments, redundancy=1)):
        model = (comments[side] + SMOOTHING) / (comments[side] + SMOOTHING).sum()
        perplexity = np.prod(model**X, axis=1) ** (-1 / X.sum(axis=1))
        costs = entropy(X, model, axis=1) if method == "comments-kl" else perplexity
        assert picks.tolist() == sorted(np.flatnonzero(sides == side), key=costs.__getitem__)[:5]


@pytest.mark.parametrize("idf", [False, True])
def test_plain_lexrank_is_one_walk_per_side(idf):
    X, sides, weights = corpus(2)
    for side, picks in enumerate(select("lexrank", X, 4, sides, weights, idf=idf, redundancy=0.4)):
        alone = ComparativeLexRank(1, redundancy=0.4, idf=idf).fit(
            X, None, weights, mask=sides == side
        )
        assert picks.tolist() == alone.macro(4)[0].tolist()


def test_comparative_keeps_soft_labels():
    X, _, _ = corpus(3)
    P = np.random.default_rng(0).dirichlet([1, 1], len(X))
    expected = ComparativeLexRank(0.2).fit(X, P).macro(3)
    assert as_lists(select("comparative", X, 3, P, same_side=0.2)) == as_lists(expected)


@pytest.mark.parametrize("method", SELECTORS)
def test_every_method_copes_with_little(method):
    X = np.array([[1, 0, 0], [0, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1], [1, 1, 0]])
    extras = {"scores": np.zeros(6), "comments": np.ones((3, 3))}
    sides, mask = [0, 0, 0, 2, -1, 2], np.arange(6) < 5
    assert as_lists(select(method, X, 9, sides, mask=mask, **extras)) == [[0, 2], [], [3]]
    assert as_lists(select(method, X, 0, sides, **extras)) == [[], [], []]
    assert as_lists(select(method, 0 * X, 2, **extras)) == [[]]


@pytest.mark.parametrize("method", SIDE_METHODS)
def test_no_sentence_is_repeated(method):
    X = np.array([[2, 1, 0]] * 9 + [[0, 0, 1]])
    assert as_lists(select(method, X, 3)) == [[0, 9]]


@pytest.mark.parametrize(
    ("method", "message"),
    [("best", "Use one of: comparative"), ("comments-kl", "comments"), ("supervised", "model")],
)
def test_what_is_missing_is_named(method, message):
    with pytest.raises(ValueError, match=message):
        select(method, np.eye(2), 1)
