import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dissoi.errors import InputError
from dissoi.research.scoring.content import score_pyramid, score_sentences
from dissoi.research.scoring.labels import score_sides
from dissoi.research.scoring.rouge import score_rouge
from dissoi.research.scoring.sources import score_reference_free
from dissoi.research.scoring.statistics import compare_scores, correlate_scores
from dissoi.research.scoring.viewpoints import score_viewpoints

PIECES = ["dying", "die", "Skies", "sky", "the", "it's", "U.S.", "3.5", "café", "\n", "-", "İ", "K"]
TEXT = st.lists(st.sampled_from(PIECES), max_size=20).map(" ".join)


@pytest.mark.parametrize("stem", [False, True])
@given(TEXT, st.lists(TEXT, min_size=1, max_size=3))
def test_rouge_equals_the_rouge_score_package(stem, summary, references):
    peer = pytest.importorskip("rouge_score.rouge_scorer")
    metrics = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]
    wanted = peer.RougeScorer(metrics, use_stemmer=stem).score_multi(references, summary)
    found = score_rouge(summary, references, metrics=metrics, stem=stem, tokenizer="rouge-score")
    assert list(found.values()) == pytest.approx(np.ravel(list(wanted.values())), abs=1e-12)


@pytest.mark.parametrize(
    "text",
    [
        "Машины мешают всем жителям.",
        "市中心应该禁止汽车。",
        "السيارات تضر بالمدينة",
        "शहर में कारें बंद हों",
    ],
)
def test_any_script_scores_one_against_itself_and_zero_against_another(text):
    assert set(score_rouge(text, text, metrics="1,2,L,Lsum,S,SU4", stem=True).values()) == {1}
    assert set(score_rouge(text, "Cars are loud").values()) == {0}


def test_text_that_the_tokenizer_cannot_read_is_noted():
    assert score_rouge("Машины", "Машины", tokenizer="rouge-score").notes


@pytest.mark.parametrize(
    ("settings", "recall"),
    [({}, 1 / 4), ({"stem": True}, 2 / 4), ({"stem": True, "drop_stop_words": True}, 1 / 2)],
)
def test_rouge_settings_change_score_and_signature(settings, recall):
    scores = score_rouge("the car", "The cars are loud", **settings)
    assert scores["rouge1_recall"] == recall
    assert (scores.signature == score_rouge("a", "b").signature) == (not settings)


@pytest.mark.parametrize(
    "form", ["Cars stink. Buses help.", "cars stink\nbuses help", "<t> cars stink </t> buses help"]
)
def test_summary_level_lcs_ignores_the_order_of_sentences(form):
    scores = score_rouge("Buses help. Cars stink.", form, metrics="L,Lsum")
    assert (scores["rougeL_f"], scores["rougeLsum_f"]) == (0.5, 1)


def test_a_batch_equals_its_single_calls():
    summaries = pd.Series(["a b c", "", "c b", "a b c"], index=[9, 3, 1, 0])
    references = ["a c", "a", ["b c", "c b d"], "a b c"]
    singles = [score_rouge(*pair)["rougeL_f"] for pair in zip(summaries, references, strict=True)]
    assert score_rouge(summaries, references).rows["rougeL_f"].tolist() == singles
    assert singles == [0.8, 0, 0.8, 1]


def test_two_texts_of_3000_words():
    words = [f"w{at % 700}" for at in range(3000)]
    scores = score_rouge(" ".join(words[::2] * 2), " ".join(words), metrics="1,L,Lsum,SU4")
    assert scores["rougeL_recall"] == scores["rougeLsum_recall"] == 0.5


def test_reference_free_prefers_the_summary_on_topic():
    source = "Buses are late. " * 20 + "The town has a river."
    background = ["Shops close early and rents rise. " * 20]
    scores = score_reference_free(["Late buses.", "A river."], source, background=background)
    assert scores.rows["js"][0] < scores.rows["js"][1]
    assert scores.rows["topic_coverage"].tolist() == [1, 0]
    assert scores.signature != score_reference_free("Late buses.", source).signature


def test_viewpoints_drop_stop_words_from_unigrams_only():
    scores = score_viewpoints(
        {"no": ["It closes the shop."], "yes": ["Noise"]},
        {"yes": {"Clean air": 3, "Noise": 1}, "no": {"The shops suffer": 1}},
        pairs=[("Clean air", "shop")],
        contrasts=[("Clean air", "The shops suffer")],
    )
    unigrams = {"s_rep_1": (1 / 7 + 1 / 2) / 2, "s_opp_1": 0, "s_p_1": 3 / 4}
    assert dict(scores) == pytest.approx(
        unigrams | {"s_rep_2": 1 / 4, "s_opp_2": 0, "s_p_2": 1 / 3}
    )


def test_sides_with_missing_labels_and_missing_sides():
    scores = score_sides(["y", "y", "n", "n", None, ""], ["B", "B", "A", None, "A", "C"])
    assert dict(scores) == {"accuracy": 3 / 4, "balanced_accuracy": 3 / 4}
    assert scores.rows == {"side": ["B", "A"], "label": ["y", "n"]}
    assert len(scores.notes) == 2


def test_swapped_names_are_wrong_by_name_only():
    assert score_sides([1, 0], [0, 1])["accuracy"] == 1
    assert score_sides([1, 0], np.eye(2), by_name=True)["accuracy"] == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: score_rouge(["a", "b"], "a"), "not 1 for 2"),
        (lambda: score_rouge([], []), "not 0 for 0"),
        (lambda: score_rouge([np.nan], ["a"]), "must be text"),
        (lambda: score_rouge(["a"], [None]), "must be text"),
        (lambda: score_rouge(["a"], None), "must be text"),
        (lambda: score_rouge("a", []), "no reference"),
        (lambda: score_rouge("a", "a", metrics="W"), "Unknown ROUGE"),
        (lambda: score_rouge("a", "a", combine="mean"), "best or pooled"),
        (lambda: score_reference_free("cars", "the"), "no content words"),
        (lambda: score_reference_free("", ""), "no content words"),
        (lambda: score_viewpoints({"a": ["x"]}, {"b": {"x": 1}}), "sides are"),
        (lambda: score_sides(["a"], ["a", "b"]), "one of each"),
        (lambda: score_sides(["a"], ["a"], [80]), "between 0 and 1"),
        (lambda: score_pyramid({"s": ["a"]}, {"a": -1}), "none negative"),
        (lambda: score_sentences("One sentence.", ["One sentence."]), "list"),
        (lambda: compare_scores([1], [2]), "at least two"),
        (lambda: correlate_scores([1, 2], [1, 2], systems=["a"]), "for each score"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_argkp_contrasts_join_opposite_stances_in_every_motion(shared_data):
    from benchmarks.argkp_pairs import motions

    for motion in motions():
        assert {(motion.stance[a], motion.stance[b]) for a, b in motion.contrasts} == {(-1, 1)}
