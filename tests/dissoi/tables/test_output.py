import csv
import json
import os

import numpy as np
import pandas as pd
import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from dissoi.errors import InputError
from dissoi.tables.ledger import LEDGER
from dissoi.tables.output import check_outputs, terminal_text, write_csv, write_outputs
from dissoi.tables.table import read_table


def new(path):
    path.write_text("new")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LEDGER)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def run(folder, text, *names, inputs=()):
    write_outputs(folder, dict.fromkeys(names, lambda to: to.write_text(text)), inputs=inputs)


def written(frame, path):
    write_csv(frame, path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_files_appear_with_normal_permissions(tmp_path):
    new(tmp_path / "plain")
    write_outputs(tmp_path / "a" / "b", {"x.csv": new}, inputs=[None])
    assert contents(tmp_path / "a" / "b") == {"x.csv": "new"}
    assert (tmp_path / "a/b/x.csv").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_an_interruption_leaves_the_old_results(tmp_path):
    def interrupt(path):
        raise KeyboardInterrupt

    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_outputs(tmp_path, {"a": new, "b": interrupt}, inputs=[])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize("detour", ["", "missing/.."])
def test_the_input_is_never_overwritten(link, detour, tmp_path):
    source = target = tmp_path / "rows.csv"
    target.write_text("input")
    if link:
        link(target, source := tmp_path / "survey.csv")
    with pytest.raises(InputError, match="overwrite the input"):
        check_outputs(tmp_path / detour, ["rows.csv"], inputs=[source])
    with pytest.raises(InputError, match="overwrite the input"):
        write_outputs(tmp_path / detour, {"rows.csv": new}, inputs=[source])
    assert target.read_text() == "input"


def test_a_folder_that_was_read_takes_results_but_keeps_its_texts(tmp_path):
    new(tmp_path / "a.txt")
    for _ in range(2):
        write_outputs(tmp_path, {"rows.csv": new}, inputs=[tmp_path])
    with pytest.raises(InputError, match="overwrite the input"):
        check_outputs(tmp_path, ["a.txt"], inputs=[tmp_path])


def test_unwritable_places_are_refused_and_checking_leaves_nothing(tmp_path):
    check_outputs(tmp_path / "out", ["a"], inputs=[])
    assert os.listdir(tmp_path) == []
    new(tmp_path / "file")
    with pytest.raises(InputError, match="Cannot write"):
        check_outputs(tmp_path / "file" / "out", ["a"], inputs=[])
    with pytest.raises(InputError, match="Cannot write"):
        write_outputs(tmp_path / "file", {"a": new}, inputs=[])


def test_formulas_stay_text_and_numbers_stay_as_typed(tmp_path):
    formulas, plain = ["=1", "+a", "-1+1", "@a", "\ta", "\ra", "-1\n"], ["-1", "007", "+2.5", "a=b"]
    rows = written(pd.DataFrame({"=h": formulas + plain}), tmp_path / "a.csv")
    assert [cell for (cell,) in rows] == ["'=h", *(f"'{cell}" for cell in formulas), *plain]


def test_missing_values_are_empty(tmp_path):
    columns = [[-0.25, np.nan], pd.array([1, None]), pd.Categorical(["é", None]), [True, None]]
    frame = pd.DataFrame(dict(enumerate([*columns, [None, None]])))
    assert written(frame, tmp_path / "a.csv")[1:] == [["-0.25", "1", "é", "True", ""], [""] * 5]
    assert written(frame[:0], tmp_path / "a.csv") == [list("01234")]


@given(st.lists(st.text("=+-@'\t\r\n\",; 01aé", max_size=4), min_size=1))
def test_what_is_written_reads_back(tmp_path_factory, ids):
    path = tmp_path_factory.getbasetemp() / "rows.csv"
    write_csv(pd.DataFrame({"row": range(len(ids)), "id": ids}), path)
    assert read_table(path, {"id": "id"})["id"].tolist() == ids


def test_control_characters_are_spelled_out():
    assert terminal_text("a\x1b[2J\r\x9b\u202eé\r\n") == "a\\x1b[2J\\r\\x9b\\u202eé\n"


def test_excel_is_told_the_encoding(tmp_path):
    write_csv(pd.DataFrame({"side": ["Très"]}), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == "\ufeffside\nTrès\n".encode()


def test_repeating_a_verb_clears_its_old_files_and_nobody_elses(tmp_path):
    run(tmp_path, "old", "model.npz", "grid-5/model.npz", "grid-8/model.npz")
    run(tmp_path, "other", "to_label.csv")
    (tmp_path / "grid-8" / "notes.txt").write_text("mine")
    run(tmp_path, "new", "model.npz")
    assert contents(tmp_path) == {
        "model.npz": "new",
        "to_label.csv": "other",
        "grid-8/notes.txt": "mine",
    }
    assert not (tmp_path / "grid-5").exists()


def test_another_verbs_results_are_set_aside_whole_but_its_model_stays(tmp_path):
    run(tmp_path, "one", "report.html", "rows.csv", "model.npz")
    run(tmp_path, "two", "rows.csv")
    assert contents(tmp_path) == {
        "rows.csv": "two",
        "model.npz": "one",
        "earlier-1/report.html": "one",
        "earlier-1/rows.csv": "one",
    }


def test_notes_typed_into_a_result_are_set_aside(tmp_path):
    run(tmp_path, "old", "report.html", "summary.xlsx")
    (tmp_path / "summary.xlsx").write_text("notes")
    run(tmp_path, "new", "report.html", "summary.xlsx")
    assert contents(tmp_path)["earlier-1/summary.xlsx"] == "notes"
    assert len(contents(tmp_path)) == 3


@pytest.mark.parametrize("name", ["to_label.csv", "frame.csv", "2/frame.csv", "audit.xlsx"])
def test_a_file_to_fill_in_is_replaced_only_while_untouched(name, tmp_path):
    run(tmp_path, "one", "rows.csv", name)
    run(tmp_path, "two", "rows.csv", name)
    (tmp_path / name).write_text("typed")
    with pytest.raises(InputError, match="may hold what you typed"):
        run(tmp_path, "three", "rows.csv", name)
    assert contents(tmp_path) == {"rows.csv": "two", name: "typed"}
    run(tmp_path, "four", "rows.csv")
    assert contents(tmp_path) == {"rows.csv": "four", name: "typed"}


def test_a_frame_that_was_read_stays_as_typed(tmp_path):
    run(tmp_path, "one", "report.html", "frame.csv")
    (tmp_path / "frame.csv").write_text("typed")
    run(tmp_path, "two", "report.html", "frame.csv", inputs=[tmp_path / "frame.csv"])
    assert contents(tmp_path) == {"report.html": "two", "frame.csv": "typed"}


@pytest.mark.parametrize("held", ["a", "b", "c"])
def test_a_file_held_open_is_named_and_nothing_changes(held, tmp_path, monkeypatch):
    run(tmp_path, "old", "a", "b", "c")
    ledger, replace = (tmp_path / LEDGER).read_bytes(), os.replace

    def as_on_windows(source, target):
        if tmp_path / held in (source, target):
            raise PermissionError
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    with pytest.raises(InputError, match=rf"Cannot replace .*{held}\. If it is open"):
        run(tmp_path, "new", "a", "b", "d")
    assert contents(tmp_path) == dict.fromkeys("abc", "old")
    assert (tmp_path / LEDGER).read_bytes() == ledger


def test_a_killed_runs_folder_is_cleared_and_a_live_ones_is_not(tmp_path):
    for name in (".dissoi-killed", ".dissoi-live"):
        (tmp_path / name).mkdir()
        new(tmp_path / name / "report.html")
    with FileLock(tmp_path / ".dissoi-live" / "lock"):
        run(tmp_path, "new", "a")
    assert [path.name for path in tmp_path.glob(".*")] == [".dissoi-live"]


def test_a_ledger_reaches_no_file_outside_its_folder(tmp_path):
    run(tmp_path / "out", "old", "a")
    (tmp_path / "mine").write_text("old")
    ledger = json.loads((tmp_path / "out" / LEDGER).read_text())
    ledger["runs"][0]["../mine"] = ledger["runs"][0]["a"]
    (tmp_path / "out" / LEDGER).write_text(json.dumps(ledger))
    run(tmp_path / "out", "new", "a")
    assert contents(tmp_path) == {"mine": "old", "out/a": "new"}
