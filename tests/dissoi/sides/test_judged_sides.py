"""Claims and verdicts, under a judge whose rule is plain: it knows which words take which side."""

import numpy as np
import pandas as pd
import pytest

import dissoi
from dissoi.errors import InputError
from dissoi.sides.claim import denial
from tests.dissoi.sides.test_sides import planted

CLAIM = "The plan should go ahead"


class WordJudge:
    """Finds a contradiction between texts that lean opposite ways, and is wrong now and then."""

    def __init__(self, bias=0.0, mistakes=0.0):
        self.bias, self.mistakes, self.pairs = bias, mistakes, 0

    def lean(self, text):
        if text in (CLAIM, denial(CLAIM)):
            return 1 if text == CLAIM else -1
        lean = (text.lower().count("s0x") - text.lower().count("s1x")) / 3
        is_mistaken = np.random.default_rng(list(text.encode())).random() < self.mistakes
        return np.clip(-lean if is_mistaken else lean, -1, 1)

    def predict(self, pairs):
        self.pairs += len(pairs)
        return [
            [-6 * self.lean(a) * self.lean(b) - 1 + self.bias * (b == CLAIM), -9, 0]
            for a, b in pairs
        ]


class WordEncoder:
    def encode(self, texts):
        return [[text.lower().count(part) for part in ("s0x", "s1x", "x")] for text in texts]


def fit(table, **options):
    return dissoi.fit(table, text="text", language="en", **options)


def right(rows, truth):
    return (rows["side"] == np.array(["For", "Against"])[truth]).groupby(truth).mean()


@pytest.mark.parametrize(
    ("claim", "denied"),
    [
        ("Cars should be banned", "Cars should not be banned"),
        ("Cars shouldn't be banned", "Cars should be banned"),
        ("The plan is not fair and will fail", "The plan is fair and will fail"),
        ("We cannot afford it", "We can afford it"),
        ("It won't work", "It will work"),
        ("Taxes hurt", "It is not true that Taxes hurt"),
    ],
)
def test_a_denial_says_the_opposite(claim, denied):
    assert denial(claim) == denied


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.95, 0.05), (0.05, 0.95)])
@pytest.mark.parametrize("bias", [-4, 4])
def test_a_claim_names_the_sides_whatever_their_sizes_and_the_judges_lean(shares, bias):
    table = planted(shares, n=160)
    rows = fit(table, claim=CLAIM, judge=WordJudge(bias)).rows
    assert right(rows, table["truth"]).min() > 0.85
    assert (rows["side"] == "For").mean() == pytest.approx((table["truth"] == 0).mean(), abs=0.03)


def test_like_answers_correct_the_judge_and_place_what_it_never_read():
    table, judge = planted(n=500, length=60), WordJudge(mistakes=0.25)
    assert right(fit(table, claim=CLAIM, judge=judge).rows, table["truth"]).min() > 0.9
    assert judge.pairs < 2 * len(table)


def test_a_claim_helps_labels_that_keep_their_names():
    table = planted()
    table["side"] = np.array(["Yes", "No"])[table["truth"]]
    given = table.assign(side=table["side"].where(table.groupby("side").cumcount() < 2))
    found = fit(given, side="side", infer=True, claim=CLAIM, judge=WordJudge(), sweeps=1)
    assert (found.rows["side"] == table["side"]).mean() > 0.95
    assert "4 labelled rows and the claim" in found.inference.verdict


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs a judge"),
        ({"judge": WordJudge(), "paper": True}, "cannot go with --paper"),
        ({"judge": WordJudge(), "side": "truth"}, "needs --infer"),
        ({"judge": WordJudge(), "viewpoints": 3}, "2 sides"),
        ({"judge": WordJudge(), "claim": " ?"}, "takes a statement"),
    ],
)
def test_a_claim_that_cannot_be_used_says_why(options, message):
    with pytest.raises(InputError, match=message):
        fit(planted(n=20), **{"claim": CLAIM} | options)


def test_only_groups_that_contradict_each_other_are_opposed():
    table = planted()
    assert fit(table, judge=WordJudge()).discovery.opposed
    unread = table.assign(text=table["text"].str.replace("x", "y"))
    for found in (fit(unread, judge=WordJudge()), fit(table)):
        assert (found.discovery.stable, found.discovery.opposed) == (True, False)


def test_a_model_that_reads_with_an_encoder_predicts_as_it_fitted_and_needs_that_encoder(tmp_path):
    table = planted()
    found = fit(table, embeddings=WordEncoder(), judge="none")
    found.save(tmp_path)
    again = dissoi.predict(tmp_path, table[5:9], text="text", embeddings=WordEncoder()).rows
    columns = ["side", "probability"]
    pd.testing.assert_frame_equal(again[columns], found.rows[columns][5:9].reset_index(drop=True))
    with pytest.raises(InputError, match="made with 'WordEncoder'"):
        dissoi.predict(tmp_path, table, text="text", embeddings="none")


def test_the_default_judge_reads_a_claim(real_models):
    reasons = {
        "For": ("should", "the air will be cleaner", "children will be safer", "it will be quiet"),
        "Against": ("should not", "shops will close", "old people need cars", "buses are late"),
    }
    table = pd.DataFrame(
        (side, f"{opening} cars {verb} be banned from the centre, because {reason}.")
        for side, (verb, *own) in reasons.items()
        for reason in own
        for opening in ("I think", "Surely", "In my view")
    ).set_axis(["side", "text"], axis=1)
    assert fit(table, claim="Cars should be banned").rows["side"].tolist() == table["side"].tolist()


def test_a_very_large_table_is_placed_by_its_words(monkeypatch):
    table, options = planted(), {"embeddings": WordEncoder(), "judge": "none"}
    assert fit(table, **options).model.sides.encoder == "WordEncoder"
    monkeypatch.setattr("dissoi.sides.linear.MOST_ENCODED", len(table) // 2)
    assert fit(table, **options).model.sides.encoder is None
