import pandas as pd
import pytest

from dissoi import InputError
from dissoi.coding.frame_file import frame_table, read_frame
from dissoi.results.coding import Frame
from dissoi.tables.output import write_csv

FRAME = Frame(
    ["=Air", "Cost; all in", "Très cher"],
    [["- Cleaner air,\nat last", 'No more "smog"'], [], ["007", "Trop cher."]],
)
SAVERS = {
    "frame.csv": write_csv,
    "semicolons.csv": lambda t, path: t.to_csv(path, sep=";", index=False),
    "tabs.txt": lambda t, path: t.to_csv(path, sep="\t", index=False, encoding="utf-16"),
    "sorted.csv": lambda t, path: t[::-1].to_csv(path, index=False, lineterminator="\n"),
    "swapped.csv": lambda t, path: (
        t[["example", "label"]].assign(note="mine").rename(columns=str.title).to_csv(path)
    ),
    "frame.xlsx": lambda t, path: t.to_excel(
        path,
        index=False,
        startrow=2,
        engine="xlsxwriter",
        engine_kwargs={"options": {"strings_to_formulas": False}},
    ),
}


@pytest.mark.parametrize("name", SAVERS)
def test_a_frame_survives_a_spreadsheet(name, tmp_path):
    SAVERS[name](frame_table(FRAME), tmp_path / name)
    assert read_frame(tmp_path / name) == FRAME


def test_lines_with_one_label_are_one_point_and_an_example_may_stand_alone(tmp_path):
    lines = "label,example\nCost,Too dear\n,\n cost ,Taxes\nCost,\n,Cleaner air\nNoise,\n"
    (tmp_path / "frame.csv").write_text(lines)
    examples = [["Cleaner air"], ["Taxes", "Too dear"], []]
    assert read_frame(tmp_path) == Frame(["Cleaner air", "Cost", "Noise"], examples)


def test_a_frame_may_be_typed_from_scratch(tmp_path):
    (tmp_path / "mine.csv").write_text("Label\nToo dear, too late\nAir\n")
    bare = Frame(["Air", "Too dear, too late"], [[], []])
    assert read_frame(tmp_path / "mine.csv") == read_frame(bare.labels) == bare
    assert read_frame({"Air": "Smog", "Cost": None}) == Frame(["Air", "Cost"], [["Smog"], []])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame({"code": ["Air"]}), "header 'label'"),
        (pd.DataFrame({"label": [" "]}), "from 1 to 200 points"),
        ([], "from 1 to 200 points"),
        ([f"Point {n}" for n in range(201)], "has 201"),
        ("nowhere.csv", "does not exist"),
    ],
)
def test_what_is_no_frame_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        read_frame(source)
