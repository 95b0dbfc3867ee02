import numpy as np
import pytest
from scipy import sparse

from features import vectors
from features.language import get_language
from features.names import capitalised, names_among
from features.quotable import standing, without_marker

ENGLISH = get_language("en")


def random_words(seed):
    present = np.random.default_rng(seed).random((40, 25)) < 0.12
    return sparse.csr_array(present.astype(np.float32))


@pytest.mark.parametrize("seed", range(3))
def test_vectors_match_a_dense_sum_over_paths(seed, monkeypatch):
    monkeypatch.setattr(vectors, "MAX_WORDS", 15)
    words = random_words(seed)
    space = vectors.fit_space(words, np.ones(25), np.zeros(25, bool))
    units = words.toarray() * space.weights
    units /= np.linalg.norm(units, axis=1, keepdims=True).clip(1e-9)
    kept = units[:, space.columns]
    degree = (kept @ kept.T).sum(axis=1)
    step = vectors._SPREAD * kept.T @ np.diag(1 / (degree + degree.mean() / 2)) @ kept
    units[:, space.columns] = sum(kept @ np.linalg.matrix_power(step, k) for k in range(60))
    units /= np.linalg.norm(units, axis=1, keepdims=True).clip(1e-9)
    np.testing.assert_allclose(space.vectors(words), units[:, space.columns], atol=1e-5)


def test_leanings_match_counting_the_other_sentences():
    words, sides = random_words(0), np.arange(40) % 3
    dense, expected = words.toarray(), []
    for at, side in enumerate(sides):
        size = np.mean(sides == side)
        own = dense[(sides == side) & (np.arange(40) != at)].sum(axis=0)
        others = dense[sides != side].sum(axis=0)
        expected.append(dense[at] @ np.log((own / size + 1) / (others / (1 - size) + 1)))
    np.testing.assert_allclose(vectors.leanings(words, sides, np.ones(25)), expected, atol=1e-5)


def test_a_word_of_every_side_is_the_questions_but_one_sides_is_not():
    sides = np.arange(200) % 2
    words = sparse.csr_array(np.column_stack([np.ones(200), sides, np.arange(200) < 3]))
    asked = np.array([False, False, True])
    everywhere, one_sided, named = vectors.topicality(words, sides, asked, np.zeros(3, bool))
    assert max(everywhere, named) < 0.1
    assert one_sided > 0.9


def fitness(text, *, opens=False, language=ENGLISH):
    texts = [text] + ["Shops in the old town would lose most of their trade."] * 4
    lengths = np.array([len(each.split()) for each in texts])
    return standing(texts, lengths, lengths // 2, lengths // 2, np.full(5, opens), language)[0]


@pytest.mark.parametrize(
    "text",
    [
        "This is why the council should drop the plan.",
        "Dear members of the city council and planning board",
        "Thank you for taking the time to read my comment.",
        "Q: Do you expect the shops in town to close?",
        "The three reasons for my objection are as follows:",
        "Bad idea.",
    ],
)
def test_some_sentences_never_stand_alone(text):
    assert fitness(text, opens=True) == 0


@pytest.mark.parametrize(
    "text", ["It would cut the fumes near the school.", "Because the buses are too slow for work."]
)
def test_an_opening_may_lean_on_the_question_but_not_on_another_sentence(text):
    assert (fitness(text, opens=True), fitness(text)) == (1, 0)


def test_cues_are_whole_words_of_the_texts_language():
    assert fitness("History shows that shops gain from people on foot.") == 1
    assert fitness("Deshalb lehne ich den Plan der Stadt ab.", language=get_language("de")) == 0
    assert fitness("Dear bir plan olduğunu hiç kimse düşünmüyor.", language=get_language("tr")) == 1


def test_markers_go_but_numbers_stay():
    texts = ["A: Shops close.", "2) Shops close.", "• Shops close.", "2.5 million is a lot."]
    assert list(map(without_marker, texts)) == ["Shops close."] * 3 + texts[3:]


def test_names_are_capitalised_inside_sentences():
    capitals = capitalised(["Roads to Leeds are bad.", "Fix roads in Leeds's centre.", "FIX ROADS"])
    assert capitals == {"leeds": "Leeds"}
    assert names_among(["leeds", "roads"], capitals, ENGLISH) == [True, False]
    assert names_among(["leeds"], capitals, get_language("de")) == [False]
