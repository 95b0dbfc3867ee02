import json
import os
import subprocess
import sys

import pandas as pd
import pytest


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def quotes_in(value):
    if isinstance(value, dict) and {"row", "text"} <= value.keys():
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from quotes_in(item)


@pytest.fixture
def camps_file(two_camps, tmp_path):
    two_camps.to_csv(tmp_path / "camps.csv", index=False)
    return tmp_path / "camps.csv"


@pytest.mark.parametrize("flags", [[], ["--paper"], ["--method", "kl"]])
def test_every_quote_is_traced_to_its_row(run_cli, example, tmp_path, flags):
    code, printed, _ = run_cli(
        "summarize",
        example,
        *"--text answer --side stance --id id --quotes 3".split(),
        *flags,
        "--out",
        tmp_path,
    )
    table, rows = read(example), read(tmp_path / "rows.csv")
    summary = json.loads((tmp_path / "summary.json").read_bytes())
    assert (code, summary["format"], summary["discovery"]) == (0, 2, None)
    assert [(side["name"], side["rows"], len(side["quotes"])) for side in summary["sides"]] == (
        [("Support", 42, 3), ("Oppose", 36, 3)]
    )
    assert summary["sides"][0]["quotes"][0]["text"] in printed
    pairs = summary["pairs"] + summary["same_subject"]
    assert pairs
    assert all(len({quote["side"] for quote in pair["quotes"]}) == 2 for pair in pairs)
    for quote in quotes_in(summary):
        source = table.iloc[quote["row"] - 1]
        assert quote["text"] in source["answer"]
        assert (quote["id"], quote["side"]) == (source["id"], source["stance"])
    assert list(rows)[:5] == ["row", "id", "side", "probability", "status"]
    assert rows[["id", "side"]].to_numpy().tolist() == table[["id", "stance"]].to_numpy().tolist()
    assert (tmp_path / "report.html").stat().st_size


@pytest.mark.parametrize("verb", ["summarize", "fit"])
def test_workers_change_no_file(run_cli, camps_file, tmp_path, verb):
    for workers in "12":
        flags = ["--text", "text", "--restarts", 40, "--workers", workers]
        assert run_cli(verb, camps_file, *flags, "--out", tmp_path / workers)[0] == 0
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_fit_inspect_predict(run_cli, camps_file, two_camps, tmp_path):
    model = tmp_path / "model"
    assert run_cli("fit", camps_file, "--text", "text", "--restarts", 5, "--out", model)[0] == 0
    assert sorted(contents(model)) == [
        "dissoi-files.json",
        "grid.csv",
        "model.npz",
        "restarts.csv",
        "rows.csv",
        "topics.csv",
    ]
    assert read(model / "restarts.csv")["restart"].tolist() == list("12345")
    found = read(model / "rows.csv")["side"]
    name_of = found.groupby(two_camps["side"]).agg(lambda names: names.mode()[0])
    assert (found == two_camps["side"].map(name_of)).mean() > 0.97

    printed = run_cli("inspect", model)[1].splitlines()
    assert "welcome" in next(line for line in printed if line.startswith(f"  {name_of['Yes']}:"))

    wave = tmp_path / "wave.csv"
    wave.write_text("n,text\n1,a grim unfair burden\n2,zebra quartz\n3,\n4,fair bright progress\n")
    assert (
        run_cli("predict", model / "model.npz", wave, "--text", "text", "--out", tmp_path)[0] == 0
    )
    assert read(tmp_path / "rows.csv")[["side", "status"]].to_numpy().tolist() == [
        [name_of["No"], "estimated"],
        ["", "no evidence"],
        ["", "empty"],
        [name_of["Yes"], "estimated"],
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("summarize missing.csv --text a", "missing.csv"),
        ("summarize EXAMPLE --text nope", "district"),
        ("summarize EXAMPLE --text answer --side nope", "stance"),
        ("summarize EXAMPLE --text answer --language klingon", "Unknown language"),
        ("summarize EXAMPLE --text answer --side stance --quotes 0", "--quotes"),
        ("summarize EXAMPLE --text answer --side stance --workers 0", "--workers"),
        ("summarize EXAMPLE --text answer --side stance --seed -1", "--seed"),
        ("summarize EXAMPLE --text answer --side stance --viewpoints 3", "--viewpoints"),
        ("summarize EXAMPLE --text answer --seed-words air", "SIDE=word"),
        ("fit EXAMPLE --text answer --topics 9000", "limit"),
        ("fit EXAMPLE --text answer --topics many", "whole numbers"),
        ("fit EXAMPLE --text answer --viewpoints 0", "--viewpoints"),
        ("fit EXAMPLE --text answer --features words,nope", "ngrams"),
        ("predict EXAMPLE EXAMPLE --text answer", "not a Dissoi model"),
        ("predict missing.npz EXAMPLE --text answer", "missing.npz"),
    ],
)
def test_mistakes_exit_with_2_and_write_nothing(run_cli, example, tmp_path, arguments, message):
    words = [example if word == "EXAMPLE" else word for word in arguments.split()]
    code, _, error = run_cli(*words, "--out", tmp_path / "out")
    assert code == 2
    assert message in error
    assert not (tmp_path / "out").exists()


def test_the_input_is_never_overwritten(run_cli, example, tmp_path):
    source = tmp_path / "rows.csv"
    source.write_bytes(example.read_bytes())
    assert run_cli("summarize", source, "--text", "answer", "--out", tmp_path)[0] == 2
    assert contents(tmp_path) == {"rows.csv": example.read_bytes()}


def test_control_characters_stay_text_in_the_terminal(run_cli, two_camps, tmp_path):
    hostile = two_camps.assign(
        side="\x1b[2J" + two_camps["side"], text="\x1b[31m" + two_camps["text"]
    )
    hostile.to_csv(tmp_path / "in.csv")
    flags = ["--text", "text", "--side", "side", "--out", tmp_path]
    printed = run_cli("summarize", tmp_path / "in.csv", *flags)[1]
    assert "\x1b" not in printed
    assert r"\x1b[2JYes" in printed


def test_help_loads_no_heavy_library():
    script = [sys.executable, "-X", "importtime", "-m", "dissoi", "summarize", "--help"]
    done = subprocess.run(script, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "numba", "scipy", "pyarrow"}


def test_a_run_needs_no_writable_cache(example, tmp_path):
    # Root may write anywhere, so leave Numba only a cache folder that cannot be made.
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(example / "cache"),
        "HOME": str(example),
    }
    script = [sys.executable, "-m", "dissoi", "fit", example, "--text", "answer", "--out", tmp_path]
    done = subprocess.run(script, capture_output=True, text=True, env=os.environ | nowhere)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Compiling") == 1
