import numpy as np
import pandas as pd
import pytest

from dissoi.answers.reading import read_responses
from dissoi.coding.subgroups import in_natural_order
from dissoi.coding.tabulation import tabulate
from dissoi.results.coding import Frame, Matches
from dissoi.results.findings import Quote

FRAME = Frame(["Cost", "Air", "Nobody"], [[], [], []])


@pytest.fixture(scope="module")
def people():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"side": rng.choice(["Yes", "No", ""], 400, p=[0.6, 0.35, 0.05])})
    table["text"] = [f"Answer number {row} is about the tram." for row in range(400)]
    table["age"] = rng.choice(["50-59", "Under 18", "18-29", ""], 400)
    table["area"] = np.where(np.arange(400) < 6, "Island", "Town")
    table.loc[:5, "side"] = ["Yes"] * 5 + ["No"]
    table["weight"] = rng.uniform(0.5, 2, 400).round(2)
    table["Cost"] = rng.random(400) < np.where(table["side"] == "No", 0.7, 0.1)
    table["Air"] = rng.random(400) < 0.3
    return table


@pytest.fixture(scope="module")
def found(people):
    responses = read_responses(
        people, text="text", side="side", weight="weight", by=["age", "area"]
    )
    rows, points = np.nonzero(people[["Cost", "Air"]].to_numpy())
    ones = np.ones(len(rows), dtype=int)
    matches = Matches(rows, points, ones / 2, 0 * ones, 6 * ones, rows < 50)
    quotes = {(at, side): Quote(1, "1", str(side), "Answer") for at in (0, 1) for side in (0, 1)}
    names, sides = responses.side_names, responses.sides
    return tabulate(responses, names, sides, FRAME, matches, quotes, [[], []], shown=6)


def share_of(part, label):
    return pytest.approx(np.average(part[label], weights=part["weight"]), abs=1e-6)


def test_every_count_is_that_of_a_plain_filter(people, found):
    base = people[people["side"] != ""].replace({"age": {"": "Not stated"}})
    for point in found.points[:2]:
        assert (point.people, point.share) == (base[point.label].sum(), share_of(base, point.label))
        assert point.copies == base.loc[:49, point.label].sum()
        for side in point.sides:
            assert side.share == share_of(base[base["side"] == side.name], point.label)
        for group in point.subgroups:
            part = base[base[group.column] == group.name]
            assert (group.of, group.share) == (len(part), share_of(part, point.label))
    for side in found.sides:
        own = base[base["side"] == side.name]
        assert side.unmatched.people == (~own["Cost"] & ~own["Air"]).sum()
        for point in side.points:
            for group in point.subgroups:
                assert group.people == own.loc[own[group.column] == group.name, point.label].sum()
    assert (found.points[2].people, found.points[2].quote) == (0, None)


def test_only_the_real_difference_is_marked(found):
    assert [side.higher_than for side in found.points[0].sides] == [[], ["Yes"]]
    assert not any(part.higher_than for part in found.points[1].sides + found.points[1].subgroups)


def test_each_side_lists_its_commonest_point_first(found):
    assert [[point.number for point in side.points] for side in found.sides] == [[2, 1], [1, 2]]


def test_subgroups_are_in_order_and_no_base_is_under_five(found):
    ages = ["Under 18", "18-29", "50-59", "Not stated"]
    yes, no = ([part.name for part in side.points[0].subgroups] for side in found.sides)
    assert (yes, no) == ([*ages, "Island", "Town"], [*ages, "Town"])


def test_points_csv_has_a_line_for_each_match_and_each_row_without_one(people, found):
    lines, base = found.point_rows, people[people["side"] != ""]
    assert len(lines) == base[["Cost", "Air"]].sum(axis=1).clip(1).sum()
    assert set(lines["row"]) == set(base.index + 1)
    assert set(lines["text"].dropna()) == {"Answer"}
    assert lines.loc[lines["point"].isna(), ["label", "text", "start"]].isna().all(axis=None)


@pytest.mark.parametrize(
    "names",
    [
        ["<18", "18 to 29", "100", "Over 100", "Prefer not to say"],
        ["Less than $5,000", "$5,000-$9,999", "$10,000-$19,999", "More than $20,000"],
        ["£500", "£2k-£9k", "£10k+", "£1m"],
        ["-2", "-1", "0", "0.25", "0.5", "1"],
        ["east", "Ward 2", "ward 10", "Other (small groups)"],
    ],
)
def test_natural_order(names):
    ordered, codes = in_natural_order(pd.Categorical([*names, None, "not stated"]))
    assert ordered == [*names, "Not stated"]
    assert codes.tolist() == [*range(len(names)), len(names), len(names)]
