"""The stages on words alone, and with stand-ins for the models."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import HashingVectorizer

from dissoi import predict, summarize
from dissoi.errors import InputError
from dissoi.frame import constants

SUBJECTS = {
    "fares": "Ticket fares are dear",
    "trees": "Oak trees give shade",
    "school": "School pupils walk safely",
}
TAILS = ["", " in my view", " I think", " these days", " here", " now", " for sure", " today"]


def said(subject, n):
    return [f"{SUBJECTS[subject]}{TAILS[at % 8]}{'!' * (at // 8)}." for at in range(n)]


def table_of(**sides):
    lines = [(text, side) for side, texts in sides.items() for text in texts]
    return pd.DataFrame(lines, columns=["text", "side"])


def run(table, **options):
    return summarize(table, text="text", side="side", language="en", themes=0, **options)


def rows_by_label(result):
    lines = result.point_rows.dropna(subset="point")
    return {label: set(rows) for label, rows in lines.groupby("label")["row"]}


class Hasher:
    def encode(self, texts):
        return HashingVectorizer(n_features=256, stop_words="english").transform(texts).toarray()


class NotJudge:
    """Takes "not" in one text alone for a contradiction, and a shared first word for agreement."""

    def __init__(self):
        self.asked = 0

    def predict(self, pairs):
        self.asked += len(pairs)
        return [self._logits(*pair) for pair in pairs]

    def _logits(self, one, other):
        if one.split()[0] != other.split()[0]:
            return [0, 0, 9]
        return [9, 0, 0] if (" not " in one) != (" not " in other) else [0, 9, 0]


@pytest.fixture(scope="module")
def planted():
    both = [f"{SUBJECTS['trees']}, and school pupils walk safely{tail}." for tail in TAILS[:3]]
    return table_of(
        Yes=[*said("trees", 8), *said("school", 6), *both, "My modem keeps failing."],
        No=[*said("fares", 12), "Ticket fares are dear, really.", "Who won the raffle?"],
    )


@pytest.fixture(params=["words", "models"])
def models(request):
    return {"embeddings": Hasher(), "judge": NotJudge()} if request.param == "models" else {}


def test_people_count_under_each_point_they_make_and_strays_under_none(planted, models):
    summary = run(planted, **models)
    assert [[side.people for side in point.sides] for point in summary.points] == [
        [0, 13],
        [11, 0],
        [9, 0],
    ]
    assert summary.unmatched.people == 2
    for line in summary.point_rows.dropna(subset="point").itertuples():
        assert planted["text"][line.row - 1][line.start : line.end] == line.text
    assert summary.point_rows.query("row == 15")["text"].tolist() == [
        "Oak trees give shade",
        "school pupils walk safely",
    ]


def test_quotes_are_verbatim_and_by_someone_counted(planted, models):
    summary = run(planted, **models)
    counted = rows_by_label(summary)
    assert [len(side.points) for side in summary.sides] == [2, 1]
    for side in summary.sides:
        for point in side.points:
            text, its_side = planted.iloc[point.quote.row - 1]
            assert point.quote.text in text
            assert its_side == side.name
            assert point.quote.row in counted[point.label]


def test_without_a_judge_points_are_key_words_and_pairs_only_share_a_subject():
    summary = run(table_of(Yes=said("fares", 5) + said("trees", 5), No=said("fares", 9)[5:]))
    assert summary.points[0].label == "Ticket fares, dear"
    assert (len(summary.pairs), len(summary.common_ground), len(summary.same_subject)) == (0, 0, 1)


def contested(n):
    denials = [text.replace("are dear", "are not dear") for text in said("fares", n)]
    trees = said("trees", 2 * n)
    return table_of(Yes=said("fares", n) + trees[:n], No=denials + trees[n:])


def test_a_subject_with_both_stances_is_two_points_and_a_pair():
    summary = run(contested(8), embeddings=Hasher(), judge=NotJudge())
    assert sorted(map(sorted, rows_by_label(summary).values())) == [
        [*range(1, 9)],
        [*range(9, 17), *range(25, 33)],
        [*range(17, 25)],
    ]
    (pair,) = summary.pairs
    assert {quote.side: " not " in quote.text for quote in pair.quotes} == {"Yes": 0, "No": 1}
    assert [pair.quotes[0].text[:3] for pair in summary.common_ground] == ["Oak"]


@pytest.mark.parametrize("encoder", ["none", Hasher()])
def test_without_a_judge_a_plain_denial_is_still_a_point_of_its_own(encoder):
    found = rows_by_label(run(contested(8), embeddings=encoder, judge="none"))
    assert [rows for label, rows in found.items() if " not " in label] == [set(range(17, 25))]
    assert set(range(1, 9)) in found.values()


def test_past_the_judges_sample_a_linear_model_still_keeps_denials_out(monkeypatch):
    monkeypatch.setattr(constants, "ALL_JUDGED", 0)
    monkeypatch.setattr(constants, "FEWEST_JUDGED", 40)
    table, judge = contested(150).assign(side="All"), NotJudge()
    frame = {"Dear": ["Ticket fares are dear."]}
    summary = summarize(
        table[["text"]], viewpoints=1, embeddings=Hasher(), judge=judge, frame=frame
    )
    assert rows_by_label(summary) == {"Dear": set(range(1, 151))}
    assert judge.asked < 60


def test_a_few_verdicts_do_not_take_all_of_a_lines_people(monkeypatch):
    monkeypatch.setattr(constants, "ALL_JUDGED", 0)
    monkeypatch.setattr(constants, "FEWEST_JUDGED", 60)

    class ByNumber:
        """Refuses 70% of one subject and 30% of the others, by nothing that vectors show."""

        def predict(self, pairs):
            refused = (int(one[-2]) < (7 if "fares" in one else 3) for one, _ in pairs)
            return [[9 * is_refused, 1, 0] for is_refused in refused]

    texts = [f"{SUBJECTS[subject]} {at}." for subject in SUBJECTS for at in range(200)]
    frame = {subject: [f"{text} 0."] for subject, text in SUBJECTS.items()}
    summary = summarize(texts, viewpoints=1, embeddings=Hasher(), judge=ByNumber(), frame=frame)
    people = {point.label: point.people for point in summary.points}
    assert people == pytest.approx({"fares": 60, "trees": 140, "school": 140}, abs=30)


class Doubter:
    """Gives the doubt that the premise's last word asks for, and else finds the two unrelated."""

    def predict(self, pairs):
        doubts = {"plainly": 9, "perhaps": 2}
        return [[doubts.get(one.split()[-1].strip(".!"), -2), 0, 3] for one, _ in pairs]


