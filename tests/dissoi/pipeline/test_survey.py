"""Several questions, chosen rows and joined sides."""

import inspect
import json

import pandas as pd
import pytest
import typer

import dissoi
from dissoi import InputError, summarize
from dissoi.answers.reading import read_questions, read_responses
from dissoi.answers.responses import Status
from dissoi.cli.app import app
from dissoi.settings import TableSettings

SCALE = ["Strongly agree", "Agree", "agree ", "Disagree", "Strongly disagree", "Neutral"]
TABLE = pd.DataFrame(
    {
        "view": SCALE * 2,
        "wave": [1] * 6 + [2] * 5 + [None],
        "area": ["North", "South"] * 6,
        "why": [f"The buses on route {at} are slow" for at in range(12)],
        "change": ["None", "n/a", *(f"Build {at} more cycle lanes" for at in range(10))],
    }
)


def rows_kept(where):
    status = read_responses(TABLE, text="why", where=where).status
    assert set(status) <= {Status.ANSWER, Status.FILTERED_OUT}
    return (status == Status.ANSWER).nonzero()[0].tolist()


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("wave=2", [6, 7, 8, 9, 10]),
        ("WAVE = 2.0", [6, 7, 8, 9, 10]),
        ("wave=", [11]),
        ("wave!=1", [6, 7, 8, 9, 10, 11]),
        (["wave=2", "Wav=", "area=south"], [7, 9, 11]),
        ({"wave": [1], "area": "North"}, [0, 2, 4]),
    ],
)
def test_where_keeps_rows_and_accounts_for_the_rest(where, expected):
    assert rows_kept(where) == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [("wave=3", "names '3'.*'1', '2'"), ("wave", "COL=VALUE"), (["wave=", "area=North"], "No row")],
)
def test_a_where_that_fits_nothing_is_refused(where, message):
    with pytest.raises(InputError, match=message):
        rows_kept(where)


def test_joined_values_are_one_side():
    join = {"Agree": "Strongly agree", "Against": ["disagree", "Strongly disagree"]}
    found = read_responses(TABLE, text="why", side="view", join=join, sides="Agree,Against")
    assert found.side_names == ["Agree", "Against"]
    assert found.sides.tolist() == [0, 0, 0, 1, 1, -1] * 2
    with pytest.raises(InputError, match="in both"):
        read_responses(TABLE, text="why", side="view", join={"A": "Agree", "B": "agree"})


def test_none_can_be_kept_as_an_answer():
    status = read_responses(TABLE, text="change", keep_answer="none").status
    assert status[:2].tolist() == [Status.ANSWER, Status.NON_ANSWER]


def test_questions_share_their_respondents():
    settings = TableSettings(text=["why", "change"], side="area", by=["wave", "view"])
    why, change = read_questions(TABLE, settings)
    assert why.respondents is change.respondents
    assert list(why.respondents.subgroups) == ["wave", "view"]
    assert (why.columns["text"], change.columns["text"]) == ("why", "change")
    with pytest.raises(InputError, match="same column twice"):
        summarize(TABLE, text=["why", "WH"])


def test_each_question_is_summarized_as_if_alone(run_cli, tmp_path):
    TABLE.to_csv(tmp_path / "in.csv", index=False)
    asked = ["summarize", tmp_path / "in.csv", "--side", "area", "--out"]
    assert run_cli(*asked, tmp_path / "both", "--text", "why", "--text", "change")[0] == 0
    assert run_cli(*asked, tmp_path / "one", "--text", "change")[0] == 0
    first = json.loads((tmp_path / "both/1/summary.json").read_bytes())
    assert first["columns"]["text"] == "why"
    for name in ("summary.json", "rows.csv", "points.csv"):
        assert (tmp_path / "both/2" / name).read_bytes() == (tmp_path / "one" / name).read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        "summarize x.csv --side a --side b --out o",
        "fit x.csv --text=a --text b --out o",
        "evaluate compare x.csv --first a --first b",
    ],
)
def test_any_other_repeated_option_is_refused(run_cli, words):
    status, _, error = run_cli(*words.split())
    assert status == 2
    assert "is given more than once" in error


@pytest.mark.parametrize("verb", ["summarize", "fit", "predict", "suggest"])
def test_each_option_is_a_named_keyword(verb):
    options = {param.name for param in typer.main.get_command(app).commands[verb].params}
    assert options - {"file", "out", "plot"} <= set(
        inspect.signature(getattr(dissoi, verb)).parameters
    )
