"""Edit, teach, audit and reuse, as an analyst does them: through files and both interfaces."""

import json
import shlex

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dissoi import InputError, audit, predict, score_codes, summarize

SUBJECTS = {
    "Cost": ["the fares are too expensive", "it costs far too much money", "expensive tickets"],
    "Air": ["cleaner air for children", "less pollution and fumes", "the air would be cleaner"],
    "Noise": ["the noise keeps us awake", "rails make a screeching noise", "noisy at night"],
}
PLACES = "harbour bridge market station hospital school library castle museum stadium".split()


def wave(size, seed):
    """Model-written phrases, dealt at random. Some make their point in no words at all."""
    rng = np.random.default_rng(seed)
    side = rng.choice(["Yes", "No"], size)
    made = rng.random((size, 3)) < np.where(side[:, None] == "No", [0.6, 0.1, 0.2], [0.1, 0.5, 0.2])
    said = made & (rng.random(made.shape) < [0.7, 1, 1])
    texts = [
        f"I live at number {row} near the {rng.choice(PLACES)}. "
        + " ".join(f"{rng.choice(SUBJECTS[k]).capitalize()}." for k in np.array([*SUBJECTS])[own])
        for row, own in enumerate(said)
    ]
    truth = ["|".join(np.array([*SUBJECTS])[own]) or "none" for own in made]
    table = pd.DataFrame({"id": [f"{row:04}" for row in range(size)], "side": side})
    return table.assign(answer=texts, truth=truth, weight=rng.uniform(0.5, 2, size).round(2))


@pytest.fixture(scope="module")
def table():
    return wave(400, 0)


def run(data, **options):
    return summarize(data, text="answer", side="side", themes=0, **options)


def rows_of(result):
    lines = result.point_rows
    return {label: set(rows) for label, rows in lines["row"].groupby(lines["label"])}


def codes_of(result):
    lines = result.point_rows
    return lines["label"].fillna("none").groupby(lines["row"]).agg("|".join)


def shares(summary):
    return {point.label: (point.people, point.share, point.interval) for point in summary.points}


def test_an_untouched_frame_counts_the_same_and_a_merged_point_counts_the_union(example, tmp_path):
    options = {"text": "answer", "side": "stance", "themes": 0}
    first = summarize(example, **options)
    first.save(tmp_path)
    assert summarize(example, **options, frame=tmp_path / "frame.csv").points == first.points

    one, other, renamed, dropped, *_ = (point.label for point in first.points)
    lines = pd.read_csv(tmp_path / "frame.csv").replace({"label": {other: one, renamed: "Mine"}})
    lines[::-1].to_excel(tmp_path / "edited.xlsx", index=False)
    before, after = (
        rows_of(first),
        rows_of(summarize(example, **options, frame=tmp_path / "edited.xlsx")),
    )
    assert after.pop(one) == before.pop(one) | before.pop(other)
    assert after.pop("Mine") == before.pop(renamed)
    assert after == before

    edited = pd.concat([lines[lines["label"] != dropped], pd.DataFrame({"label": ["Taxpayers"]})])
    again = rows_of(summarize(example, **options, frame=edited))
    assert dropped not in again
    assert 4 in again["Taxpayers"]


def test_an_edited_frame_is_used_where_it_is_and_never_overwritten(example, tmp_path, run_cli):
    command = ["summarize", example, "--text", "answer", "--side", "stance", "--out", tmp_path]
    assert run_cli(*command)[0] == 0
    typed = "label;example;my note\nAir;Cleaner air;ask Sam\n"
    (tmp_path / "frame.csv").write_text(typed)
    code, _, error = run_cli(*command)
    assert (code, "--frame" in error) == (2, True)
    for frame in (tmp_path / "frame.csv", tmp_path):
        assert run_cli(*command, "--frame", frame)[0] == 0
    assert (tmp_path / "frame.csv").read_text() == typed
    saved = json.loads((tmp_path / "summary.json").read_bytes())
    assert [point["label"] for point in saved["points"]] == ["Air"]


