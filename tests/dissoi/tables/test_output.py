import csv
import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dissoi.errors import InputError
from dissoi.tables.output import check_outputs, terminal_text, write_csv, write_outputs
from dissoi.tables.table import read_table


def new(path):
    path.write_text("new")


def written(frame, path):
    write_csv(frame, path)
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def test_files_appear_with_normal_permissions(tmp_path):
    new(tmp_path / "plain")
    write_outputs(tmp_path / "a" / "b", {"x.csv": new}, inputs=[None])
    assert os.listdir(tmp_path / "a" / "b") == ["x.csv"]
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
