"""What a release saved opens whole, and predicts the same. These files stay for good.

`format1/` was written by abd4922, from the model-written tables beside it.
"""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dissoi

SAVED = Path(__file__).with_name("format1")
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


def test_a_summary_scores_the_same(run_cli, tmp_path):
    against = ["--against", SURVEY, "--source", "answer", "--side", "stance"]
    status, _, error = run_cli(
        "evaluate", "reference-free", SAVED / "summary.json", *against, "--out", tmp_path
    )
    assert status == 0, error
    found, expected = (
        json.loads(path.read_bytes())["scores"]
        for path in (tmp_path / "scores.json", SAVED / "summary.scores.json")
    )
    assert found == pytest.approx(expected)