def counted_under(example, texts):
    options = {"viewpoints": 1, "language": "en", "embeddings": Hasher(), "judge": Doubter()}
    summary = summarize(texts + said("trees", 24), frame={"It": [example]}, **options)
    return {texts[row - 1] for row in rows_by_label(summary)["It"]}


def test_a_slight_doubt_refuses_only_where_others_contradict_plainly():
    slight, plain = (f"Ticket fares are dear {word}." for word in ("perhaps", "plainly"))
    agreeing, example = said("fares", 8), "Ticket fares are dear."
    assert counted_under(example, [*agreeing, slight]) == {*agreeing, slight}
    assert counted_under(example, [*agreeing, slight, plain]) == set(agreeing)
    assert counted_under("Fares", [*agreeing, slight, plain]) == {*agreeing, slight}


def test_a_loose_match_counts_only_if_the_judge_leans_to_it():
    start = "Monthly passes and ticket kiosks cheat pensioners"
    loose = [f"{start} now.", f"{start} perhaps."]
    texts = [f"Ticket fares on monthly passes cheat pensioners{tail}." for tail in TAILS] + loose
    assert counted_under("Ticket fares are dear.", texts) >= {loose[0]}
    assert loose[1] not in counted_under("Ticket fares are dear.", texts)


def test_an_example_is_negated_only_if_most_of_its_subject_is():
    texts = [f"Ticket fares are dear for {who}." for who in ("pupils", "nurses", "us", "them")]
    summary = run(table_of(Yes=[*texts, "No ticket fares."], No=said("trees", 8)))
    assert summary.frame.examples[1][0] in texts


def test_a_label_is_never_more_than_its_example_says():
    class Neutral:
        def predict(self, pairs):
            return [[-3, 0, 3]] * len(pairs)

    start = "Ticket fares are dear; students from the northern suburbs commute by ferry"
    texts = [f"{start} daily{end}." for end in TAILS]
    table = table_of(Yes=texts, No=said("trees", 8))
    for judge, label in [(NotJudge(), "Ticket fares are dear"), (Neutral(), f"{start} …")]:
        assert label in run(table, embeddings=Hasher(), judge=judge).frame.labels


@pytest.mark.parametrize("joint", [" and", " (daily,"])
def test_a_label_is_not_cut_within_a_phrase(joint):
    start = f"Ticket fares punish students{joint} nurses) who commute from far northern suburbs by"
    table = table_of(Yes=[f"{start} ferry{end}." for end in TAILS], No=said("trees", 8))
    labels = run(table, embeddings=Hasher(), judge=NotJudge()).frame.labels
    assert [label[-1] for label in labels if label.startswith("Ticket")] == ["…"]


def test_a_row_whose_side_is_a_guess_is_counted_but_not_quoted():
    table = table_of(Yes=said("fares", 9), No=said("trees", 8), **{"": said("school", 6)})
    sure, _, guessed = run(table, infer=True).points
    assert guessed.people == 6
    assert not any(side.quote for side in guessed.sides)
    assert any(side.quote for side in sure.sides)


