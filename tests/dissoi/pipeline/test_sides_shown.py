import numpy as np
import pandas as pd
import pytest

import dissoi
from dissoi.errors import InputError
from tests.dissoi.sides.test_sides import planted


def summarize(table, **options):
    return dissoi.summarize(table, text="text", language="en", themes=0, **options)


def test_with_no_recurring_split_everyone_is_one_group_unless_a_split_is_asked_for():
    table = planted(n=12)
    summary = summarize(table)
    assert [(side.name, side.rows) for side in summary.sides] == [("Everyone", 12)]
    assert "--claim" in summary.discovery.advice
    assert summary.model.sides is None
    assert len(summarize(table, split=1).sides) == 2


def test_one_viewpoint_skips_discovery():
    summary = summarize(planted(), viewpoints=1)
    assert (summary.discovery, set(summary.rows["side"])) == (None, {"Everyone"})
    with pytest.raises(InputError, match="one group"):
        summarize(planted(), viewpoints=1, side="truth")


def test_whoever_says_that_they_take_no_side_is_given_none(example):
    model = dissoi.fit(example, text="answer", side="stance").model
    texts = [
        "I'm quite neutral about cleaner air.",
        "I have no strong opinion on parking for shops.",
        "We are undecided on the buses.",
        "I was on the fence, but cleaner air for children matters most.",
        "A carbon neutral town has cleaner air.",
    ]
    rows = dissoi.predict(model, texts).rows
    assert rows["status"].tolist() == ["unclear"] * 3 + ["estimated"] * 2
    assert rows["side"][:3].isna().all()


def test_a_random_sample_corrects_the_shares():
    # A third of the small side writes just like the large one, so any model undercounts it.
    table, rng = planted((0.8, 0.2), n=900), np.random.default_rng(1)
    truth = pd.Series(np.where(table["truth"] | (rng.random(900) < 0.15), "No", "Yes"))
    asked = dissoi.suggest(table[["text"]], text="text", rows=300, random=True).table
    asked["side"] = truth[asked["dissoi_row"] - 1].where(np.arange(900) < 300).to_numpy()
    assert asked["dissoi_sample"].tolist() == [1] * 300 + [0] * 600

    def covers(table):
        summary = summarize(table, side="side", infer=True)
        low, high = next(side.interval for side in summary.sides if side.name == "No")
        return low < (truth == "No").mean() < high, " ".join(summary.notes)

    assert not covers(asked.drop(columns="dissoi_sample"))[0]
    is_covered, notes = covers(asked)
    assert is_covered
    assert "random sample of 300" in notes
    assert "not corrected: 300 of the 900" in covers(asked.assign(dissoi_sample=1))[1]


def test_the_accuracy_shown_is_that_on_the_unlabelled_rows():
    gaps = []
    for seed in range(6):
        table = planted(n=240, seed=seed)
        table["truth"] ^= np.random.default_rng([seed, 1]).random(240) < 0.15
        truth, is_labelled = table["truth"].astype(str), table.groupby("truth").cumcount() < 30
        given = table.assign(side=truth.where(is_labelled))
        found = dissoi.fit(given, text="text", side="side", infer=True, language="en", sweeps=10)
        actual = (found.rows["side"] == truth)[~is_labelled].groupby(truth).mean().mean()
        gaps.append(found.accuracy - actual)
        assert actual < 0.95
    assert abs(np.mean(gaps)) < 0.04


@pytest.mark.parametrize("answers", [["Too expensive"] * 9, ["the fox", "the hen"]])
def test_answers_that_cannot_be_split_are_one_group(answers):
    (side,) = dissoi.summarize(answers).sides
    assert (side.name, side.rows) == ("Everyone", len(answers))
