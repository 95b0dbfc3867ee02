import json
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from threadpoolctl import threadpool_limits

from dissoi.answers import sampling
from dissoi.answers.assignment import given_sides
from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.errors import InputError
from dissoi.frame import meaning
from dissoi.frame.counts import tally
from dissoi.pipeline.findings import find
from dissoi.themes.model import ThemeModel
from features.matrices import word_features
from features.tokens import tokenize
from lexrank.comparative import ComparativeLexRank
from lexrank.selectors import SIDE_METHODS

ISSUES = {
    "For": {
        "fumes": (30, "exhaust fumes pollution air lungs asthma breathe"),
        "shops": (18, "shops trade customers cafes thrive footfall lively"),
        "cycling": (9, "cycling bikes lanes riders helmets pedal saddle"),
    },
    "Against": {
        "shops": (25, "shops trade customers close bankrupt lose empty"),
        "disabled": (12, "disabled elderly wheelchair carers badge frail stranded"),
    },
}
EXAMPLE = Path(__file__).parents[3] / "examples" / "car_free_centre.csv"


@pytest.fixture(scope="module")
def planted():
    """Every answer restates the question and then makes one known point."""
    rng = np.random.default_rng(0)
    rows = [
        (side, issue, f"The town centre car ban: {' '.join(rng.permutation(words.split())[:5])}.")
        for side, issues in ISSUES.items()
        for issue, (size, words) in issues.items()
        for _ in range(size)
    ]
    table = pd.DataFrame(rows, columns=["side", "issue", "text"])
    return table.assign(age=["young", "old"] * 47, weight=np.where(table.issue == "cycling", 5, 1))


def prepared(table, **columns):
    corpus = build_corpus(read_responses(table, **{"text": "text", "side": "side"} | columns))
    return corpus, given_sides(corpus)


def table_of(*sides):
    rows = [(f"Side {at}", text) for at, texts in enumerate(sides) for text in texts]
    return pd.DataFrame(rows, columns=["side", "text"])


def as_json(found):
    records = [asdict(record) for record in (*found.sides, *found.pairs, *found.themes)]
    return json.dumps(records, allow_nan=False) + found.point_rows.to_csv()


def checked(corpus, assignment, **options):
    """The findings, after checking what must hold for any input."""
    found, responses = find(corpus, assignment, **options), corpus.responses
    as_json(found)
    pairs = [*found.pairs, *(pair for theme in found.themes for pair in theme.pairs)]
    parts = [*found.sides, *pairs, *(side for theme in found.themes for side in theme.sides)]
    for quote in (quote for part in parts for quote in part.quotes):
        assert quote.text in responses.texts[quote.row - 1]
        assert quote.side == responses.side_names[responses.sides[quote.row - 1]]
    assert all(pair.quotes[0].side != pair.quotes[1].side for pair in pairs)
    assert found.point_rows["row"].is_unique
    for side in found.sides:
        own = found.point_rows.loc[found.point_rows["side"] == side.name, "point"]
        assert (len(own), own.isna().sum()) == (side.rows, side.unmatched.people)
        assert [point.people for point in side.points] == [
            (own == point.number).sum() for point in side.points
        ]
        assert side.unmatched.people + sum(point.people for point in side.points) == side.rows
    return found


def issues_of(table, quotes):
    return [table["issue"][quote.row - 1] for quote in quotes]


def test_planted_points_are_found_counted_and_ordered(planted):
    in_favour, against = checked(*prepared(planted), quotes=3).sides
    assert issues_of(planted, in_favour.quotes) == ["fumes", "shops", "cycling"]
    assert [point.people for point in in_favour.points] == [30, 18, 9]
    assert [point.answered for point in in_favour.points] == [False, True, False]
    assert set(issues_of(planted, against.quotes)) == {"shops", "disabled"}
    assert {"town", "centre", "car", "ban"}.isdisjoint(" ".join(in_favour.words).split())


def test_only_the_shared_issue_is_paired(planted):
    pairs = checked(*prepared(planted)).pairs
    assert pairs
    assert all(issues_of(planted, pair.quotes) == ["shops", "shops"] for pair in pairs)


def test_weights_move_shares_and_order_but_not_head_counts(planted):
    first = checked(*prepared(planted, weight="weight", by="age"), quotes=3).sides[0].points[0]
    assert (issues_of(planted, [first.quote]), first.people) == (["cycling"], 9)
    assert first.share == pytest.approx(45 / 93, abs=1e-6)
    assert {group.name: (group.people, group.of) for group in first.subgroups} == {
        "young": (5, 29),
        "old": (4, 28),
    }