def test_typos_and_compounds_join_their_word():
    texts = ["inexperience", "his experience", "experienced", "experiense", "total inexperience"]
    found = rows_by_label(run(table_of(Yes=texts, No=said("trees", 8))))
    assert set(range(1, 6)) in found.values()


def test_another_languages_function_words_make_no_point(planted):
    spanish = [
        "El museo de la plaza es lo que me gusta por la tarde.",
        "Los bomberos de la zona son los que trabajan por la noche.",
        "La biblioteca de la escuela es lo que se usa por la mañana.",
        "Los pescadores de la costa son los que pierden por la ley.",
        "El hospital de la sierra es lo que falta por la nieve.",
        "Las ovejas de la granja son las que sufren por la sequía.",
    ]
    summary = summarize([*planted["text"], *spanish], viewpoints=1)
    assert [point.people for point in summary.points] == [13, 11, 9]


def test_a_table_of_many_subjects_gets_a_larger_frame():
    subjects = """apples bridges canals doctors elephants forests glaciers harbours islands jungles
    kitchens lanterns meadows nurses orchards pianos quarries rivers saddles tunnels umbrellas
    violins windmills yachts""".split()
    texts = [f"{subject} {end}" for subject in subjects for end in ("now", "here", "too", "again")]
    assert len(summarize(texts, viewpoints=1, language="en").points) == 18
    assert len(summarize(texts, viewpoints=1, language="en", points=24).points) == 24


def test_a_sentence_that_makes_two_points_is_quoted_for_one():
    both = "Oak trees give cool shade, and school pupils walk safely."
    short = ["Oak trees.", "Trees give shade.", "School pupils.", "Pupils walk safely."]
    frame = {"Trees": [both[:25]], "School": [both[31:]]}
    _, yes = run(table_of(Yes=[both, *short], No=said("fares", 8)), frame=frame).sides
    assert len({point.quote.text for point in yes.points}) == 2


def test_the_sides_play_no_part_in_the_frame_or_the_counts(planted, models):
    dealt = planted.assign(side=np.resize(["A", "B", "C"], len(planted)))
    assert rows_by_label(run(planted, **models)) == rows_by_label(run(dealt, **models))


def test_renaming_merging_dropping_and_adding_leave_the_other_points_alone(planted, models):
    first = run(planted, **models)
    fares, trees, school = (rows_by_label(first)[label] for label in first.frame.labels)
    a, b, c = first.frame.examples
    for frame, expected in [
        ({"x": a, "y": b, "z": c}, {"x": fares, "y": trees, "z": school}),
        ({"x": a, "y": c + b}, {"x": fares, "y": trees | school}),
        ({"x": a, "twin": a, "modem": []}, {"x": fares, "twin": fares, "modem": {18}}),
        ({"fares": [], "volcanoes": []}, {"fares": fares}),
    ]:
        assert rows_by_label(run(planted, frame=frame, **models)) == expected


def test_a_saved_frame_counts_the_same_rows_alike_and_a_later_one_too(planted, models, tmp_path):
    summary = run(planted, **models)
    summary.save(tmp_path)
    again = predict(tmp_path, planted, text="text", **models)
    assert rows_by_label(again) == rows_by_label(summary)
    later = predict(tmp_path, ["Such dear ticket fares!", "Penguins waddle.", "..."], **models)
    assert rows_by_label(later) == {summary.points[0].label: {1}}


def test_a_saved_frame_refuses_another_encoder(planted):
    class Other(Hasher):
        pass

    model = run(planted, embeddings=Hasher(), judge="none").model
    with pytest.raises(InputError, match="made with 'Hasher'"):
        predict(model, planted, text="text", embeddings=Other())


@pytest.mark.parametrize("n", [40, 5000])
def test_a_campaign_gets_one_point_and_its_senders_are_copies(planted, n):
    letter = (
        "The footbridge over the canal is rotten and must be rebuilt before winter comes. "
        "Engineers condemned its timber piers in their survey four summers ago."
    )
    summary = run(pd.concat([planted, table_of(No=[letter] * n)], ignore_index=True))
    assert [(p.people, p.copies) for p in summary.points] == [(n, n), (13, 0), (11, 0), (9, 0)]


def test_what_many_give_word_for_word_is_a_point_with_a_quote(planted, models):
    table = pd.concat([planted, table_of(No=["None"] * 14 + ["none."])], ignore_index=True)
    point = run(table, keep_answer="None", **models).points[0]
    assert (point.label, point.people, point.quote.text.lower()[:4]) == ("None", 15, "none")


