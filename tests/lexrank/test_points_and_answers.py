import numpy as np
import pytest
from scipy import sparse

from lexrank import points
from lexrank.answers import find_answers


def unit(rows):
    rows = np.asarray(rows, dtype=float)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def cover(vectors, authors, weights, merit, n, reusable=True):
    arrays = map(np.asarray, (authors, weights, merit))
    again = np.full(len(vectors), reusable)
    return points.cover(
        vectors,
        *arrays,
        n,
        promise=np.asarray(merit),
        reusable=again,
        negated=np.zeros(len(again), bool),
        strict=np.zeros(len(again), bool),
    )


def slow_cover(vectors, authors, weights, merit, n):
    people = {author: np.flatnonzero(authors == author) for author in set(authors)}
    bonus = points._COUNTED * (1 - len(people) / len(authors)) ** 2

    def cosine(i, j):
        return max(vectors[i] @ vectors[j], 0)

    def value(quotes):
        total = 0
        for own in people.values() if quotes else ():
            best = max(cosine(i, quote) for i in own for quote in quotes)
            counted = 1 / (1 + np.exp((points.SAME_POINT - best) / points._BLUR))
            total += weights[own[0]] * (np.tanh(best / points._SATURATION) + bonus * counted)
        return total

    def score(i):
        nearest = max((cosine(i, quote) for quote in chosen), default=0)
        gain = value([*chosen, i]) - value(chosen) + 0.01 * weights.min()
        return nearest < points.SAME_POINT, gain * merit[i] * (1 - nearest) ** points._REPETITION

    chosen = []
    for _ in range(n):
        chosen.append(max(np.flatnonzero(~np.isin(authors, authors[chosen])), key=score))
    return chosen


@pytest.mark.parametrize("seed", range(5))
def test_cover_matches_its_slow_twin(seed):
    rng = np.random.default_rng(seed)
    vectors, authors = unit(rng.normal(size=(30, 12))), np.sort(rng.integers(14, size=30))
    given = vectors, authors, rng.uniform(1, 3, 14)[authors], rng.uniform(0.5, 1, 30)
    assert cover(*given, 4) == slow_cover(*given, 4)


def test_one_wordy_person_counts_once():
    vectors = np.eye(2)[[0] * 6 + [1] * 2]
    assert cover(vectors, [0] * 6 + [1, 2], np.ones(8), np.ones(8), 1) == [6]


def test_an_author_is_quoted_again_only_when_nobody_is_left():
    given = np.eye(3), [0, 0, 1], [9.0, 9.0, 1.0], [1.0, 0.9, 0.1]
    assert cover(*given, 3) == [0, 2, 1]
    assert cover(*given, 3, reusable=False) == [0, 2]


def test_repeats_and_unquotable_sentences_are_left_out():
    assert cover(np.eye(2)[[0, 0, 1]], [0, 1, 2], np.ones(3), [1.0, 1.0, 0.0], 3) == [0]


def answers(texts, sides, n=5):
    vocabulary = sorted(set(" ".join(texts).split()))
    words = np.array([[word in text.split() for word in vocabulary] for text in texts], float)
    given = np.array(sides), np.arange(len(texts)), np.ones(len(texts))
    found = find_answers(unit(words), sparse.csr_array(words), *given, n)
    return {(texts[pair.first], texts[pair.second]) for pair in found}


def test_pairs_share_an_issue_across_sides():
    texts = ["shops gain", "buses faster", "trees shade", "buses dearer", "shops close", "crime"]
    assert answers(texts, [0, 0, 0, 1, 1, 1]) == {
        ("shops gain", "shops close"),
        ("buses faster", "buses dearer"),
    }


@pytest.mark.parametrize(
    ("texts", "sides"),
    [
        (["a b c d", "a b c d e"], [0, 1]),
        (["a b", "c d"], [0, 1]),
        (["a b", "a c"], [0, 0]),
    ],
)
def test_no_pair_is_better_than_a_bad_one(texts, sides):
    assert answers(texts, sides) == set()
