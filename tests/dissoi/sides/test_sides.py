from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.errors import InputError
from dissoi.models.choosing import Models
from dissoi.parsing.feature_sets import sentence_features
from dissoi.pipeline.suggest import suggest
from dissoi.progress import silent
from dissoi.settings import ModelSettings, Resources
from dissoi.sides import counting, linear, sample
from dissoi.sides.finding import find_sides
from dissoi.sides.model import SideModel


def planted(shares=(0.5, 0.5), n=200, length=20, words=40, subjects=6, seed=0):
    """Sides, subjects and the background each have their own words."""
    rng = np.random.default_rng(seed)
    odds = 1 / np.arange(1, words + 1) ** 0.7

    def some(prefix, share):
        return [
            f"{prefix}x{at}" for at in rng.choice(words, int(length * share), p=odds / odds.sum())
        ]

    def answer(side):
        parts = some(f"s{side}", 0.3) + some(f"t{rng.integers(subjects)}", 0.25) + some("c", 0.25)
        mixed = rng.permutation([*parts, *rng.choice(["the", "of", "and"], length // 5)])
        return " ".join(" ".join(part).capitalize() + "." for part in mixed.reshape(-1, 10))

    truth = rng.choice(len(shares), n, p=shares)
    return pd.DataFrame({"truth": truth, "text": [answer(side) for side in truth]})


def corpus_of(table, **columns):
    return build_corpus(read_responses(table, text="text", **columns), "en")


def find(table, *, side=None, group=None, workers=1, **settings):
    corpus = corpus_of(table, side=side, group=group)
    return find_sides(corpus, ModelSettings(**settings), Models(), Resources(workers=workers))


def predict(model, table):
    counter = counting.FeatureCounter(corpus_of(table), model.feature_set, None, None, silent)
    return model.predict(counter, None)


def accuracy(found, truth):
    sides = found.assignment.document_sides
    return max(
        np.mean([(sides[truth == side] == group).mean() for side, group in enumerate(order)])
        for order in permutations(range(truth.max() + 1))
    )


def partly_labelled(n_labels):
    table = planted()
    return table.assign(side=table["truth"].astype(str).where(table.index < n_labels, ""))


@pytest.fixture(scope="module")
def discovered():
    return find(planted())


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"shares": (0.85, 0.15), "n": 300},
        {"shares": (0.4, 0.35, 0.25)},
        {"length": 200, "words": 300},
    ],
)
def test_planted_sides_are_found(shape):
    table = planted(**shape)
    assert accuracy(find(table, viewpoints=table["truth"].max() + 1), table["truth"]) > 0.95


def test_the_split_is_the_restarts_work_so_the_verdict_falls_with_them():
    table = planted(length=200, words=300)
    settled, idle = find(table), find(table, sweeps=1)
    assert accuracy(settled, table["truth"]) > accuracy(idle, table["truth"]) + 0.05
    assert (settled.discovery.stable, idle.discovery.stable) == (True, False)


def test_names_keep_their_capitals_in_the_names_of_groups():
    table = planted()
    table["text"] = table["text"].str.translate(str.maketrans("0123456789", "abcdfghjkl"))
    table["text"] = table["text"].str.replace("sax", "Sax")
    initials = {name[len("Group A (") :][:2] for name in find(table).assignment.names}
    assert initials == {"Sa", "sb"}


def test_groups_are_named_by_their_words_and_called_stable(discovered):
    assert discovered.discovery.stable
    assert [name[:9] for name in discovered.assignment.names] == ["Group A (", "Group B ("]
    words = discovered.discovery.splits[0].words
    assert sorted({word[:2] for word in group[:3]} for group in words) in (
        [{"s0"}, {"s1"}],
        [{"s1"}, {"s0"}],
    )
    assert len(discovered.restarts) == 32


def test_shuffled_words_are_called_unstable():
    table = planted(length=40, n=150)
    words = table["text"].str.split().explode()
    dealt = pd.Series(np.random.default_rng(0).permutation(words), words.index)
    assert not find(dealt.groupby(level=0).agg(" ".join).to_frame("text")).discovery.stable