def test_a_sample_teaches_the_count_of_the_rest(monkeypatch):
    rng = np.random.default_rng(0)
    subjects = rng.choice(list(SUBJECTS), 1500, p=[0.6, 0.3, 0.1])
    texts = [f"{SUBJECTS[subject]} {at}." for at, subject in enumerate(subjects)]
    monkeypatch.setattr(constants, "MOST_WORDS", 4000)
    summary = run(table_of(Yes=texts[:1480], No=texts[1480:]))
    assert "seeded sample" in " ".join(summary.notes)
    for subject, point in zip(SUBJECTS, summary.points, strict=True):
        wrong = rows_by_label(summary)[point.label] ^ set(np.flatnonzero(subjects == subject) + 1)
        assert len(wrong) < 0.02 * len(texts)
    assert summary.sides[1].points


def test_essays_get_subjects_and_not_statements():
    essays = [" ".join(said(subject, 12)) + f" Item {at}." for at, subject in enumerate(SUBJECTS)]
    table = table_of(Yes=essays, No=[essay.replace(".", ", friend.") for essay in essays])
    assert run(table, embeddings=Hasher(), judge=NotJudge()).essays
    assert not run(contested(8), embeddings=Hasher(), judge=NotJudge()).essays


def test_an_essay_counts_under_a_subject_that_it_mentions_in_its_own_words():
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("bdfgkmpvz"), 7)) for _ in range(300)]
    filler = [[" ".join(rng.choice(words, 6)).capitalize() + "." for _ in range(40)] for _ in "ab"]
    mentions = ["Ticket fares are dear.", f"Ticket fares hurt {' '.join(words[:10])}."]
    essays = [" ".join([*own, one]) for own, one in zip(filler, mentions, strict=True)]
    summary = summarize(essays, viewpoints=1, language="en", frame={"It": [mentions[0]]}, themes=0)
    assert rows_by_label(summary) == {"It": {1, 2}}


def test_key_words_that_stand_together_are_one_phrase():
    texts = [f"The West Bank has {what}." for what in ("hills", "olives", "wells", "goats")]
    assert "West Bank" in run(table_of(Yes=texts, No=said("trees", 8))).frame.labels


def test_about_keeps_to_its_subject_and_a_silent_side_keeps_its_size(planted):
    summary = run(planted, about="fare")
    assert set().union(*rows_by_label(summary).values()) == set(range(19, 32))
    assert [(side.rows, side.unmatched.people) for side in summary.sides] == [(18, 18), (14, 1)]
    with pytest.raises(InputError, match="No answer speaks"):
        run(planted, about="volcano")


def test_only_significant_words_mark_a_side(planted):
    yes, no = run(planted).sides
    assert set(no.words) == {"ticket", "fares", "dear"}
    assert "trees" in yes.words
    assert "modem" not in yes.words


def test_japanese_is_marked_by_whole_words():
    endings = ["と思います", "はずです", "でしょう", "ね", "よ", "と考えます", "かも", "だろう"]
    table = table_of(
        Yes=[f"スイミングができる{ending}。" for ending in endings],
        No=[f"メンテナンスがかかる{ending}。" for ending in endings],
    )
    sides = summarize(table, text="text", side="side").sides
    assert {side.name: side.words for side in sides} == {
        "Yes": ["スイミング"],
        "No": ["メンテナンス"],
    }


@pytest.mark.parametrize("options", [{"paper": True}, {"method": "kl"}])
def test_a_selectors_quotes_are_counted_without_any_model(planted, options):
    summary = run(planted, embeddings="no/such-model", quotes=2, **options)
    assert (summary.encoder, summary.judge) == (None, None)
    assert all(point.people for side in summary.sides for point in side.points)
    assert all(side.points for side in summary.sides)


@pytest.mark.parametrize(
    "options", [{"points": 0}, {"points": 2.5}, {"quotes": 0}, {"points": 3, "paper": True}]
)
def test_bad_options_are_named(planted, options):
    with pytest.raises(InputError, match=r"--(points|quotes)"):
        run(planted, **options)


WORDS = st.sampled_from("the not and bus fare , . ? 7 木 <b> good - &amp;".split())
ANSWERS = st.lists(st.lists(WORDS, max_size=8).map(" ".join), max_size=5)


@given(ANSWERS, ANSWERS, st.booleans())
def test_any_answers_give_consistent_counts(first, second, with_models):
    table = table_of(Yes=[*first, "it is so"], No=[*second, "bus fare"])
    summary = run(table, **({"embeddings": Hasher(), "judge": NotJudge()} if with_models else {}))
    counted = rows_by_label(summary)
    assert [point.people for point in summary.points] == [
        len(counted[point.label]) for point in summary.points
    ]
    assert all(point.people > 1 for point in summary.points)
    everyone = sum(side.rows for side in summary.sides)
    assert summary.unmatched.people == everyone - len(set().union(*counted.values()))
