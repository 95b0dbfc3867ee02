"""The scores of texts, from files. Arguments are the options of `dissoi evaluate`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from typing import Any

import pandas as pd

from dissoi.errors import InputError
from dissoi.research.scoring.inputs import (
    by_side,
    id_column,
    ids,
    names,
    numbers,
    read_extracts,
    read_filled,
    read_summary,
    refuse,
)
from dissoi.research.scoring.rouge import score_rouge
from dissoi.research.scoring.scores import Scores
from dissoi.research.scoring.sources import score_reference_free
from dissoi.research.scoring.viewpoints import score_coverage, score_viewpoints
from dissoi.tables.categories import category_key
from dissoi.tables.table import Source

_MATCHES = {"1": True, "yes": True, "true": True, "0": False, "no": False, "false": False}


def evaluate_rouge(
    file: Any,
    *,
    reference: Sequence[str],
    summary: str | None = None,
    id: str | None = None,
    against: Source | None = None,
    side: str | None = None,
    sheet: str | None = None,
    **settings: Any,
) -> Scores:
    columns = {f"reference{f' {at + 1}' if at else ''}": name for at, name in enumerate(reference)}
    table, keys = _summaries_beside(columns, file, summary, id, against, side, sheet)
    references = [list(filter(None, row)) for row in table[list(columns)].to_numpy().tolist()]
    return _keyed(score_rouge(table["summary"].tolist(), references, **settings), keys)


def evaluate_reference_free(
    file: Any,
    *,
    source: str,
    summary: str | None = None,
    id: str | None = None,
    against: Source | None = None,
    side: str | None = None,
    background: Source | None = None,
    sheet: str | None = None,
    language: str | None = None,
) -> Scores:
    table, keys = _summaries_beside({"source": source}, file, summary, id, against, side, sheet)
    others = [] if background is None else read_filled(background, {"source": source}, None).source
    scores = score_reference_free(
        table["summary"].tolist(), table["source"].tolist(), background=others, language=language
    )
    return _keyed(scores, keys)


def evaluate_viewpoints(
    file: str | Path,
    *,
    against: Source,
    text: str,
    side: str,
    weight: str | None = None,
    pair: str | None = None,
    sheet: str | None = None,
    language: str | None = None,
) -> Scores:
    summary = read_summary(file)
    columns = {"text": text, "side": side, "weight": weight, "pair": pair}
    table = read_filled(against, columns, sheet)
    refuse(table["text"] == "", table["text"], "Every key point needs a text.")
    table["side"], table["weight"] = names(table["side"]), numbers(table["weight"]) if weight else 1
    sides = by_side(table, summary)
    points = {name: rows.groupby("text")["weight"].sum().to_dict() for name, rows in sides.items()}
    contrasts = []
    if pair:
        for one, other in combinations(map(_pair_labels, sides.values()), 2):
            contrasts += [(a, b) for (a, ours), (b, theirs) in product(one, other) if ours & theirs]
        if not contrasts:
            raise InputError(f"No two key points of different sides share a label in {pair!r}.")
    scores = score_viewpoints(
        summary.quotes, points, pairs=summary.pairs, contrasts=contrasts, language=language
    )
    return _noting_other_sides(scores, len(table) - sum(map(len, sides.values())))


def evaluate_coverage(
    file: str | Path,
    *,
    against: Source,
    id: str,
    point: str,
    match: str | None = None,
    side: str | None = None,
    sheet: str | None = None,
) -> Scores:
    summary = read_summary(file)
    if summary.has_ids is False and category_key(id) != "row":
        raise InputError(
            f"The summary was made without --id, so its quotes cannot be found in {id!r}. "
            "Summarize with the same --id, or give row numbers in a column called row."
        )
    table = read_filled(against, {"id": id, "point": point, "match": match, "side": side}, sheet)
    table["id"], table["point"] = ids(table["id"]), names(table["point"], required=False)
    chosen = {name: [typed.strip() for typed in quoted] for name, quoted in summary.ids.items()}
    if not table["id"].isin([typed for quoted in chosen.values() for typed in quoted]).any():
        raise InputError(f"No quote's id is in {id!r}. Summarize with the same --id.")
    table = table[table["point"].notna()]
    if match:
        is_match = table["match"].map(category_key).map(_MATCHES)
        refuse(is_match.isna(), table["match"], "Use 1 or 0, yes or no, true or false.")
        table = table[is_match.astype(bool)]
    if side is None:
        rows = read_filled(Path(file).with_name("rows.csv"), {"id": "id", "side": "side"}, None)
        side_of = dict(zip(ids(rows["id"]), rows["side"], strict=True))
        table["side"] = table["id"].map(side_of).fillna("")
    sides = by_side(table, summary)
    matches = {name: zip(rows["id"], rows["point"], strict=True) for name, rows in sides.items()}
    scores = score_coverage(chosen, matches)
    if summary.has_ids is None:
        caution = f"The quotes' ids are their row numbers, and {id!r} was taken to hold the same."
        scores = replace(scores, notes=[*scores.notes, caution])
    return _noting_other_sides(scores, len(table) - sum(map(len, sides.values())))


def _summaries_beside(
    columns: dict[str, str],
    file: Any,
    summary: str | None,
    id: str | None,
    against: Source | None,
    side: str | None,
    sheet: str | None,
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """A row per summary with these columns, and the columns that name the rows."""
    if against is None and summary is not None and side is None:
        table = read_filled(file, {"summary": summary, **columns, "id": id}, sheet)
    elif against is None or summary is not None:
        raise InputError(
            "Give either --summary, for a table that holds everything, or --against, for a "
            "summary.json or extracts.csv."
        )
    elif side is not None:
        saved = read_summary(file)
        sides = by_side(read_filled(against, {**columns, "side": side}, sheet), saved)
        joined = [
            {name: "\n".join(rows[name].tolist()).strip() for name in columns}
            | {"summary": "\n".join(saved.quotes[side_name])}
            for side_name, rows in sides.items()
        ]
        return pd.DataFrame(joined), {"side": list(sides)}
    elif str(file).lower().endswith(".json"):
        raise InputError("A summary.json is scored side by side. Name the column with --side.")
    elif ((extracts := read_extracts(file))["scope"] == "side").any():
        raise InputError("These extracts are scored side by side. Name the column with --side.")
    elif (extracts["scope"] == "all").any():
        table = read_filled(against, columns, sheet)
        whole = {name: "\n".join(table[name].tolist()).strip() for name in columns}
        return pd.DataFrame([whole | {"summary": "\n".join(extracts["text"])}]), {}
    else:
        id = id_column(extracts, id, against, sheet)
        table = read_filled(against, {**columns, "id": id}, sheet)
        known = ids(table["id"]) if id else table.index.to_series().astype("str")
        wanted = extracts["id" if id else "row"]
        refuse(known.duplicated(), known, "An earlier row has the same id.")
        refuse(~wanted.isin(known), wanted, "The table given as --against has nothing for it.")
        table["summary"] = known.map((extracts["text"] + "\n").groupby(wanted).sum()).fillna("")
    blank = (table[list(columns)] == "").all(axis=1)
    refuse(blank & (table["summary"] != ""), table[next(iter(columns))], "Every summary needs one.")
    table = table[~blank]
    return table, {"row": table.index.to_numpy()} | ({"id": table["id"].tolist()} if id else {})


def _pair_labels(rows: pd.DataFrame) -> list[tuple[str, set[str]]]:
    labels = rows["pair"].str.split("[,;]")
    keys = [set(map(category_key, cell)) - {""} for cell in labels]
    return list(zip(rows["text"], keys, strict=True))


def _keyed(scores: Scores, keys: dict[str, Any]) -> Scores:
    return replace(scores, rows=keys | scores.rows)


def _noting_other_sides(scores: Scores, n_rows: int) -> Scores:
    notes = [f"Rows on no side of the summary, left out: {n_rows}."] if n_rows else []
    return replace(scores, notes=scores.notes + notes)