def test_a_rival_split_can_be_picked():
    first, second = planted(seed=1), planted(seed=2)
    table = pd.DataFrame({"text": first["text"] + " " + second["text"].str.replace("x", "y")})
    found = [find(table, split=number) for number in (1, 2)]
    scores = [[accuracy(each, part["truth"]) for each in found] for part in (first, second)]
    assert sorted(np.argmax(scores, axis=1)) == [0, 1]
    assert found[1].discovery.split == 2


def test_a_group_is_not_taken_for_a_side():
    table = planted(n=240).assign(debate=np.arange(240) % 2)
    rng = np.random.default_rng(1)
    table["text"] += [
        "".join(f" d{debate}x{at}" for at in rng.choice(40, 12)) for debate in table["debate"]
    ]
    assert accuracy(find(table), table["debate"]) > 0.9
    assert accuracy(find(table, group="debate"), table["truth"]) > 0.9


def test_given_sides_stay_and_the_rest_is_inferred_only_on_request():
    table = partly_labelled(30)
    table.loc[0, "side"] = str(1 - table.loc[0, "truth"])
    found = find(table, side="side", infer=True)
    names = np.array(found.assignment.names)[found.assignment.document_sides]
    assert (names[:30] == table["side"][:30]).all()
    assert (names[30:] == table["truth"][30:].astype(str)).mean() > 0.95
    assert (found.inference.labelled, found.inference.inferred) == (30, 170)
    assert 0.85 < found.inference.accuracy < 1
    assert not find(table, side="side").assignment.documents[30:].any()


def test_nothing_is_called_estimated_where_every_side_is_given():
    assert find(planted(n=40), side="truth", infer=True).inference is None


def test_meaningless_labels_give_no_confidence():
    table = planted().assign(side=["a", "b"] * 30 + [""] * 140)
    found = find(table, side="side", infer=True)
    assert "guessing" in found.inference.verdict
    assert found.assignment.documents[60:].max() < 0.8


def test_seed_words_name_the_sides():
    table = planted()
    found = find(table, seed_words={"Zero": ["S0x3"], "One": ["s1x3", "unheard of"]})
    assert found.assignment.names == ["Zero", "One"]
    assert (found.assignment.document_sides == table["truth"]).mean() > 0.95
    assert "'unheard of'" in found.notes[0]


def test_workers_change_nothing(discovered):
    assert np.array_equal(
        find(planted(), workers=2).assignment.sentences, discovered.assignment.sentences
    )


def test_scouts_stop_early_unless_sweeps_are_given():
    table = planted(n=60, length=200, words=300)
    assert find(table, restarts=4).restarts["sweeps"].max() < 120
    assert find(table, restarts=4, sweeps=120).restarts["sweeps"].tolist() == [120] * 4


def test_a_saved_model_predicts_as_the_fit_did_alone_or_in_a_batch(discovered):
    model, table = SideModel.from_arrays(discovered.model.to_arrays()), planted()
    together = predict(model, table)
    assert np.array_equal(together.sides, discovered.assignment.documents)
    alone = predict(model, table[7:8])
    assert np.array_equal(alone.sides, together.sides[7:8])
    assert np.array_equal(alone.topics, together.topics[7:8])


def test_unknown_and_function_words_are_no_evidence(discovered):
    texts = pd.DataFrame({"text": ["Zebra quilt.", "Of the and the.", "The zebra of", "The s0x0"]})
    assert predict(discovered.model, texts).sides.any(axis=1).tolist() == [0, 0, 0, 1]


def test_drift_is_reported(discovered):
    wave = planted(seed=5)
    assert not predict(discovered.model, wave).warnings
    wave["text"] = wave["text"].str.replace("cx", "new")
    assert "drifted" in predict(discovered.model, wave).warnings[0]


def test_a_sample_places_every_row_and_says_so(monkeypatch):
    monkeypatch.setattr(sample, "MOST_DOCUMENTS", 150)
    monkeypatch.setattr(counting, "_WORDS_PER_CHUNK", 900)
    table = planted(n=400)
    found = find(table)
    assert accuracy(found, table["truth"]) > 0.95
    assert "150 of 400" in found.notes[0]


