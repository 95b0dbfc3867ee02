import numpy as np
import pandas as pd
import pytest

from dissoi.answers.privacy import SMALL_GROUPS
from dissoi.answers.reading import read_responses
from dissoi.answers.responses import NO_SIDE, Status
from dissoi.errors import InputError


def with_sides(values, texts=None, **options):
    texts = texts or [f"Reason {row}" for row in range(len(values))]
    return read_responses(pd.DataFrame({"t": texts, "s": values}), text="t", side="s", **options)


def weights_of(values, texts="Fine"):
    frame = pd.DataFrame({"t": texts, "w": values})
    return read_responses(frame, text="t", weight="w").respondents.weights.tolist()


def test_odd_cells_shift_nothing():
    responses = read_responses([None, np.nan, pd.NA, " ", "<br/>", "?!", 7.0, "Fine \ud83d"])
    assert responses.texts == ["", "", "", " ", "<br/>", "?!", "7", "Fine ?"]
    assert responses.respondents.ids == list("12345678")
    assert responses.status.tolist() == [Status.EMPTY] * 5 + [Status.NO_WORDS] * 2 + [Status.ANSWER]


def test_non_answers_are_whole_cells():
    non_answers = [
        "--",
        "N/A",
        "n.a.",
        "Don’t know.",
        " NO COMMENT ",
        "Weiß nicht",
        "Не знаю",
        "无",
        "Not Answered",
        "No particular reason",
    ]
    answers = ["I don't know why fares rose", "No", "No comment from the mayor yet", "好"]
    status = read_responses(pd.Series(non_answers + answers)).status.tolist()
    assert status == [Status.NON_ANSWER] * len(non_answers) + [Status.ANSWER] * len(answers)


@pytest.mark.parametrize(
    ("values", "names", "sides"),
    [
        (["yes ", "No", "Yes", "YES", "Yes", None], ["Yes", "No"], [0, 1, 0, 0, 0, NO_SIDE]),
        (["None", "NA", "n/a", "NaN", "--"], ["n/a", "NA", "None"], [2, 1, 0, NO_SIDE, NO_SIDE]),
        (["1", "1.0", "0", "-1"], ["1", "-1", "0"], [0, 0, 2, 1]),
        ([1.0, 2.0, np.nan, 2.0], ["2", "1"], [1, 0, NO_SIDE, 0]),
        ([True, False], ["False", "True"], [1, 0]),
        (["++", "--"], ["++", "--"], [0, 1]),
        (["Don't", "don’t", "Do"], ["Don't", "Do"], [0, 0, 1]),
    ],
)
def test_sides(values, names, sides):
    responses = with_sides(values)
    assert (responses.side_names, responses.sides.tolist()) == (names, sides)


@pytest.mark.parametrize("typed", ["Yse", "Yess", "Ye", "Noo"])
def test_a_mistyped_side_is_refused_by_row_unless_it_is_named(typed):
    values = ["Yes", "No"] * 4 + [typed]
    with pytest.raises(InputError, match=f"Row 9 .*Reason 8.* has '{typed}'"):
        with_sides(values)
    assert typed in with_sides(values, sides=["Yes", "No", typed]).side_names


@pytest.mark.parametrize(
    "pair", [("Option A", "Option B"), ("10", "11"), ("No", "NA"), ("+", "++")]
)
def test_a_rare_side_may_resemble_another(pair):
    assert with_sides([pair[0]] * 9 + [pair[1]]).side_names == list(pair)


def test_not_answered_is_no_side():
    assert with_sides(["Yes", "No", "Not Answered"]).sides.tolist() == [1, 0, NO_SIDE]


def test_sides_are_ordered_by_answers_and_need_one():
    responses = with_sides(list("aaabbc"), ["Fine", "", "--", "Good", "Bad", "n/a"])
    assert responses.side_names == ["b", "a"]
    assert list(responses.respondents.given_sides) == list("aaabbc")


@pytest.mark.parametrize("wanted", ["yes, a lot,no", 'No, "Yes, a lot"', ["Yes, a lot", "No"]])
def test_choosing_sides(wanted):
    responses = with_sides(["Yes, a lot", "No", "Yes", ""], sides=wanted)
    assert responses.side_names == ["No", "Yes, a lot"]
    assert responses.status.tolist() == [0, 0, Status.OTHER_SIDE, 0]


@pytest.mark.parametrize(
    ("values", "wanted", "message"),
    [
        (["Yes", "yes"], None, "Only one side, 'Yes'"),
        (["", None], None, "No answer has a side"),
        (list(range(300)), None, "300 different values.*like an id"),
        (list(range(20)), None, "like an id"),
        (["Yes", "No"], "Yes", "only one side"),
        (["Yes", "No"], "Yes,Maybe", "'Maybe'.*'No', 'Yes'"),
    ],
)
def test_unusable_sides_name_their_cause(values, wanted, message):
    with pytest.raises(InputError, match=message):
        with_sides(values, sides=wanted)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0.5, 2], [0.5, 2]),
        (["0,5", " 1,250", "2"], [0.5, 1.25, 2]),
        (["1,250.5", "1e-1"], [1250.5, 0.1]),
        (["1.250,5", "1 000", "0"], [1250.5, 1000, 0]),
    ],
)
def test_weights(values, expected):
    assert weights_of(values) == expected


@pytest.mark.parametrize("value", ["", "-1", "inf", "1e999", "heavy", "1,250"])
def test_a_doubtful_weight_is_refused_by_row(value):
    with pytest.raises(InputError, match="Row 2: the weight"):
        weights_of(["2", value])


def test_a_row_without_an_answer_needs_no_weight():
    assert weights_of(["2", ""], ["Fine", ""]) == [2, 0]


def test_frames_keep_their_order_and_offer_a_named_index():
    frame = pd.DataFrame({"t": ["Good", "Bad"], "d": ["N", "n "]}, pd.Index([9, 3], name="key"))
    responses = read_responses(frame, text="t", id="key", by="d")
    assert (responses.respondents.ids, list(responses.respondents.subgroups["d"])) == (
        ["9", "3"],
        [SMALL_GROUPS] * 2,
    )
    assert responses.columns == {"text": "t", "id": "key", "by": "d"}


@pytest.mark.parametrize(("source", "message"), [([], "no data rows"), ([1, ""], "no answers")])
def test_nothing_to_read(source, message):
    with pytest.raises(InputError, match=message):
        read_responses(source)


@pytest.mark.parametrize(
    ("rare", "common"),
    [
        ("Grade 5", "Grade 6"),
        ("Male", "Female"),
        ("CSU", "CDU"),
        ("Ward III", "Ward II"),
        ("Employer", "Employee"),
        ("Latina", "Latino"),
        ("Atheist", "Theist"),
    ],
)
def test_a_rare_side_that_resembles_a_common_one_is_no_slip(rare, common):
    table = pd.DataFrame({"text": "Fares are high.", "side": [common] * 9 + [rare]})
    assert read_responses(table, text="text", side="side").side_names == [common, rare]


def test_a_side_without_weight_is_refused_and_not_shown_as_zero():
    table = pd.DataFrame({"text": "Fares are high.", "side": list("AABC"), "w": [0, 2, 1, 0]})
    with pytest.raises(InputError, match="side 'C' has the weight 0"):
        read_responses(table, text="text", side="side", weight="w")
    kept = read_responses(table, text="text", side="side", weight="w", sides="A,B")
    assert kept.side_names == ["A", "B"]
