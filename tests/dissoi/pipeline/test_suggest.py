import pandas as pd

from dissoi import suggest, summarize


def fill_in(table, rows):
    return table.assign(side=table["side"].mask(table.index.isin(rows), table["stance"]))


def test_labels_survive_a_second_run_into_the_same_folder(run_cli, example, tmp_path):
    command = ("suggest", example, "--text", "answer", "--rows", 8, "--out", tmp_path)
    assert [run_cli(*command)[0] for _ in range(2)] == [0, 0]
    path = tmp_path / "to_label.csv"
    fill_in(pd.read_csv(path, dtype=str), range(8)).to_csv(path, index=False)
    typed = path.read_bytes()
    status, _, error = run_cli(*command)
    assert (status, "to_label.csv" in error, path.read_bytes()) == (2, True, typed)


def test_a_skipped_row_is_never_offered_again(example):
    found, offered = suggest(example, text="answer", rows=8), []
    for _ in range(3):
        offered += found.suggested["row"].tolist()
        found = suggest(fill_in(found.table, range(5)), text="answer", side="side", rows=8)
    assert len({*offered, *found.suggested["row"]}) == 32
    assert (found.table["dissoi_suggested"] == 0).sum() == 9


def test_quotes_cite_the_rows_of_the_original(example):
    filled = fill_in(suggest(example, text="answer", rows=30).table, range(30))
    summary, answers = summarize(filled, text="answer", side="side"), pd.read_csv(example)["answer"]
    quotes = [quote for side in summary.sides for quote in side.quotes]
    assert quotes
    assert all(quote.text in answers[quote.row - 1] for quote in quotes)