def test_codes_teach_the_rest_and_the_next_wave_and_never_change(table, tmp_path):
    coded = table.assign(codes=table["truth"].mask(table.index >= 120, ""))
    summary = run(coded, codes="codes")
    found = codes_of(summary)
    assert score_codes(table["truth"][:120], found[:120])["micro_f1"] == 1
    on_the_rest = score_codes(table["truth"][120:], found[120:])["micro_f1"]
    assert on_the_rest > 0.85
    assert summary.accuracy.f1 == pytest.approx(on_the_rest, abs=0.08)
    accuracy = {point.label: point.accuracy for point in summary.points}
    assert accuracy["Cost"].recall < 0.85 < accuracy["Air"].recall
    assert summary.audited == 0
    air = summary.point_rows.query("label == 'Air' and row > 120")
    assert air["text"].str.contains("air|pollution|fumes").mean() > 0.9

    summary.save(tmp_path)
    assert codes_of(predict(tmp_path, table, text="answer"))[120:].equals(found[120:])
    later = wave(100, 1)
    predicted = codes_of(predict(tmp_path, later, text="answer"))
    assert score_codes(later["truth"], predicted)["micro_f1"] > 0.85


def test_codes_that_the_text_cannot_explain_get_a_low_score(table):
    codes = np.random.default_rng(7).choice(["A", "B", "C", "D"], len(table))
    summary = run(table.assign(codes=np.where(table.index < 200, codes, "")), codes="codes")
    assert summary.accuracy.f1 < 0.35
    assert sum(point.share for point in summary.points) == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize("n_coded", [1, 2, 11])
def test_a_few_codes_that_agree_with_a_frame_leave_its_counts_alone(table, n_coded):
    counted = run(table, frame=SUBJECTS)
    codes = codes_of(counted).where(lambda codes: codes.index <= n_coded).to_numpy()
    assert rows_of(run(table.assign(codes=codes), frame=SUBJECTS, codes="codes")) == rows_of(
        counted
    )


def checked_workbook(table, folder, n_checked, rows=150):
    """The first rows get their true ticks. Later ones are spoilt, but not marked as checked."""
    audit(table, text="answer", frame=SUBJECTS, rows=rows).save(folder)
    book = openpyxl.load_workbook(folder / "audit.xlsx")
    header, *lines = book.active.rows
    for number, line in enumerate(lines):
        cells = {heading.value: cell for heading, cell in zip(header, line, strict=True)}
        cells["dissoi_checked"].value = "x" if number < n_checked else None
        for label in SUBJECTS:
            is_ticked = number >= n_checked or label in cells["truth"].value
            cells[f"point: {label}"].value = "X" if is_ticked else None
    book.save(folder / "audit.xlsx")
    return {"frame": folder / "audit_frame.csv", "codes": "dissoi_checked", "weight": "weight"}


def test_an_audit_corrects_a_share_that_the_frame_gets_wrong(table, tmp_path):
    options = checked_workbook(table, tmp_path, 140)
    true = np.average(table["truth"].str.contains("Cost"), weights=table["weight"])
    assert shares(run(table, frame=SUBJECTS, weight="weight"))["Cost"][2][1] < true
    summary = run(tmp_path / "audit.xlsx", **options, id="id")
    low, high = shares(summary)["Cost"][2]
    assert low < true < high < low + 0.15
    assert summary.audited == 140
    assert any("10 of the 150" in note for note in summary.notes)
    assert summary.rows["id"].tolist() == table["id"].tolist()
    assert summary.texts == table["answer"].tolist()

    saved = pd.read_excel(tmp_path / "audit.xlsx", dtype=str, engine="openpyxl").sort_values(
        "answer"
    )
    saved.to_csv(tmp_path / "sorted.csv", sep=";", index=False)
    assert run(tmp_path / "sorted.csv", **options, id="id").points == summary.points

    with pytest.raises(InputError, match="what you typed"):
        audit(table, text="answer", frame=SUBJECTS).save(tmp_path)
    unused = run(tmp_path / "audit.xlsx")
    assert (unused.audited, any("--codes" in note for note in unused.notes)) == (0, True)


