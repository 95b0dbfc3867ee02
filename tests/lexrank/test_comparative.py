from itertools import combinations, product

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone

from lexrank.comparative import ComparativeLexRank


def cosine(a, b):
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b)) if a.any() and b.any() else 0.0


def dense_twin(X, P, same_side=0.5, damping=0.01, self_loops=False):
    """The stationary distribution and all pair scores, straight from equations 1 to 3."""
    n, k = P.shape
    sim = np.zeros((2, n, n))
    for i, j in product(range(n), repeat=2):
        if i != j or self_loops:
            similarity = cosine(X[i], X[j])
            for m1, m2 in product(range(k), repeat=2):
                sim[int(m1 != m2), i, j] += similarity * P[i, m1] * P[j, m2]
    totals = sim.sum(axis=2, keepdims=True)
    given_z = sim / np.where(totals > 0, totals, 1)
    moves = np.where(totals > 0, given_z, 1 / n)
    transition = damping / n + (1 - damping) * (same_side * moves[0] + (1 - same_side) * moves[1])
    values, vectors = np.linalg.eig(transition.T)
    stationary = vectors[:, values.real.argmax()].real
    stationary /= stationary.sum()
    flow = stationary[:, None] * given_z[1]
    return stationary, (flow + flow.T) * (1 - np.eye(n))


def greedy_twin(X, scored, n, redundancy):
    """`scored` maps tuples of sentences, in order of position, to their scores."""
    chosen = []
    for _ in range(n):
        used = [sentence for group in chosen for sentence in group]
        summary = X[used].sum(axis=0)
        for group in sorted(scored, key=lambda group: -np.float32(scored[group])):
            fresh = not set(group) & set(used)
            if fresh and cosine(X[list(group)].sum(axis=0), summary) < redundancy - 1e-9:
                chosen.append(group)
                break
    return chosen


def corpus(seed, n=24, k=2, soft=False, words=40):
    """Zipf-like counts. Sentence 0 shares no word; 1 and 2 share one only with each other."""
    random = np.random.default_rng(seed)
    X = random.poisson(1 / np.arange(1, words + 1), (n, words)).astype(float)
    X[np.arange(n), random.integers(words, size=n)] += 1
    X = np.hstack([X, np.zeros((n, 3))])
    X[:3] = 0
    X[0, -2:], X[1:3, -3] = (3, 7), 1
    labels = np.r_[0, 1, 1, np.arange(n - 3) % k]
    return X, random.dirichlet(np.full(k, 0.3), n) if soft else np.eye(k)[labels]


def all_pair_scores(model):
    sentences = np.arange(len(model.scores_))
    return model.pair_scores(sentences[:, None], sentences)


@pytest.mark.parametrize("same_side", [0, 0.3, 1])
@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("soft", [False, True])
@pytest.mark.parametrize("self_loops", [False, True])
def test_walk_and_pair_scores_equal_the_equations(same_side, k, soft, self_loops):
    X, P = corpus(k, k=k, soft=soft)
    model = ComparativeLexRank(same_side, self_loops=self_loops)
    model.fit(sparse.csr_array(X), P if soft else P.argmax(axis=1))
    scores, pair_scores = dense_twin(X, P, same_side, self_loops=self_loops)
    np.testing.assert_allclose(model.scores_, scores, atol=1e-8)
    np.testing.assert_allclose(all_pair_scores(model), pair_scores, atol=1e-8)


def test_nearly_certain_labels_keep_their_tiny_chances():
    X, P = corpus(0)
    P = P + 1e-30
    model = ComparativeLexRank(same_side=0).fit(X, P)
    np.testing.assert_allclose(model.scores_, dense_twin(X, P, same_side=0)[0], atol=1e-8)


def test_links_too_faint_to_tell_from_rounding_error_count_as_none():
    X, P = corpus(0)
    model = ComparativeLexRank(same_side=1).fit(X, P + 1e-14)
    np.testing.assert_allclose(model.scores_, dense_twin(X, P, same_side=1)[0], atol=1e-8)


def test_a_row_without_an_opposing_neighbour_is_exactly_isolated():
    X, P = corpus(1)
    assert not all_pair_scores(ComparativeLexRank().fit(X / 7, P))[:3].any()


def test_idf_and_damping():
    X, P = corpus(2)
    weighted = X * np.log((len(X) + 1) / np.maximum((X > 0).sum(axis=0), 1))
    model = ComparativeLexRank(damping=0.15, idf=True).fit(X, P)
    np.testing.assert_allclose(model.scores_, dense_twin(weighted, P, damping=0.15)[0], atol=1e-8)


def test_a_closed_group_settles_under_little_damping():
    X, P = corpus(2)
    model = ComparativeLexRank(same_side=1, damping=1e-4).fit(X, P)
    np.testing.assert_allclose(model.scores_, dense_twin(X, P, 1, 1e-4)[0], atol=1e-7)


def test_the_periodic_walk_settles_without_damping():
    model = ComparativeLexRank(same_side=0, damping=0).fit(np.ones((3, 1)), [0, 1, 1])
    np.testing.assert_allclose(model.scores_, [0.5, 0.25, 0.25])


