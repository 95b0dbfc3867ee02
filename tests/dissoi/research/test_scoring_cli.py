import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from dissoi.cli.evaluate import app
from dissoi.errors import InputError

YES = {"row": 1, "id": "a", "side": "Yes", "text": "Clean air"}
NO = {"row": 3, "id": "c", "side": "No", "text": "Shops close"}
SUMMARY = {
    "format": 1,
    "sides": [{"name": "Yes", "quotes": [YES]}, {"name": "No", "quotes": [NO]}],
    "pairs": [{"quotes": [YES, NO]}],
}
ROWS = "row,id,side,probability,status\n"
EXTRACTS = (
    "row,id,side,text,scope\n4,z,No,trains,{0}\n1,'=x,Yes,cars stink,{0}\n1,'=x,Yes,badly,{0}\n"
)
FILES = {
    "summary.json": json.dumps(SUMMARY),
    "rows.csv": ROWS + "1,a,Yes,0.9,estimated\n2,b,Yes,0.6,estimated\n3,c,No,0.9,estimated\n"
    "4,d,No,0.9,estimated\n5,e,,,no evidence\n",
    "inferred.csv": ROWS + "1,a,For,1,given\n2,b,for,1,empty\n3,c,for,0.9,estimated\n",
    "given.csv": ROWS + "1,a,for,1,given\n2,b,,,no side\n",
    "numbered.csv": ROWS + "1,1,A,0.9,estimated\n2,2,B,0.9,estimated\n",
    "truth.csv": "id,stance\nd,Against\nc,against \nb,against\na,for\ne,for\n",
    "texts.csv": "id,system,gold,other\n=x,cars stink,cars stink badly here,\nw,,,\n"
    "y,,trams,\nz,buses help,trains,buses help\n",
    "extracts.csv": EXTRACTS.format("row"),
    "by_side.csv": EXTRACTS.format("side"),
    "pooled.csv": EXTRACTS.format("all"),
    "no_ids.json": json.dumps(SUMMARY | {"columns": {}}),
    "resorted.csv": "id,stance\n2,B\n1,A\n",
    "points.csv": "point;stance;share;pair\nClean air;yes;30%;1\nQuiet;YES;0,1;2\n"
    "Shops suffer;no;50 %;1, 3\n",
    "codes.csv": "id,code,match\na,air,1\nb,Air,1\nb,noise,1\na,noise,0\nc,shops,1\nq,far,1\n",
    "peers.csv": "name,scu\nx,A\nx,c\nempty,\n",
    "models.csv": "name,scu,w\nm1,a,1\nm1,b,1\nm2,a,1\nm2,b,1\nm2,c,1\nm3,a,1\n",
    "numbers.csv": "a;b;odd;system\n-0,5;1;1,000;s\n0,5;3;2;s\n1,5;3;x;t\n2,5;5;4;t\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_text(content)


def evaluate(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).output


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        ("rouge texts.csv --summary system --reference gold", {"rouge1_recall": 0.5 / 3}),
        (
            "rouge texts.csv --summary system --reference gold --reference other",
            {"rouge1_recall": 1.5 / 3},
        ),
        ("rouge extracts.csv --against texts.csv --reference gold", {"rouge1_recall": 1.75 / 3}),
        (
            "rouge summary.json --against points.csv --reference point --side stance",
            {"rouge1_recall": (2 / 3 + 1 / 2) / 2},
        ),
        (
            "reference-free texts.csv --summary gold --source gold",
            {"js": 0, "cosine": 1, "kl_input_summary": 0},
        ),
        (
            "viewpoints summary.json --against points.csv --text point --side stance "
            "--weight share --pair pair",
            {"s_rep_1": (6 / 7 + 1 / 2) / 2, "s_opp_1": 0, "s_p_1": 3 / 4},
        ),
        ("viewpoints by_side.csv --against points.csv --text point --side stance", {"s_rep_1": 0}),
        (
            "coverage summary.json --against codes.csv --id id --point code --match match",
            {"coverage": (2 / 3 + 1) / 2},
        ),
        (
            "sides rows.csv --against truth.csv --label stance",
            {"accuracy": 3 / 5, "confident_accuracy": 1, "coverage": 3 / 5},
        ),
        (
            "sides numbered.csv --against resorted.csv --label stance --id id --by-name",
            {"accuracy": 1},
        ),
        ("rouge pooled.csv --against texts.csv --reference gold", {"rouge1_recall": 4 / 6}),
        ("sides inferred.csv --against truth.csv --label stance", {"accuracy": 0}),
        ("sides numbers.csv --side system --label b", {"accuracy": 1 / 2}),
        ("pyramid peers.csv --against models.csv --summary name --unit scu", {"pyramid": 0.8 / 2}),
        ("sentences peers.csv --against models.csv --sentence scu", {"recall": 2 / 3}),
        ("compare numbers.csv --first a --second b", {"difference": -2}),
        ("compare numbers.csv --first a", {"mean": 1}),
        ("correlation numbers.csv --metric a --human b --system system", {"system_level": 1}),
        ("restarts numbers.csv --accuracy b --likelihood a", {"max_ll": 5, "median": 3}),
    ],
)
def test_scores(command, wanted):
    scores = json.loads(evaluate(f"{command} --json"))
    assert {name: scores["scores"][name] for name in wanted} == pytest.approx(wanted)
    assert scores["signature"] in evaluate(command)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("rouge texts.csv --reference gold", "--summary"),
        ("rouge texts.csv --summary system --reference other", "Row 1: --reference is blank"),
        ("rouge summary.json --against texts.csv --reference gold", "--side"),
        ("rouge extracts.csv --against truth.csv --reference stance", "has nothing for it"),
        ("viewpoints summary.json --against truth.csv --text id --side stance", "side 'Yes'"),
        ("viewpoints gone.json --against truth.csv --text id --side stance", "Cannot read"),
        ("coverage summary.json --against texts.csv --id id --point gold", "No quote's id"),
        ("sides numbered.csv --against resorted.csv --label stance", "in another order"),
        ("coverage no_ids.json --against codes.csv --id id --point code", "without --id"),
        ("rouge by_side.csv --against texts.csv --reference gold", "side by side"),
        ("viewpoints pooled.csv --against points.csv --text point --side stance", "no sides"),
        ("sides given.csv --against truth.csv --label stance", "was given"),
        ("sides numbered.csv --against truth.csv --label stance", "has 2 rows"),
        ("sides rows.csv --against codes.csv --label code", "same id"),
        ("pyramid peers.csv --against models.csv --summary name --unit scu --weight w", "one wei"),
        ("compare numbers.csv --first odd", "decimals or thousands"),
        ("compare numbers.csv --first system", "Row 1: --first is 's'"),
    ],
)
def test_mistakes_are_named(command, message):
    with pytest.raises(InputError, match=message):
        evaluate(command)


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1}', '{"format": 3}'])
def test_other_json_is_refused(content):
    Path("summary.json").write_text(content)
    with pytest.raises(InputError, match=r"not a summary|format 3"):
        evaluate("viewpoints summary.json --against points.csv --text point --side stance")