def test_an_audit_can_be_extended(table, tmp_path):
    options = checked_workbook(table, tmp_path, 30, rows=30)
    del options["weight"]
    sheet = audit(tmp_path / "audit.xlsx", text="answer", rows=20, **options).table
    assert sheet["dissoi_sample"].tolist() == [1] * 50 + [0] * 350
    assert sheet["dissoi_checked"].tolist() == [""] * 20 + ["x"] * 30 + [""] * 350
    assert score_codes(sheet["truth"][20:50], _ticked(sheet[20:50]))["micro_f1"] == 1


def _ticked(sheet):
    return [[k for k in SUBJECTS if line[f"point: {k}"]] for _, line in sheet.iterrows()]


def test_rows_that_were_not_drawn_at_random_stay_out_of_the_interval(table):
    is_drawn, is_costly = table.index < 100, table["truth"].str.contains("Cost")
    picked = table.assign(
        codes=table["truth"].where(is_drawn | is_costly), dissoi_sample=is_drawn * 1
    )
    summary = run(picked, codes="codes")
    low, high = shares(summary)["Cost"][2]
    assert summary.audited == 100
    assert low < is_costly.mean() < high


def test_the_command_that_audit_prints_gives_the_workbook_back(example, tmp_path, run_cli):
    source = tmp_path / "my survey.csv"
    table = pd.read_csv(example).rename(columns={"answer": "Why? (your words)"})
    table.assign(note="=1+1").to_csv(source, index=False)
    _, printed, _ = run_cli("audit", source, "--text", "Why", "--rows", 20, "--out", tmp_path / "a")
    command = [*shlex.split(printed.splitlines()[-1])[1:], "--side", "stance", "--out", tmp_path]
    code, _, error = run_cli(*command)
    assert (code, "No row is coded" in error) == (2, True)
    book = openpyxl.load_workbook(tmp_path / "a" / "audit.xlsx")
    assert not any(cell.data_type == "f" for line in book.active.rows for cell in line)
    for row in range(2, 22):
        book.active.cell(row, 1, "x")
    book.save(tmp_path / "a" / "audit.xlsx")
    assert run_cli(*command)[0] == 0
    assert json.loads((tmp_path / "summary.json").read_bytes())["audited"] == 20


def test_the_sample_follows_the_seed_and_holds_only_answers(example):
    first, again, other = (audit(example, text="answer", rows=500, seed=s).table for s in (0, 0, 1))
    assert first.equals(again)
    assert not first["id"].equals(other["id"])
    assert (len(first), first["dissoi_sample"].sum()) == (82, 78)


def test_each_question_has_its_own_frame_and_codes(table, tmp_path):
    two = table.assign(other=table["answer"][::-1].to_numpy(), more=table["truth"][::-1].to_numpy())
    options = {"text": ["answer", "other"], "side": "side", "themes": 0}
    survey = summarize(two, **options, frame=[SUBJECTS, ["Castle"]])
    assert [set(shares(one)) for one in survey.questions] == [set(SUBJECTS), {"Castle"}]
    survey.save(tmp_path)
    again = summarize(two, **options, frame=tmp_path)
    assert list(map(shares, again.questions)) == list(map(shares, survey.questions))
    first, second = summarize(two, **options, codes=["truth", "more"]).questions
    assert shares(first) == shares(second)
    for wrong in ({"frame": tmp_path / "1" / "frame.csv"}, {"codes": "truth"}):
        with pytest.raises(InputError, match="for each --text"):
            summarize(two, **options, **wrong)


@pytest.mark.parametrize("other", [{"points": 3}, {"paper": True}, {"method": "kl"}])
def test_given_points_refuse_options_that_would_choose_others(table, other):
    for given in ({"frame": SUBJECTS}, {"codes": "truth"}):
        with pytest.raises(InputError, match=f"cannot go with --{next(iter(other))}"):
            run(table, **given, **other)


