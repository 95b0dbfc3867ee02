"""--paper against the paper's equations, computed densely on every row."""

import numpy as np
import pandas as pd
import pytest

from dissoi import summarize
from dissoi.answers.assignment import given_sides
from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.frame.classic import choose_classically


def test_the_best_quotes_and_pair_are_those_of_the_equations_with_every_copy_a_node():
    rng = np.random.default_rng(0)
    words = "bus tram fare route driver ticket school park tree pond lawn".split()
    bags = rng.random((14, len(words))) < 0.35
    bags[:, 0] = True
    rows = np.repeat(np.arange(14), rng.choice([1, 1, 2, 7], 14))
    texts = [" ".join(np.array(words)[bags[row]]) for row in rows]
    table = pd.DataFrame({"text": texts, "side": np.array(["A", "B"])[rows % 2]})

    units = bags[rows] / np.linalg.norm(bags[rows], axis=1, keepdims=True)
    same = rows[:, None] % 2 == rows % 2
    within, across = (units @ units.T * mask for mask in (same, ~same))
    within, across = (sim / sim.sum(axis=1, keepdims=True) for sim in (within, across))
    step = 0.99 * (within + across) / 2 + 0.01 / len(rows)
    scores = np.linalg.matrix_power(step, 4096)[0]
    pair_scores = scores[:, None] * across + (scores[:, None] * across).T

    corpus = build_corpus(read_responses(table, text="text", side="side"), "en")
    assert corpus.n_documents < len(rows)
    everything = np.arange(len(corpus.sentences.document))
    quotes, pairs = choose_classically(corpus, given_sides(corpus), everything, 1, None, True)
    for name, (sentence,) in zip(corpus.responses.side_names, quotes, strict=True):
        assert corpus.text_of(sentence) == texts[(scores * (table["side"] == name)).argmax()]
    assert pairs[0].score == pytest.approx(pair_scores.max())


def test_naming_the_papers_own_method_changes_nothing(two_camps):
    options = {"text": "text", "paper": True, "restarts": 4, "sweeps": 60, "themes": 0}
    plain, named = (summarize(two_camps, **options, method=m) for m in (None, "comparative"))
    assert all(side.quotes for side in plain.sides)
    assert [side.quotes for side in named.sides] == [side.quotes for side in plain.sides]
    assert named.pairs == plain.pairs
