"""Every ordinary way of saving one survey reads like the clean file."""

import csv
import gzip
import io
import json
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dissoi.answers.reading import read_responses
from dissoi.errors import InputError
from dissoi.tables import formats, table
from dissoi.tables.table import read_table

HEADER = ["id", "stance", "Why do you say so?"]
ROWS = [
    ["007", "Yes", "Cleaner air, and it’s quieter; the café would thrive"],
    ["008", "None", 'They call it "progress"\nbut shops will close'],
    ["009", "NA", ""],
    ["010", "", "Fares cost £5 | too much"],
    ["011", "Yes", "42"],
]
COLUMNS = {"id": "ID", "side": " stance ", "text": "why do"}
TITLES = [["Why do people drive? A survey, 2024"], ["Stance", "draft"], []]
IMPORT_IDS = [json.dumps({"ImportId": name}) for name in HEADER]


def as_csv(rows=(HEADER, *ROWS), **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def as_zip(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


FRAME = pd.DataFrame(ROWS, columns=HEADER)
SAVED = {
    "clean": as_csv(),
    **{f"separator {mark!r}": as_csv(delimiter=mark) for mark in ";\t|"},
    **{f"line end {end!r}": as_csv(lineterminator="\r\n").replace("\r\n", end) for end in "\r\n"},
    **{
        encoding: as_csv().encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252")
    },
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "spaced": as_csv(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "no last line end": as_csv().rstrip(),
    "declared separator": "sep=;\r\n" + as_csv(delimiter=";"),
    "titles": as_csv([*TITLES, HEADER, *ROWS], delimiter=";"),
    "padded titles": as_csv([*([*row, "", "", ""][:3] for row in TITLES), HEADER, *ROWS]),
    "blank rows": as_csv([[], HEADER, [], ROWS[0], ["", " ", ""], ["  "], *ROWS[1:], [], []]),
    "blank cells": as_csv([HEADER, ["", "", ""], *ROWS, ["", "", ""]]),
    "two exports joined": as_csv([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "trailing separators": as_csv([HEADER, *([*row, ""] for row in ROWS)]),
    "short row": as_csv([HEADER, *ROWS[:2], ROWS[2][:2], *ROWS[3:]]),
    "index column": FRAME.to_csv(),
    "qualtrics": as_csv([HEADER, ["Number", "Your stance", "Reason"], IMPORT_IDS, *ROWS]),
    "surveymonkey": as_csv([HEADER, ["", "Response", "Open-Ended Response"], *ROWS]),
    "surveymonkey without its usual subheading": as_csv(
        [["Respondent ID", *HEADER], ["", "", "Response", "Tell us"], *([9, *row] for row in ROWS)]
    ),
    "translated qualtrics xlsx": as_xlsx(
        Data=[["ResponseId", *HEADER], ["Antwort-ID", *"abc"], *(["R_x", *row] for row in ROWS)]
    ),
    "zip": as_zip({"May/a.csv": as_csv(), "__MACOSX/._a.csv": "x", "Read me.txt": "Hello"}),
    "zipped xlsx": as_zip({"a.xlsx": as_xlsx(Data=[HEADER, *ROWS])}),
    "gzip": gzip.compress(as_csv().encode()),
    "json lines": FRAME.to_json(orient="records", lines=True),
    "json array": FRAME.to_json(orient="records", indent=1),
    "parquet": FRAME.replace("", None).astype({"stance": "category"}).to_parquet(),
    "xlsx": as_xlsx(Notes=[["Read me"]], Data=[*TITLES, HEADER, ROWS[0], [], *ROWS[1:]]),
    "qualtrics xlsx": as_xlsx(
        Data=[["StartDate", *HEADER], ["Start Date", "a", "b", "c"], *([1, *row] for row in ROWS)]
    ),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="survey.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_reads_the_same(way, saved, monkeypatch):
    path = saved(SAVED[way])
    assert read_table(path, COLUMNS).to_numpy().tolist() == ROWS
    assert read_table(path, {"text": "why do"})["text"].tolist() == [row[2] for row in ROWS]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert read_table("-", COLUMNS).to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("encoding", "answer"),
    [
        ("cp1252", "El niño pagó más, ¿por qué?"),
        ("cp1252", "Die Gebühren sind größer"),
        ("cp1252", "We can’t pay £5 for the bus"),
        ("cp1250", "Opłaty są zbyt wysokie"),
        ("cp1251", "Цены слишком высокие"),
        ("cp1253", "Οι τιμές είναι πολύ υψηλές"),
        ("gbk", "票价太高了，我们负担不起"),
        ("cp932", "運賃が高すぎると思います"),
    ],
)
def test_legacy_encodings(encoding, answer, saved):
    lines = (f"R_{n};Complete;2024-05-{n:02};{answer}\n" for n in range(1, 21))
    path = saved(("id;status;date;answer\n" + "".join(lines)).encode(encoding))
    assert read_responses(path, text="answer").texts[-1] == answer


@pytest.mark.parametrize("answer", ["Très cher, à côté", "It’s £5", "Цены высокие", "票价太高了"])
@pytest.mark.parametrize("before", [2, 6])
def test_one_cut_character_garbles_no_other(answer, before, saved):
    lines = [f"{n},{answer.replace(',', '')}\n".encode() for n in range(6)]
    lines.insert(before, b"9,Bad idea " + "😀".encode()[:2] + b"\n")
    with pytest.raises(InputError, match=f"Line {before + 2} has a broken character"):
        read_responses(saved(b"id,answer\n" + b"".join(lines)), text="answer")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_its_mark(encoding, saved):
    assert read_responses(saved("\ufeffanswer\nCafé".encode(encoding))).texts == ["Café"]
    with pytest.raises(InputError, match="byte-order mark"):
        read_responses(saved("answer\nCafé".encode(encoding)))


def test_a_broken_character_far_into_a_file_is_refused_by_line(saved):
    plain = "answer\n" + "The café is too slow\n" * 20_000
    assert read_responses(saved(plain + "Très cher")).texts[-1] == "Très cher"
    with pytest.raises(InputError, match="Line 20002 has a broken character"):
        read_responses(saved(plain.encode() + "😀".encode()[:2] + b"\nFine"))


@given(
    st.lists(st.lists(st.text('a,;" \n\r\té', max_size=6), min_size=2, max_size=2), min_size=1),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_reads_what_the_csv_module_writes(tmp_path_factory, cells, separator, last_line_end):
    rows = [[str(number), *row] for number, row in enumerate(cells)]
    path = tmp_path_factory.getbasetemp() / "written.csv"
    text = as_csv([["n", "x", "y"], *rows], delimiter=separator)
    path.write_bytes((text if last_line_end else text[:-2]).encode())
    assert read_table(path, {name: name for name in "nxy"}).to_numpy().tolist() == rows


@pytest.mark.parametrize(
    "answer", ['"Never closed', '"Free" is a lie', 'A 5" kerb', 'Ends "so"', '"He said "no" too"']
)
def test_stray_quotes_swallow_no_rows(answer, saved):
    path = saved(f'id,answer\n1,{answer}\n2,Plain\n3,"Quoted, rightly"\n')
    assert read_responses(path, text="answer").texts == [answer, "Plain", "Quoted, rightly"]


@pytest.mark.parametrize(
    "line", ["2,Slow, dear,No", "2,Slow, dear,", "goes on here,No", '2,"Cut off']
)
def test_a_row_that_may_be_shifted_is_refused_by_line(line, saved):
    path = saved("id,answer,side\n" + '1,"Two\nlines",Yes\n' * 9 + line + "\n")
    with pytest.raises(InputError, match="Line 20 has"):
        read_table(path, {"text": "answer"})


@pytest.mark.parametrize("header", ["answer", "Why, or why not?"])
@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize(
    "answers",
    [["Slow, dear, and dirty", "Fine", "Good; cheap"], ["Slow, dear", "Fine, thanks", "No, never"]],
)
def test_one_column_keeps_its_commas(header, named, answers, saved):
    path = saved("\n".join([header, *answers]))
    assert read_responses(path, text=header if named else None).texts == answers


@pytest.mark.parametrize(
    "text",
    [
        'side,answer\nYes,Fine\nNo,"Too dear\nYes,Clean, quiet\nNo,A kerb of 12"\nNo,Slow\n',
        'answer;id\nFine;r1\n"Too dear;r2\nA kerb of 12";r3\n',
        'a,answer,b,c\nx,Fine,,\ny,"Too dear,,\nx,A kerb of 12",,\n',
    ],
)
def test_two_stray_quotes_that_enclose_rows_are_refused_by_line(text, saved):
    with pytest.raises(InputError, match="Line 3 opens a quotation mark"):
        read_table(saved(text), {"text": "answer"})


@pytest.mark.parametrize(
    "answer",
    [
        "Dear Sir,\nNo, never",
        "It costs\n1,000 pounds",
        "Slow,dear\nugly,loud",
        "Here:\nhttps://example.org/@50.7,7.1,3a,75y",
    ],
)
def test_an_answer_with_commas_and_line_ends_is_one_row(answer, saved):
    for more in ([], ["x", "y"]):
        path = saved(as_csv([["id", *more, "answer"], [1, *more, answer], [2, *more, "Fine"]]))
        assert read_table(path, {"text": "answer"})["text"].tolist() == [answer, "Fine"]


def test_a_first_row_with_a_blank_id_is_data(saved):
    path = saved("Respondent ID,answer\n,Slow\n17,Dear\n")
    assert read_responses(path, text="answer").texts == ["Slow", "Dear"]


def test_one_column_keeps_a_quoted_empty_cell_but_no_blank_line(saved):
    assert read_responses(saved('answer\nGood\n""\n\nBad\n')).texts == ["Good", "", "Bad"]


def test_a_first_answer_is_not_taken_for_a_header(saved):
    lines = ["The buses are far too slow here.", "Fine, thanks"]
    assert read_responses(saved("\n".join(lines), "answers.txt")).texts == lines
    with pytest.raises(InputError, match="header or an answer"):
        read_responses(saved("\n".join(lines)))


def test_an_answer_that_begins_like_a_missing_column_is_not_the_header(saved):
    with pytest.raises(InputError, match=r"columns are:\n  id\n  answer$"):
        read_responses(saved("id,answer\n1,Why not\n2,Fine\n3,Good\n"), text="why")


def test_columns_are_addressed_by_prefix_repeat_and_position(saved):
    path = saved(",Q1,Q10,Mood,Mood,Reason_given\na,b,c,d,e,f\n")
    names = {"1": "#1", "2": "q1", "3": "mood#2", "4": "reason g", "5": None}
    assert read_table(path, names).to_dict("records") == [{"1": "a", "2": "b", "3": "e", "4": "f"}]
    with pytest.raises(InputError, match=r"Mood#1\n  Mood#2"):
        read_responses(path, text="Mood")
    with pytest.raises(InputError, match=r"(?s)--text.*#1 \(no name\).*Reason_given"):
        read_responses(path)


def test_qualtrics_columns_answer_to_their_question(saved):
    assert read_table(saved(SAVED["qualtrics"]), {"a": "reason", "b": "id"}).shape == (5, 2)


def test_excel_numbers_and_sheets(saved):
    path = saved(as_xlsx(May=[["n", "a"], [1, "x"], [2.5, "y"]], June=[["n", "a"], [3, "z"]]))
    assert read_responses(path, text="a", id="n", sheet="may").respondents.ids == ["1", "2.5"]
    for sheet in (None, "July"):
        with pytest.raises(InputError, match="May, June"):
            read_responses(path, text="a", sheet=sheet)


def test_spss_value_and_variable_labels(tmp_path):
    pyreadstat = pytest.importorskip("pyreadstat")
    pyreadstat.write_sav(
        pd.DataFrame({"q1": [1, 2, 8, 9, np.nan, 3], "q2": list("abcdef")}),
        tmp_path / "survey.sav",
        column_labels=["Do you agree?", "Why?"],
        variable_value_labels={"q1": {1: "Yes", 2: "No", 8: "Don't know"}},
        missing_ranges={"q1": [8, 9]},
    )
    sides = read_table(tmp_path / "survey.sav", {"side": "do you"})["side"]
    assert sides.tolist() == ["Yes", "No", "Don't know", "", "", "3"]


def test_json_keeps_long_ids_and_nested_fields(saved):
    path = saved('{"id": 12345678901234567891, "a": {"b": "x"}}\n\n{"id": null}\n')
    frame = read_table(path, {"id": "id", "text": "a.b"})
    assert frame.to_numpy().tolist() == [["12345678901234567891", "x"], ["", ""]]


def test_subfolders_are_sides(saved, tmp_path):
    for name in ("pro/a.txt", "pro/b.txt", "con/a.txt", "con/.DS_Store", "con/logo.png"):
        saved(f"Text of {name}", name)
    responses = read_responses(tmp_path)
    assert responses.respondents.ids == ["con/a.txt", "pro/a.txt", "pro/b.txt"]
    assert responses.side_names == ["pro", "con"]
    assert read_responses(tmp_path / "pro").side_names == []
    saved("", "con/b.docx")
    with pytest.raises(InputError, match=r"b\.docx is not plain text"):
        read_responses(tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (as_csv([HEADER]), "no data rows"),
        (SAVED["gzip"][:-9], "gzip"),
        (SAVED["xlsx"][:-99], "Excel"),
        (as_zip({"a.csv": "", "b.csv": ""}), "one table, but holds a.csv, b.csv"),
        (SAVED["parquet"][:99] + b"PAR1", "Parquet"),
        (SAVED["json lines"][:-9], "JSON.*line 5"),
    ],
    ids=range(7),
)
def test_broken_files_are_refused(content, message, saved):
    with pytest.raises(InputError, match=message):
        read_table(saved(content), COLUMNS)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"nowhere\.csv"):
        read_responses(tmp_path / "nowhere.csv")


@pytest.mark.parametrize(
    ("module", "limit"), [(table, "MAX_ROWS"), (table, "MAX_CELL_BYTES"), (formats, "MAX_BYTES")]
)
def test_limits(module, limit, saved, monkeypatch):
    monkeypatch.setattr(module, limit, 4)
    with pytest.raises(InputError, match="limit"):
        read_table(saved(as_csv()), COLUMNS)


def test_a_cell_longer_than_the_part_searched_for_the_header(saved):
    long = 'Long, "very" long.\n' * 120_000
    path = saved(as_csv([["id", "answer"], ["1", long], ["2", "Short"]]))
    assert read_table(path, {"text": "answer"})["text"].tolist() == [long, "Short"]


def test_real_exports(shared_data):
    path = shared_data / "remesh_export.csv"
    columns = {"text": "Please explain why", "side": "Do you believe"}
    responses = read_responses(path, **columns)
    assert responses.side_names == ["Yes", "No", "Don't know"]
    assert np.bincount(responses.sides[responses.status == 0]).tolist() == [215, 74, 21]
    assert read_responses(path, **columns, sides="Yes,No").side_names == ["Yes", "No"]
    assert (
        len(read_responses(shared_data / "polis_comments.csv", text="comment-b").respondents.ids)
        == 896
    )
