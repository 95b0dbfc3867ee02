"""The scores of labels and numbers, from files. Arguments are the options of `dissoi evaluate`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from dissoi.answers.responses import Status
from dissoi.errors import InputError
from dissoi.research.scoring.content import score_pyramid, score_sentences
from dissoi.research.scoring.inputs import id_column, ids, names, numbers, read_filled, refuse
from dissoi.research.scoring.labels import score_restarts, score_sides
from dissoi.research.scoring.scores import Scores
from dissoi.research.scoring.statistics import compare_scores, correlate_scores, score_interval
from dissoi.tables.categories import category_key
from dissoi.tables.table import Source, read_table

_ROWS_CSV = ("row", "id", "side", "probability", "status")
_NOT_ESTIMATED = ["given", *(kind.label for kind in Status if kind != Status.ANSWER)]


def evaluate_sides(
    file: Source,
    *,
    label: str,
    against: Source | None = None,
    id: str | None = None,
    side: str | None = None,
    probability: str | None = None,
    sheet: str | None = None,
    **settings: Any,
) -> Scores:
    notes = []
    if against is None and side is not None and id is None:
        table = read_filled(file, {"label": label, "side": side, "probability": probability}, sheet)
    elif against is not None and side is None and probability is None:
        table = read_filled(file, {name: name for name in _ROWS_CSV}, None)
        table["label"] = true_labels(table, against, label, id, sheet)
        # A row without a usable answer can only have the side that it was given.
        given = table["status"].isin(_NOT_ESTIMATED) & (table["side"] != "")
        if given.any():
            if (given | (table["side"] == "")).all():
                raise InputError("Every side in this file was given, so there is nothing to score.")
            notes.append(f"Rows whose side was given, left out: {given.sum()}.")
            table, settings = table[~given], settings | {"by_name": True}
    else:
        raise InputError("Give --side for a table, or --against for a rows.csv.")
    truth, sides = (names(table[column], required=False) for column in ("label", "side"))
    spelling = {category_key(name): name for name in truth.cat.categories}
    sides = sides.cat.rename_categories(lambda name: spelling.get(category_key(name), name))
    confidence = numbers(table["probability"], required=False) if "probability" in table else None
    scores = score_sides(truth, sides, confidence, **settings)
    return replace(scores, notes=notes + scores.notes)


def evaluate_pyramid(
    file: Source,
    *,
    against: Source,
    summary: str,
    unit: str,
    weight: str | None = None,
    sheet: str | None = None,
) -> Scores:
    found = read_filled(file, {"summary": summary, "unit": unit}, sheet)
    found["unit"] = names(found["unit"], required=False)
    pyramid: Any
    if weight:
        table = read_filled(against, {"unit": unit, "weight": weight}, None)
        units = names(table["unit"])
        refuse(units.duplicated(), table["unit"], "A unit can have only one weight.")
        pyramid = dict(zip(units, numbers(table["weight"]), strict=True))
    else:
        table = read_filled(against, {"summary": summary, "unit": unit}, None)
        units = names(table["unit"])
        pyramid = [model for _, model in units.groupby(names(table["summary"]))]
    spelling = {category_key(name): name for name in units.cat.categories}
    summaries = {
        name: [spelling.get(category_key(typed), typed) for typed in cells.dropna()]
        for name, cells in found["unit"].groupby(names(found["summary"]), sort=False)
    }
    return score_pyramid(summaries, pyramid)


def evaluate_sentences(
    file: Source, *, against: Source, sentence: str, id: str | None = None, sheet: str | None = None
) -> Scores:
    def extract(source: Source, sheet: str | None) -> list[tuple]:
        table = read_filled(source, {"sentence": sentence, "id": id}, sheet)
        table["sentence"] = ids(table["sentence"]).map(category_key)
        if id:
            table["id"] = ids(table["id"])
        return list(table[table["sentence"] != ""].itertuples(index=False, name=None))

    return score_sentences(extract(file, sheet), extract(against, None))


def evaluate_compare(
    file: Source, *, first: str, second: str | None = None, sheet: str | None = None, **draws: int
) -> Scores:
    table = read_filled(file, {"first": first, "second": second}, sheet)
    if second is None:
        return score_interval(numbers(table["first"]), **draws)
    return compare_scores(numbers(table["first"]), numbers(table["second"]), **draws)


def evaluate_correlation(
    file: Source,
    *,
    metric: str,
    human: str,
    system: str | None = None,
    input: str | None = None,
    method: str = "spearman",
    sheet: str | None = None,
) -> Scores:
    columns = {"metric": metric, "human": human, "system": system, "input": input}
    table = read_filled(file, columns, sheet)
    return correlate_scores(
        numbers(table["metric"]),
        numbers(table["human"]),
        systems=names(table["system"]).cat.codes if system else None,
        inputs=names(table["input"]).cat.codes if input else None,
        method=method,
    )


def evaluate_restarts(
    file: Source, *, accuracy: str, likelihood: str, sheet: str | None = None
) -> Scores:
    table = read_filled(file, {"accuracy": accuracy, "likelihood": likelihood}, sheet)
    return score_restarts(numbers(table["accuracy"], required=False), numbers(table["likelihood"]))


def true_labels(
    rows: pd.DataFrame,
    against: Source,
    label: str,
    id: str | None,
    sheet: str | None,
    *,
    whole: bool = True,
) -> Any:
    """The label of each of `rows`, all or some of the table's: by id, or else by row number."""
    id = id_column(rows, id, against, sheet)
    truth = read_table(against, {"label": label, "id": id}, sheet=sheet)
    truth.index += 1
    if id is None:
        if len(truth) != len(rows) if whole else len(truth) < numbers(rows["row"]).max():
            raise InputError(
                f"The result has {len(rows)} rows and the true labels have {len(truth)}. "
                "Match them with --id."
            )
        wanted, known = numbers(rows["row"]), truth.index
    else:
        wanted, known = ids(rows["id"]), ids(truth["id"].str.strip())
        if wanted.array.equals(known.array):
            return truth["label"].array
        truth, known = truth[known != ""], known[known != ""]
        refuse(known.duplicated(), known, "An earlier row has the same id.")
    return truth["label"].set_axis(known).reindex(wanted, fill_value="").array