@pytest.mark.parametrize("feature_set", ["words", "words-nostop", "ngrams"])
def test_chunks_count_as_the_feature_sets_do(feature_set, monkeypatch):
    monkeypatch.setattr(counting, "_WORDS_PER_CHUNK", 70)
    names = sentence_features(corpus_of(planted(n=30)), feature_set).names
    corpus = corpus_of(planted(n=30, seed=1))
    chunks = counting.FeatureCounter(corpus, feature_set, None, None, silent).chunks(names, "")
    counts = sparse.vstack([chunk.by_sentence for chunk in chunks])
    assert not (counts != sentence_features(corpus, feature_set).aligned_to(names)).nnz


def test_ridge_equals_its_twin():
    rng = np.random.default_rng(0)
    rows, targets, kept = rng.random((20, 6)), rng.random((20, 2)), np.arange(20) % 4 > 0
    padded, products = np.column_stack([rows, np.ones(20)]), rows @ rows.T

    def twin(known):
        normal = padded[known].T @ padded[known] + np.diag([0.3] * 6 + [0])
        return padded @ np.linalg.solve(normal, padded[known].T @ targets[known])

    ridge = linear.Ridge.of(products, 0.3)
    each_left_out = np.array([twin(np.arange(20) != at)[at] for at in range(20)])
    assert ridge.held_out(targets) == pytest.approx(each_left_out)
    found = ridge.among(kept).predict(products[:, kept], kept, targets[kept])
    assert found == pytest.approx(twin(kept))


@pytest.mark.parametrize("length", [20, 400])
@pytest.mark.parametrize("n", [2, 3, 10])
def test_a_handful_of_answers_is_never_called_stable(n, length):
    found = find(planted(n=n, length=length, words=2))
    assert not found.discovery.stable
    assert found.assignment.documents.sum(axis=1) == pytest.approx(1)


def test_one_label_a_side_is_enough_to_infer():
    texts = ["Cheap buses", "Noisy lorries", "Buses are cheap", "Lorries are noisy", "Zebra"]
    found = find(
        pd.DataFrame({"text": texts, "side": ["a", "b", "", "", ""]}), side="side", infer=True
    )
    assert found.assignment.document_sides[:4].tolist() == [0, 1, 0, 1]
    assert found.inference.accuracy is None


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        (["red fox"], {}, "at least 2"),
        (["the fox", "the hen"], {}, "share no words"),
        (["red fox", "red hen"], {"viewpoints": 3}, "at least 3"),
        (["red fox", "red hen"], {"viewpoints": 3, "side": "side"}, "2 sides are given"),
        (["red fox", "red hen"], {"infer": True}, "--side"),
        (["red fox", "red hen"], {"split": 9}, "does not exist"),
        (["red fox", "red hen"], {"seed_words": {"a": ["fox"]}}, "two sides"),
        (["red fox", "not hen"], {"seed_words": {"a": ["fox"], "b": ["hen"]}}, "of 'b'"),
        (["red fox", "red hen"], {"seed_words": {"c": ["fox"]}, "side": "side"}, "sides are"),
    ],
)
def test_impossible_requests_name_their_cause(texts, settings, message):
    with pytest.raises(InputError, match=message):
        find(pd.DataFrame({"text": texts, "side": ["a", "b"][: len(texts)]}), **settings)


def test_the_paper_uses_the_model_alone():
    found = find(planted(), paper=True, restarts=4, sweeps=10)
    assert np.array_equal(found.assignment.documents, found.model.tam.viewpoints_)
    assert found.model.tam.estimates_.word_counts.sum() == 200 * 20


def test_suggestions_go_straight_back_in(tmp_path):
    table = planted().assign(note="=1+1")
    suggest(table, text="text", rows=8).save(tmp_path)
    filled = pd.read_csv(tmp_path / "to_label.csv", dtype=str, keep_default_na=False)
    assert filled["text"].tolist() == table["text"][filled["dissoi_row"].astype(int) - 1].tolist()
    filled.loc[:7, "side"] = filled["truth"][:8]
    filled.to_csv(tmp_path / "filled.csv", index=False)
    assert (
        accuracy(find(tmp_path / "filled.csv", side="side", infer=True), table["truth"].astype(int))
        > 0.95
    )
    again = suggest(tmp_path / "filled.csv", text="text", side="side", rows=5)
    assert (again.table["side"][:5] == "").all()
    assert again.table.columns.tolist() == filled.columns.tolist()
    assert set(again.table["note"]) == {"=1+1"}
    with pytest.raises(InputError, match="nothing to suggest"):
        suggest(table, text="text", side="truth")