def test_the_wide_sheet_and_the_banner_agree_with_the_summary(table, tmp_path):
    with_blank = table.assign(answer=table["answer"].mask(table.index == 0, ""))
    summary = run(with_blank.assign(half=table.index % 2), frame=SUBJECTS, id="id", by="half")
    summary.save(tmp_path)
    wide = pd.read_csv(tmp_path / "wide.csv", dtype={"id": str})
    assert wide["id"].tolist() == table["id"].tolist()
    assert wide.iloc[0, 4:].isna().all()
    expected = {f"p{point.number}_{point.label.lower()}": point.share for point in summary.points}
    assert wide.iloc[:, 4:].mean().to_dict() == pytest.approx(expected, abs=1e-6)

    banner = summary.to_frame("banner").set_index(["label", "group"])
    letter = banner.loc["Air", "letter"]
    marked = banner["higher_than"][lambda letters: letters != ""].to_dict()
    assert marked == {("Air", "Yes"): letter["No"], ("Cost", "No"): letter["Yes"]}
    printed = list(openpyxl.load_workbook(tmp_path / "summary.xlsx")["Banner"].values)
    line, column = [cells[0] for cells in printed].index("Air"), printed[2].index("Yes")
    cell = banner.loc["Air", "Yes"]
    assert [printed[line + down][column] for down in range(3)] == [
        *cell[["people", "share", "higher_than"]]
    ]


def test_evaluate_scores_two_columns_or_a_summary_without_its_given_rows(table, tmp_path, run_cli):
    pair = pd.DataFrame({"a": ["X|Y", "x", "none", "Y", ""], "b": ["X", " X ", "Y", "y", "X"]})
    pair.to_csv(tmp_path / "pair.csv", index=False)
    _, printed, _ = run_cli(
        "evaluate", "codes", tmp_path / "pair.csv", "--label", "a", "--codes", "b", "--json"
    )
    expected = {"precision": 0.75, "recall": 0.75, "micro_f1": 0.75, "macro_f1": 0.75}
    assert json.loads(printed)["scores"] == expected | {"mean_kappa": 0.5}

    summary = run(table.assign(codes=table["truth"][:120]), codes="codes", id="id")
    summary.save(tmp_path / "out")
    table[::-1].to_csv(tmp_path / "truth.csv", index=False)
    against = ["--against", tmp_path / "truth.csv", "--label", "truth", "--json"]
    _, printed, _ = run_cli("evaluate", "codes", tmp_path / "out" / "points.csv", *against)
    on_the_rest = score_codes(table["truth"][120:], codes_of(summary)[120:])
    assert json.loads(printed)["scores"] == dict(on_the_rest)


def test_codes_teach_well_on_real_answers(real_models, shared_data):
    table = pd.read_csv(shared_data / "anes2008.csv.gz").query("topic == 'election issue 1'")[:400]
    truth = table["codes"].fillna("none").reset_index(drop=True)
    coded = pd.DataFrame({"answer": table["text"].array, "codes": truth[:150]}, truth.index)
    found = codes_of(run(coded.assign(side=coded.index % 2), codes="codes", judge="none"))
    assert score_codes(truth[150:], found.reindex(truth.index[150:] + 1))["micro_f1"] > 0.7


def test_workers_change_no_byte_of_a_taught_summary_or_an_audit(table, tmp_path):
    coded = table.assign(codes=table["truth"][:100], dissoi_sample=(table.index < 100) * 1)
    for workers in (1, 2):
        run(coded, codes="codes", workers=workers).save(tmp_path / str(workers))
        audit(coded, text="answer", codes="codes", workers=workers).save(tmp_path / str(workers))
    one, two = ({path.name: path.read_bytes() for path in (tmp_path / n).iterdir()} for n in "12")
    assert {"model.npz", "audit.xlsx", "wide.csv"} < set(one)
    assert one == two


def test_more_coded_rows_than_fit_and_a_table_too_large_for_clauses(table, monkeypatch):
    monkeypatch.setattr("dissoi.coding.teaching._MOST_PAIRS", 20_000)
    monkeypatch.setattr("dissoi.coding.teaching.MOST_WORDS", 100)
    monkeypatch.setattr("dissoi.coding.taught._CELLS_AT_ONCE", 500)
    summary = run(table.assign(codes=table["truth"][:300]), codes="codes")
    found = codes_of(summary)
    assert score_codes(table["truth"][:300], found[:300])["micro_f1"] == 1
    assert score_codes(table["truth"][300:], found[300:])["micro_f1"] > 0.8
    assert summary.accuracy.coded == 300
    assert 0.8 < summary.accuracy.f1 < 0.97
