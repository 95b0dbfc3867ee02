"""From a table to a summary, on answers that invite a wrong count."""

import numpy as np
import pandas as pd
import pytest

import dissoi

LETTER = (
    "I am writing to oppose the car-free centre. The plan will destroy small businesses and make"
    " life impossible for disabled residents."
)


@pytest.fixture
def summary_with(example):
    def summarize(opposing, **options):
        added = pd.DataFrame({"stance": "Oppose", "answer": opposing})
        table = pd.concat([pd.read_csv(example), added], ignore_index=True)
        return dissoi.summarize(table, text="answer", side="stance", themes=0, **options)

    return summarize


def counts_of(summary, name="Oppose"):
    side = next(side for side in summary.sides if side.name == name)
    return {point.quote.text: point.people for point in side.points}


def test_nobody_is_counted_under_the_opposite_of_what_they_wrote(summary_with):
    raised, kept = "Parking charges should be raised.", "Parking charges should not be raised."
    summary = summary_with([raised] * 3 + [kept] * 12)
    points = summary.point_rows["point"].fillna(0).tolist()
    assert counts_of(summary)[kept] >= 12
    assert set(points[-12:]).isdisjoint(points[-15:-12])


def test_a_short_answer_that_many_give_is_quoted_as_it_is(summary_with):
    counts = counts_of(
        summary_with(["Too expensive"] * 30 + ["too expensive!"] * 10 + ["Cost"] * 20)
    )
    first, second = list(counts)[:2]
    assert (first.lower().rstrip("!"), second) == ("too expensive", "Cost")
    assert counts[first] >= 40


def test_a_form_letter_counts_everyone_and_its_signature_is_never_quoted(summary_with):
    letters = [f"{LETTER}\n\nAnna Love\n{n} Maple Close\nLeeds" for n in range(500)]
    summary = summary_with(letters, quotes=50)
    assert [letter.people for letter in summary.campaigns] == [500]
    quoted = [text for text in counts_of(summary) if text in letters[0]]
    assert len(quoted) == 1
    assert quoted[0] in LETTER
    assert counts_of(summary)[quoted[0]] >= 500


def test_padded_non_answers_are_set_aside(summary_with):
    cells = ["no comment thanks", "N/A - no comment", "Not sure really", "Not really", "No thanks"]
    assert summary_with(cells).rows["status"].tolist()[-5:] == ["non answer"] * 3 + ["given"] * 2


def test_no_point_is_called_unanswered_on_thin_or_filtered_evidence(summary_with):
    few = pd.DataFrame({"side": ["a", "b"], "text": ["I support the bill", "Rents will go up"]})
    for summary in (
        dissoi.summarize(few, text="text", side="side"),
        summary_with([], about="cost"),
    ):
        assert all(point.answered for side in summary.sides for point in side.points)


def test_weights_and_subgroups_show_in_plain_text(example, tmp_path):
    options = {"weight": "weight", "by": "district", "seed": np.int64(1)}
    summary = dissoi.summarize(example, text="answer", side="stance", **options)
    summary.save(tmp_path)
    for text in (str(summary), (tmp_path / "summary.md").read_text("utf-8")):
        assert "Percentages are weighted" in text
        assert "Villages" in text.partition("By district")[2]


def test_a_replaced_summary_leaves_no_model_of_other_sides(two_camps, tmp_path):
    given = dissoi.summarize(two_camps, text="text", side="side")
    dissoi.summarize(two_camps, text="text").save(tmp_path)
    assert dissoi.Model.load(tmp_path).sides
    given.save(tmp_path)
    assert dissoi.Model.load(tmp_path).sides is None
    dissoi.fit(two_camps, text="text").save(tmp_path)
    given.save(tmp_path)
    assert dissoi.Model.load(tmp_path / "earlier-2").signature.startswith("fit|")


def test_model_options_with_given_sides_fit_a_model_and_guess_nothing(two_camps):
    table = two_camps.assign(side=two_camps["side"].mask(two_camps.index < 5))
    summary = dissoi.summarize(table, text="text", side="side", features="words")
    assert summary.model.sides.feature_set == "words"
    assert summary.statuses == {"given": 155, "no side": 5}


def test_tuple_features_mark_the_sides_in_readable_form(tmp_path):
    rows = [("Cats", "chase", "dogs"), ("Dogs", "chase", "cats")] * 12
    texts = [f"{' '.join(words)} {n}" for n, words in enumerate(rows)]
    arcs = [(2, "nsubj"), (0, "root"), (2, "obj"), (2, "obl")]
    (tmp_path / "parses.conllu").write_text(
        "".join(
            f"# newdoc id = {row}\n"
            + "".join(
                f"{at}\t{word}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_\n"
                for at, (word, (head, relation)) in enumerate(
                    zip(text.split(), arcs, strict=True), 1
                )
            )
            + "\n"
            for row, text in enumerate(texts, 1)
        )
    )
    table = pd.DataFrame({"text": texts, "side": ["a", "b"] * 12})
    options = {"features": "full-tuples", "parses": tmp_path / "parses.conllu"}
    dissoi.summarize(table, text="text", side="side", **options).save(tmp_path)
    assert "cats chase (subject)" in (tmp_path / "report.html").read_text("utf-8")


def test_a_sides_words_are_spelt_from_its_own_answers():
    places = "bridge ramp lane path road street gate yard".split()
    against = [f"The {place} is not safe." for place in places]
    against += [f"Parking at {a} and {b} is lost." for a in places for b in places]
    texts = [f"My {place} will be safe." for place in places[:5]] + against
    table = {"text": texts, "side": ["For"] * 5 + ["Against"] * len(against)}
    assert dissoi.summarize(table, text="text", side="side", themes=0).sides[1].words == ["safe"]


def test_an_unstable_split_says_so_first():
    texts = [f"Trams {a} beat buses {b}." for a in "red blue".split() for b in "old new".split()]
    assert str(dissoi.summarize(texts)).splitlines()[1].startswith("No stable sides were found.")


def test_fit_counts_only_answers_under_a_side():
    texts = ["Trams are quick.", "Trams are clean.", "n/a", "Trams are dear.", "Buses are quick."]
    shown = str(dissoi.fit({"text": texts, "side": list("AAABB")}, text="text", side="side"))
    assert "A: 2 rows" in shown
