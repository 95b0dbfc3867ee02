import pytest

from dissoi import InputError
from dissoi.coding.codes import CodeColumns, read_codes
from dissoi.tables.cells import as_text


def read(cells, known=(), header="codes", beside=()):
    columns = CodeColumns(header, as_text(cells), [(name, as_text(own)) for name, own in beside])
    codes = read_codes(columns, [f"answer {row + 1}" for row in range(len(cells))], known)
    by_row = {
        int(row): {label for label, made in zip(codes.labels, line, strict=True) if made}
        for row, line in zip(codes.rows, codes.members, strict=True)
    }
    return codes, by_row


def test_labels_match_whatever_their_case_and_padding():
    _, by_row = read(["Cost", " cost |AIR", "", "None", "Air|Cost|", "|", "Air"])
    assert by_row == {0: {"Cost"}, 1: {"Cost", "Air"}, 3: set(), 4: {"Air", "Cost"}, 6: {"Air"}}


def test_a_frames_labels_keep_their_spelling_even_none_and_with_a_bar():
    _, by_row = read(["COST", "none", "this | that"], known=["Cost", "None", "This | That"])
    assert by_row == {0: {"Cost"}, 1: {"None"}, 2: {"This | That"}}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Cots", "slip for 'Cost'"),
        ("Air|Costs", "slip for 'Cost'"),
        ("noen", "slip for 'none'"),
        ("Cost, Air", r"Join several labels with \|"),
        ("Cost; Noise", r"Join several labels with \|"),
        ("none|Cost", "stands alone"),
    ],
)
def test_a_doubtful_cell_is_named(typed, message):
    with pytest.raises(InputError, match=rf"Row 5 \('answer 5'\) has .* 'codes'\..*{message}"):
        read(["Cost", "Cost", "Air", "Cost", typed])


@pytest.mark.parametrize("labels", [("c20", "c21"), ("1", "2"), ("Plan A", "Plan B")])
def test_numbers_and_lone_letters_are_no_slips(labels):
    assert read([labels[0]] * 5 + [labels[1]])[0].labels == list(labels)


def test_a_frame_settles_which_near_labels_are_meant():
    assert read(["Cost"] * 5 + ["Coast"], known=["Cost", "Coast"])[0].labels == ["Coast", "Cost"]
    with pytest.raises(InputError, match="slip for 'Cost'"):
        read(["Cots"] * 5, known=["Cost"])


@pytest.mark.parametrize("cells", [["", " "], ["none", ""], [f"label {n}" for n in range(300)]])
def test_a_column_without_usable_codes_is_refused(cells):
    with pytest.raises(InputError, match="'codes'"):
        read(cells)


def ticks(*beside):
    return read(["x", "", "TRUE", "no"], header="dissoi_checked", beside=beside)


def test_only_checked_rows_count_and_columns_with_one_label_are_one_point():
    codes, by_row = ticks(
        ("point: Cost", ["X", "x", "0", "x"]),
        ("Point:  cost ", ["", "", "1", ""]),
        ("point: Air: clean", ["✓", "", "", ""]),
        ("point:", ["", "", "", ""]),
        ("dissoi_sample", ["1", "1", "0", ""]),
    )
    assert by_row == {0: {"Cost", "Air: clean"}, 2: {"Cost"}}
    assert codes.is_drawn.tolist() == [True, True, False, False]


@pytest.mark.parametrize(
    ("header", "cell", "message"),
    [("point: Cost", "maybe", "Type x or 1"), ("point:", "x", "new point's label")],
)
def test_an_unclear_tick_is_named(header, cell, message):
    with pytest.raises(InputError, match=f"Row 3 .*{message}"):
        ticks((header, ["", "", cell, ""]))