@pytest.mark.parametrize("soft", [False, True])
def test_a_weight_is_that_many_copies(soft):
    X, P = corpus(3, n=12, soft=soft)
    weights = np.arange(12)[::-1] % 3 + 1
    copies = np.repeat(np.eye(12), weights, axis=0)
    scores, pair_scores = dense_twin(copies @ X, copies @ P)
    model = ComparativeLexRank().fit(X, P, weights)
    np.testing.assert_allclose(model.scores_, scores @ copies, atol=1e-8)
    merged = copies.T @ pair_scores @ copies * (1 - np.eye(12))
    np.testing.assert_allclose(all_pair_scores(model), merged, atol=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_summaries_equal_an_exhaustive_greedy_search(seed):
    k, redundancy = 2 + seed % 2, [0.1, 0.3, 0.7][seed % 3]
    X, P = corpus(seed, n=90, k=k, soft=seed % 4 > 1, words=60)
    X[60:70] = X[10:20]
    weights = np.random.default_rng(seed).choice([0.5, 1, 1, 4], 90) if seed > 5 else None
    model = ComparativeLexRank(redundancy=redundancy).fit(X, P, weights)
    sides, scores = P.argmax(axis=1), all_pair_scores(model)
    for side, picks in enumerate(model.macro(5)):
        own = {(i,): model.scores_[i] for i in np.flatnonzero(sides == side)}
        assert [(i,) for i in picks] == greedy_twin(X, own, 5, redundancy)
    opposed = {
        (i, j): scores[i, j]
        for i, j in combinations(range(90), 2)
        if sides[i] != sides[j] and scores[i, j] > 0
    }
    pairs = model.micro(5)
    assert [tuple(sorted(pair[:2])) for pair in pairs] == greedy_twin(X, opposed, 5, redundancy)
    for first, second, score in pairs:
        assert sides[first] < sides[second]
        assert score == pytest.approx(scores[first, second])


@pytest.mark.parametrize("seed", range(4))
def test_pruning_loses_no_pair(seed):
    X, P = corpus(seed, n=400, soft=seed % 2, words=300)
    weights = np.random.default_rng(seed).uniform(1, 1.3, 400) if seed > 1 else None
    model = ComparativeLexRank(redundancy=1).fit(X, P, weights)
    scores = all_pair_scores(model) * (model.sides_[:, None] < model.sides_)
    for first, second, score in model.micro(15):
        assert score == pytest.approx(scores.max(), rel=1e-6)
        scores[first], scores[:, second] = 0, 0


def test_sentences_left_out_do_not_touch_the_rest():
    X, P = corpus(4, soft=True)
    documents, mask, weights = np.tile([0.8, 0.2], (24, 1)), np.ones(24, dtype=bool), np.ones(24)
    documents[5], mask[6], P[7], X[8], weights[9] = (0.3, 0.7), False, 0, 0, 0
    model = ComparativeLexRank().fit(X, P, weights, document_probabilities=documents, mask=mask)
    kept = np.r_[:5, 10:24]
    alone = ComparativeLexRank().fit(X[kept], P[kept])
    np.testing.assert_allclose(model.scores_[kept], alone.scores_)
    assert not model.scores_[5:10].any()
    assert not all_pair_scores(model)[5:10].any()
    assert [list(own) for own in model.macro(3)] == [list(kept[own]) for own in alone.macro(3)]
    assert [pair[:2] for pair in model.micro(3)] == [(*kept[[i, j]],) for i, j, _ in alone.micro(3)]


def test_pairs_come_from_the_pool():
    model = ComparativeLexRank(pair_pool=1).fit(*corpus(5))
    assert [pair[:2] for pair in model.micro(3)] == [tuple(own[0] for own in model.macro(1))]


def test_no_shared_words_and_too_few_sentences():
    model = ComparativeLexRank().fit(np.eye(4), [0, 1, 0, 1])
    np.testing.assert_allclose(model.scores_, 0.25)
    assert [list(own) for own in model.macro(9)] == [[0, 2], [1, 3]]
    assert model.micro(9) == []


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (3, 3)])
def test_nothing_to_choose_from(shape):
    model = ComparativeLexRank(idf=True).fit(np.zeros(shape), np.full((shape[0], 2), 0.5))
    assert [list(own) for own in model.macro(2)] == [[], []]
    assert model.micro(2) == []
    assert not all_pair_scores(model).any()


def test_ties_go_to_the_first():
    model = ComparativeLexRank(redundancy=1).fit(np.ones((100, 3)), np.arange(100) % 2)
    assert [list(own) for own in model.macro(2)] == [[0, 2], [1, 3]]
    assert [pair[:2] for pair in model.micro(2)] == [(0, 1), (2, 3)]


@pytest.mark.parametrize(
    ("settings", "X", "sides", "message"),
    [
        ({"same_side": 2}, np.eye(2), [0, 1], "same_side"),
        ({}, -np.eye(2), [0, 1], "not negative"),
        ({}, np.eye(2) * np.nan, [0, 1], "finite"),
        ({}, np.eye(2), [0], "each of the 2"),
        ({}, np.eye(2), ["yes", "no"], "whole numbers"),
        ({}, np.eye(2), np.ones((2, 2)), "add up to 1"),
    ],
)
def test_bad_input_is_refused(settings, X, sides, message):
    with pytest.raises(ValueError, match=message):
        ComparativeLexRank(**settings).fit(X, sides)


def test_scikit_learn_can_clone_it():
    copy = clone(ComparativeLexRank(idf=True)).set_params(same_side=0.2)
    assert (copy.idf, copy.same_side) == (True, 0.2)
