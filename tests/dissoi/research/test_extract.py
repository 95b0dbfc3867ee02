"""All texts here are model-written."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from dissoi import summarize
from dissoi.cli.extract import extract as extract_command
from dissoi.errors import InputError
from dissoi.research.extraction.extracts import extract
from dissoi.research.extraction.selector import Selector, train_selector
from lexrank.selectors import SIDE_METHODS

POST = (
    "The council met on Monday.  Buses will run at night.\r\nNight buses need drivers. "
    "Drivers want higher pay. The café by the library closes in June."
)
OTHER = "Rain fell all week. The river rose after the rain. The river took a bridge. Shops shut."
TABLE = pd.DataFrame(
    {
        "key": ["a", "b", "c", "d", "e"],
        "body": [POST, "", OTHER, "=1+1 is my answer.", "n/a"],
        "camp": ["Yes", "Yes", "no", None, "No"],
        "replies": ["Not the café! Keep the library café open.", "Hm.", "Lovely photo.", "", ""],
    }
)


def training_table(n=40):
    """The sentence to keep is anywhere, and only the word "therefore" gives it away."""
    random, rows = np.random.default_rng(0), []
    for _ in range(n):
        words = ["".join(random.choice(list("bcdfgklmp"), 5)) for _ in range(24)]
        sentences = [f"Some {' '.join(words[at : at + 4])}." for at in range(0, 24, 4)]
        best = random.integers(6)
        sentences[best] = sentences[best].replace("Some", "Therefore")
        rows.append((" ".join(sentences), sentences[best], sentences[best][10:-7] + " indeed"))
    return pd.DataFrame(rows, columns=["body", "copied", "gist"])


@pytest.fixture(scope="module")
def selector():
    return train_selector(training_table(), text="body", extracts="copied")


def run(*arguments, **keywords):
    app = typer.Typer()
    app.command()(extract_command)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **keywords)


@pytest.mark.parametrize("scope", [{}, {"pool": True}, {"side": "camp"}])
@pytest.mark.parametrize("method", ["lexrank", "kl", "model-based", "lead", "supervised"])
def test_quotes_are_verbatim_and_every_row_is_accounted_for(method, scope, selector):
    model = selector if method == "supervised" else None
    result = extract(TABLE, text="body", id="key", method=method, model=model, quotes=2, **scope)
    assert len(result.quotes) == (4 if "side" in scope else 2 if scope else 5)
    for quote in result.quotes.itertuples():
        row = TABLE.iloc[quote.row - 1]
        assert (quote.id, quote.text) == (row.key, row.body[quote.start : quote.end])
        assert quote.side.lower() == (row.camp.lower() if "side" in scope else "")
        assert quote.text in result.rows.summary[quote.row - 1]
    fourth = "no side" if "side" in scope else "used"
    assert result.rows.status.tolist() == ["used", "empty", "used", fourth, "non answer"]


@pytest.mark.parametrize("method", ["lexrank", "kl", "model-based"])
def test_a_row_is_summarized_as_if_alone(method):
    together = extract([POST, OTHER, POST], method=method, quotes=2).rows.summary.tolist()
    alone = [extract([text], method=method, quotes=2).rows.summary[0] for text in (POST, OTHER)]
    assert together == [*alone, alone[0]]


def test_the_default_picks_the_central_sentence():
    assert extract([POST], quotes=1).quotes.text.tolist() == ["Night buses need drivers."]


@pytest.mark.parametrize("method", ["comparative", "contrastive"])
def test_contrastive_methods_favour_what_both_sides_discuss(method):
    texts = ["Clean air.", "Air matters.", "Parking matters.", "Parking costs.", "Parking spaces."]
    table = pd.DataFrame({"text": texts, "side": ["for"] * 3 + ["against"] * 2})
    quotes = extract(table, text="text", side="side", method=method, quotes=1).quotes
    assert quotes.text[0] == "Parking matters."


def test_texts_of_function_words():
    result = extract(["It is so. So it is. Is it so?", "It is so."], quotes=1)
    assert result.rows.status.tolist() == ["only function words", "used"]
    assert extract(["It is so. So it is."], quotes=1, pool=True).quotes.empty


@pytest.mark.parametrize("method", ["comments-kl", "comments-perplexity"])
def test_comments_decide(method):
    rows = extract(TABLE, text="body", comments="replies", method=method, quotes=1).rows
    assert rows.summary[0] == "The café by the library closes in June."
    assert (rows.status[2], rows.summary[2]) == ("no related comment", "")


def test_comments_from_another_table(tmp_path):
    replies = pd.DataFrame(
        {"post": ["C ", "a", "a", "z"], "said": ["Poor shops.", "Pay!", "Higher pay.", "Monday."]}
    )
    replies.to_csv(path := tmp_path / "replies.csv", index=False)
    options = {"text": "body", "comments_file": path, "comments": "said", "quotes": 1}
    result = extract(TABLE, id="key", comments_id="post", **options)
    assert result.rows.summary[[0, 2]].tolist() == ["Drivers want higher pay.", "Shops shut."]
    assert result.notes == ["Comments left out because no text has their id: 1."]
    assert extract(TABLE, pool=True, **options).quotes.text[0] == "Drivers want higher pay."
    with pytest.raises(InputError, match="Row 2 repeats the id 'Yes'"):
        extract(TABLE, id="camp", comments_id="post", **options)
    with pytest.raises(InputError, match="No comment's 'said'"):
        extract(TABLE, id="key", comments_id="said", **options)


@pytest.mark.parametrize("target", [{"extracts": "copied"}, {"references": "gist"}])
def test_a_trained_selector_finds_the_cue_in_new_texts(target, tmp_path):
    table = training_table(60)
    table.loc[:4, ["copied", "gist"]] = ""
    trained = train_selector(table[:45], text="body", **target)
    without_blanks = train_selector(table[5:45], text="body", **target)
    assert trained.weights == pytest.approx(without_blanks.weights, abs=1e-6)
    trained.save(tmp_path / "selector.json")
    assert Selector.load(tmp_path / "selector.json") == trained
    rows = extract(table[45:], text="body", model=tmp_path / "selector.json", quotes=1).rows
    assert rows.summary.tolist() == table.copied[45:].tolist()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps({"format": 1}), "not a selector"),
        (b"", "not a selector"),
        (b"[1]", "not a selector"),
        (b'{"format": 1, "sides": []}', "not a selector"),
        (b'{"format": 1, "weights": {"a": NaN}, "cues": {}, "bias": 0}', "damaged"),
        (b'{"format": 1, "weights": {"a": "1"}, "cues": {}, "bias": 0}', "damaged"),
        (b'{"format": 1, "weights": {"a": 1}, "cues": {}, "bias": 0}', "Train it again"),
        (b'{"format": 2}', "has format 2"),
    ],
)
def test_a_bad_model_file_is_refused(content, message, tmp_path):
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(InputError, match=message):
        extract([POST], model=tmp_path / "model")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "Use one of"),
        ({"method": "supervised"}, "needs --model"),
        ({"method": "comments-kl"}, "needs --comments"),
        ({"method": "kl", "comments": "replies"}, "takes no --comments"),
        ({"method": "contrastive"}, "--side"),
        ({"comments_file": TABLE, "comments": "replies"}, "--comments-id"),
        ({"model": "no-such-file"}, "Cannot read the selector"),
        ({"quotes": 0}, "at least 1"),
    ],
)
def test_mistaken_options(options, message):
    with pytest.raises(InputError, match=message):
        extract(TABLE, text="body", **options)


def test_summaries_that_teach_nothing_are_refused():
    with pytest.raises(InputError, match=r"row 1 .* --references"):
        train_selector(training_table(), text="body", extracts="gist")
    with pytest.raises(InputError, match="others that are not"):
        train_selector(training_table().assign(gist=""), text="body", references="gist")


def test_command_trains_then_summarizes(tmp_path):
    training_table().to_csv(tmp_path / "train.csv", index=False)
    run(tmp_path / "train.csv", "--text", "body", "--extracts", "copied", "--out", tmp_path)
    assert json.loads((tmp_path / "selector.json").read_text())["format"] == 1
    piped = TABLE.replace("Rain fell", "Therefore \x1b[2J rain fell", regex=True).to_csv(
        index=False
    )
    options = ["--text", "body", "--model", tmp_path / "selector.json", "--quotes", 1]
    printed = run("-", *options, "--out", tmp_path, input=piped).output
    assert "[3] Therefore \\x1b[2J rain fell all week." in printed
    assert "3 used, 1 empty, 1 non answer" in printed
    assert pd.read_csv(tmp_path / "extracts.csv").text[2] == "'=1+1 is my answer."
    assert pd.read_csv(tmp_path / "rows.csv").row.tolist() == [1, 2, 3, 4, 5]


def test_no_input_is_overwritten(tmp_path):
    TABLE.to_csv(replies := tmp_path / "rows.csv", index=False)
    result = extract([POST], pool=True, comments_file=replies, comments="replies")
    with pytest.raises(InputError, match="overwrite"):
        result.save(tmp_path)


def test_a_folder_of_texts(tmp_path):
    (tmp_path / "post.txt").write_text(POST, encoding="utf-8")
    (quote,) = extract(tmp_path, quotes=1).quotes.itertuples()
    assert (quote.id, quote.text) == ("post.txt", "Night buses need drivers.")


@pytest.mark.parametrize("method", SIDE_METHODS)
def test_a_method_picks_the_same_in_summarize(method):
    options = {"text": "answer", "side": "stance", "method": method, "quotes": 3}
    example = Path(__file__).parents[3] / "examples" / "car_free_centre.csv"
    sides = summarize(data=example, **options, themes=0).sides
    quoted = [quote.text for side in sides for quote in side.quotes]
    assert extract(data=example, **options).quotes["text"].tolist() == quoted