def test_intervals_are_wilsons_and_widen_with_unequal_weights():
    classes = np.arange(40) % 4 // 3
    plain = tally(classes, 2, np.full(40, 3.0))[1]
    wilson = stats.binomtest(10, 40).proportion_ci(method="wilson")
    assert plain.interval == pytest.approx(tuple(wilson), abs=1e-5)
    weighted = tally(classes, 2, np.repeat([1.0, 9.0], 20))[1]
    assert weighted.share == plain.share
    assert np.ptp(weighted.interval) > np.ptp(plain.interval)


def test_themes_follow_the_issues_and_carry_over_to_new_text(planted):
    corpus, assignment = prepared(planted)
    found = checked(corpus, assignment, themes=4)
    themes = pd.Series(found.document_themes[corpus.document_of_row])
    assert themes.groupby(planted["issue"]).nunique().eq(1).all()
    assert set(" ".join(found.themes[0].words).split()) <= set(" ".join(planted["text"]).split())
    model = ThemeModel.from_arrays(found.theme_model.to_arrays())
    later = tokenize(["My asthma is worse in this pollution", "Zebras"], corpus.language)
    assert model.assign(later).tolist() == [themes[0], 0]


@pytest.mark.parametrize("limit", [20_000, 60])
def test_a_form_letter_is_quoted_once_and_drowns_nobody(planted, limit, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_SENTENCES", limit)
    monkeypatch.setattr(sampling, "_LEAST_SENTENCES", 1)
    letter = "Taxis deserve special permits downtown. Museums need visitors from abroad as well."
    table = pd.concat(
        [planted, pd.DataFrame({"side": "For", "issue": "letter", "text": [letter] * 500})],
        ignore_index=True,
    )
    found = checked(*prepared(table.drop(columns=["age", "weight"])), quotes=4)
    side = found.sides[0]
    assert issues_of(table, side.quotes) == ["letter", "fumes", "shops", "cycling"]
    assert [point.people for point in side.points] == [500, 30, 18, 9]
    assert side.points[0].copies == 499
    assert any("sample" in note for note in found.notes) == (limit == 60)


def test_sampled_weights_are_unbiased(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_SENTENCES", 500)
    people = np.random.default_rng(0).integers(1, 9, 3000).astype(float)
    given = np.arange(3000), np.zeros(3000, int), people
    totals = [sampling.sample_sentences(*given, seed)[1].sum() for seed in range(30)]
    assert np.mean(totals) == pytest.approx(people.sum(), rel=0.025)


def test_chunks_workers_and_threads_change_nothing(monkeypatch):
    given = prepared(EXAMPLE, text="answer", side="stance")
    expected = as_json(checked(*given, workers=1))
    monkeypatch.setattr(meaning, "_CHUNK", 7)
    with threadpool_limits(4):
        assert as_json(find(*given, workers=3)) == expected


def test_offsets_point_to_the_sentence_that_matched():
    texts = [
        "I moved here in spring. Exhaust fumes harm lungs badly.",
        "Exhaust fumes harm young lungs.",
    ]
    table = table_of([*texts, "Dirty exhaust fumes harm lungs."], ["Shops would lose trade."])
    line = checked(*prepared(table), quotes=1).point_rows.iloc[0]
    assert texts[0][line["start"] : line["end"]] == "Exhaust fumes harm lungs badly."


def test_about_keeps_to_the_query(planted):
    found = checked(*prepared(planted), about="Shop")
    assert {issue for side in found.sides for issue in issues_of(planted, side.quotes)} == {"shops"}
    assert f"{planted['text'].str.contains('shops').sum()} of 94 people" in found.notes[0]


def test_a_restated_question_is_not_quoted():
    question = "Should the harbour bridge toll be abolished?"
    answers = [
        "The harbour bridge toll should be abolished.",
        "Commuters already pay enough fuel duty.",
    ]
    table = table_of(answers, ["Repairs must be funded by drivers."]).rename(
        columns={"text": question}
    )
    side = checked(*prepared(table, text=question)).sides[0]
    assert [quote.text for quote in side.quotes] == answers[1:]


def test_doubtful_documents_are_counted_but_not_quoted(planted):
    corpus, assignment = prepared(planted)
    doubtful = (planted["issue"] == "fumes").to_numpy()[corpus.rows]
    documents = np.where(doubtful[:, None], [0.6, 0.4], assignment.documents)
    guessed = replace(assignment, documents=documents, given=np.zeros(len(documents), bool))
    side = checked(corpus, guessed).sides[0]
    assert side.rows == 57
    assert "fumes" not in issues_of(planted, side.quotes)


def test_paper_is_comparative_lexrank_on_plain_counts():
    corpus, assignment = prepared(EXAMPLE, text="answer", side="stance")
    found = checked(corpus, assignment, paper=True)
    counts = word_features(corpus.tokens, stop_words=False).counts
    model = ComparativeLexRank(same_side=0.5, redundancy=0.1).fit(counts, assignment.sentences)
    assert [[quote.text for quote in side.quotes] for side in found.sides] == [
        list(map(corpus.text_of, picks)) for picks in model.macro(6)
    ]
    assert [pair.quotes[0].text for pair in found.pairs] == [
        corpus.text_of(pair.first) for pair in model.micro(6)
    ]


@pytest.mark.parametrize("method", SIDE_METHODS)
def test_other_selectors(planted, method):
    assert all(side.points for side in checked(*prepared(planted), method=method).sides)


@pytest.mark.parametrize("paper", [False, True])
@pytest.mark.parametrize(
    "sides",
    [
        [["Cheaper buses"], ["Empty shops"]],
        [["too expensive", "far too expensive", "ugly"], ["cleaner air"], ["not sure yet"]],
        [["空气会更干净。", "空气更好，孩子更安全。"], ["商店会失去顾客。", "老人不能走路。"]],
        [["Rents will rise. Wages will fall. Schools will close."], ["Parks will grow."]],
    ],
)
def test_every_side_of_a_tiny_table_is_quoted(sides, paper):
    assert all(side.points for side in checked(*prepared(table_of(*sides)), paper=paper).sides)


WORDS = st.sampled_from(
    ["the", "it", "not", "cost", "bus", "Leeds", "air.", "Dear", "9", "(", "\n"]
)
ANSWERS = st.lists(st.lists(WORDS, max_size=7).map(" ".join), max_size=6)


@settings(max_examples=25)
@given(ANSWERS, ANSWERS, st.sampled_from([{}, {"paper": True}, {"themes": 2}, {"method": "kl"}]))
def test_any_answers_give_consistent_findings(first, second, options):
    checked(*prepared(table_of([*first, "it is so"], [*second, "bus cost"])), **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"quotes": 0}, "--quotes"),
        ({"themes": -1}, "--themes"),
        ({"method": "lead"}, "Unknown method"),
        ({"about": "zebras"}, "No answer speaks of"),
    ],
)
def test_bad_options_are_named(planted, options, message):
    with pytest.raises(InputError, match=message):
        find(*prepared(planted), **options)


