"""The default models, on model-written answers and on small slices of the public corpora."""

import pandas as pd
import pytest

from benchmarks.summaries import best_match, coded_tables, frame_members, motions_in, stance_tally
from dissoi import summarize

pytestmark = pytest.mark.usefixtures("real_models")

UNTOUCHED = """They haven't affected me|It has not affected me at all|They have had no effect on me|
No impact on my life|They haven't really impacted me personally|I have not been affected|
They did not affect me|It hasn't changed anything for me|Personally they have not affected me|
Hasn't affected me in any way|They don't affect me|They have not affected my daily life|
My life has not changed|Not really affected|Zero effect on me|I've not felt any impact"""
TOUCHED = """I feel traumatized|They have affected me deeply|It affected me a lot emotionally|
They opened my eyes to racism|It made me more aware of racism|My shop was looted"""


def test_the_commonest_answer_is_one_point_and_never_counted_under_its_denial():
    untouched, touched = (texts.replace("\n", "").split("|") for texts in (UNTOUCHED, TOUCHED))
    summary = summarize(untouched + touched, viewpoints=1)
    lines = summary.point_rows.dropna(subset="point")
    assert (lines["row"] <= len(untouched)).groupby(lines["point"]).nunique().max() == 1
    assert summary.points[0].people >= 12


def test_about_finds_a_subject_without_its_words():
    texts = ["The buses are late.", "Our buses are always late.", "Plant oaks.", "Plant more oaks."]
    summary = summarize(texts, viewpoints=1, about="transit delays")
    assert summary.point_rows.dropna(subset="point")["row"].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("case", "people", "left_over"),
    [("two_points", [21, 21, 12, 12, 12, 12], 0), ("off_topic", [12] * 6, 4)],
)
def test_planted_points_are_counted_exactly(shared_data, case, people, left_over):
    summary = summarize(shared_data.parent / "cases" / f"{case}.csv", text="answer", side="side")
    assert [point.people for point in summary.points] == people
    assert summary.unmatched.people == left_over


@pytest.mark.usefixtures("shared_data")
def test_points_match_peoples_codes():
    table = coded_tables("chosen")["ANES", "en"]["election issue 1"][:400]
    scores = best_match(table["codes"], frame_members(table))
    assert scores["F1"] >= 0.65
    assert scores["counted"] >= 0.75


@pytest.mark.usefixtures("shared_data")
def test_few_are_counted_under_their_opposite_and_pairs_oppose():
    motions = motions_in("chosen")
    tally = pd.DataFrame(stance_tally(motions[at].arguments) for at in (0, 3)).sum()
    assert tally["counted"] >= 0.7 * tally["rows"]
    assert tally["opposite"] <= 0.08 * tally["beside a quote"]
    assert tally["pairs opposed"] >= max(6, 0.9 * tally["pairs"])
    assert tally["common opposed"] <= 0.1 * tally["common"]
