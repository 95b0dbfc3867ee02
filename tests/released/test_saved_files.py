"""What a release saved opens whole, and predicts the same. These files stay for good.

`format1/` was written by abd4922, from the model-written tables beside it, and `format2/` from
the same survey by the first release of that format.
"""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dissoi

SAVED, FORMAT_2 = (Path(__file__).with_name(name) for name in ("format1", "format2"))
SURVEY, LATER = SAVED / "survey.csv", SAVED / "later_wave.csv"


def assert_same_table(found, name):
    expected = pd.read_csv(SAVED / name, dtype={"id": str})
    found = pd.read_csv(io.StringIO(found.to_csv(index=False)), dtype={"id": str})
    pd.testing.assert_frame_equal(found[expected.columns], expected, atol=2e-4)


@pytest.mark.parametrize("name", ["given", "discovered", "paper", "japanese", "swedish"])
def test_a_model_predicts_the_same(name, tmp_path):
    waves = [own] if (own := SAVED / f"{name}.csv").exists() else [SURVEY, LATER]
    dissoi.Model.load(SAVED / f"{name}.npz").save(tmp_path / "again.npz")
    for model in (SAVED / f"{name}.npz", tmp_path / "again.npz"):
        rows = [dissoi.predict(model, wave, text="answer", id="id").rows for wave in waves]
        assert_same_table(pd.concat(rows), f"{name}.predicted.csv")


def agreement(name, tmp_path):
    """The least share of rows, in any column, with the same side, theme or points as at first."""
    dissoi.Model.load(FORMAT_2 / f"{name}.npz").save(tmp_path / "again.npz")
    found = dissoi.predict(tmp_path / "again.npz", SURVEY, text="answer", id="id")
    lines = found.point_rows.dropna(subset="point").sort_values("point")
    points = lines["point"].astype(str).groupby(lines["row"]).agg(" ".join)
    rows = found.rows.assign(points=found.rows["row"].map(points)).to_csv(index=False)
    expected, rows = (
        pd.read_csv(file, dtype=str, keep_default_na=False).drop(columns="probability")
        for file in (FORMAT_2 / f"{name}.predicted.csv", io.StringIO(rows))
    )
    return (rows[expected.columns] == expected).mean().min()


@pytest.mark.parametrize("name", ["words", "words_taught"])
def test_a_frame_on_words_predicts_the_same(name, tmp_path):
    assert agreement(name, tmp_path) == 1


@pytest.mark.parametrize("name", ["meaning", "meaning_taught", "claim"])
def test_a_frame_by_meaning_predicts_the_same(real_models, name, tmp_path):
    # Processors round the models' 8-bit sums differently, which can tip a borderline row.
    assert agreement(name, tmp_path) >= 0.9


def test_a_model_keeps_its_words_and_their_probabilities():
    expected = pd.read_csv(SAVED / "given.words.csv").astype({"topic": "Int64"})
    words = dissoi.Model.load(SAVED / "given.npz").top_words(1000)
    both = expected.merge(words, on=["topic", "side", "feature"], how="left")
    np.testing.assert_allclose(both["probability_y"], both["probability_x"], rtol=1e-5)


def test_a_tam_predicts_the_same():
    tam = dissoi.TAM.load(SAVED / "tam.npz")
    with np.load(SAVED / "tam.predicted.npz") as expected:
        counts = expected["counts"]
        np.testing.assert_allclose(tam.predict_proba(counts), expected["viewpoints"], atol=1e-5)
        np.testing.assert_allclose(tam.transform(counts), expected["topics"], atol=1e-5)


def test_a_selector_picks_the_same():
    found = dissoi.extract(
        SURVEY, text="answer", id="id", pool=True, quotes=5, model=SAVED / "selector.json"
    )
    assert_same_table(found.quotes, "selector.predicted.csv")


@pytest.mark.parametrize("saved", [SAVED, FORMAT_2])
def test_a_summary_scores_the_same(saved, run_cli, tmp_path):
    against = ["--against", SURVEY, "--source", "answer", "--side", "stance"]
    status, _, error = run_cli(
        "evaluate", "reference-free", saved / "summary.json", *against, "--out", tmp_path
    )
    assert status == 0, error
    found, expected = (
        json.loads(path.read_bytes())["scores"]
        for path in (tmp_path / "scores.json", saved / "summary.scores.json")
    )
    assert found == pytest.approx(expected)


def test_a_frame_file_keeps_its_points_and_examples():
    lines = pd.read_csv(FORMAT_2 / "frame.csv")
    frame = dissoi.summarize(
        SURVEY, text="answer", side="stance", frame=FORMAT_2 / "frame.csv"
    ).frame
    found = {
        (label, one) for label, own in zip(frame.labels, frame.examples, strict=True) for one in own
    }
    assert found == set(zip(lines["label"], lines["example"], strict=True))