def test_saved_rows_keep_ids_as_text_and_never_replace_the_input():
    evaluate("rouge texts.csv --summary system --reference gold --id id --out out")
    saved = pd.read_csv("out/scores.csv")
    assert saved["id"].tolist() == ["'=x", "y", "z"]
    assert saved["rouge1_recall"].tolist() == [0.5, 0, 0]
    with pytest.raises(InputError, match="overwrite the input"):
        evaluate("compare out/scores.csv --first rouge1_f --out out")


def test_the_pyramid_names_the_units_missed():
    assert "a; b; c" in evaluate("pyramid peers.csv --against models.csv --summary name --unit scu")


def test_help_loads_no_heavy_library():
    code = "import sys, dissoi.cli.evaluate; print({'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_totals_row_is_not_a_score(run_cli, tmp_path):
    (tmp_path / "scores.csv").write_text("item,score\na,.1\nb,.2\nc,.3\nd,.3\nTotal,.9\n")
    code, _, error = run_cli("evaluate", "compare", tmp_path / "scores.csv", "--first", "score")
    assert code == 2
    assert "Row 5" in error
    assert "totals row" in error


def test_coverage_takes_what_extract_writes(run_cli):
    Path("said.csv").write_text("id,side,text\na,Yes,Clean air.\nb,Yes,Air.\nc,No,Shops close.\n")
    options = "--text text --side side --id id --out picked"
    assert run_cli("extract", "said.csv", *options.split())[0] == 0
    command = "coverage picked/extracts.csv --against codes.csv --id id --point code --json"
    assert json.loads(evaluate(command))["scores"]["coverage"] == 1