def test_embeddings_reach_what_words_miss(monkeypatch):
    def embed(texts, model):
        costly = [any(word in text for word in ("cost", "pricey", "dear")) for text in texts]
        return np.eye(2, dtype=np.float32)[np.array(costly, dtype=int)]

    monkeypatch.setattr(meaning, "embed", embed)
    given = prepared(table_of(["Tickets are pricey", "Seats are dirty"], ["Fares seem dear"]))
    found = checked(*given, about="cost", embeddings="any")
    assert [[quote.row for quote in side.quotes] for side in found.sides] == [[1], [3]]


def test_the_survey_export(shared_data):
    columns = {"text": "Please explain why you", "side": "Do you believe"}
    found = checked(*prepared(shared_data / "remesh_export.csv", **columns))
    assert [len({quote.row for quote in side.quotes}) for side in found.sides] == [6, 6, 6]
    assert any("police" in quote.text for quote in found.sides[1].quotes)


@pytest.mark.parametrize("options", [{}, {"paper": True}, {"method": "kl"}])
def test_a_side_that_is_silent_on_the_query_keeps_its_size(planted, options):
    found = checked(*prepared(planted), about="wheelchair", **options)
    assert [(side.rows, bool(side.points)) for side in found.sides] == [(57, False), (37, True)]
    assert found.pairs == []


def test_a_side_of_no_weight_has_no_share(planted):
    corpus, assignment = prepared(planted)
    people = replace(corpus.respondents, weights=(planted["side"] == "For").to_numpy(float))
    responses = replace(corpus.responses, respondents=people)
    found = checked(replace(corpus, responses=responses), assignment)
    assert [(side.rows, side.share) for side in found.sides] == [(57, 1), (37, 0)]


def test_answers_of_function_words_alone_are_still_quoted():
    found = checked(*prepared(table_of(["we should", "we must"], ["they will"])), themes=3)
    assert all(side.points for side in found.sides)
    assert found.themes == found.pairs == []
