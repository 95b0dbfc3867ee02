"""One coding against another, point by point."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dissoi.coding.codes import NO_POINT, split_codes
from dissoi.errors import InputError
from dissoi.research.scoring.inputs import read_filled
from dissoi.research.scoring.label_tables import true_labels
from dissoi.research.scoring.scores import Scores
from dissoi.signature import sign
from dissoi.tables.categories import category_key
from dissoi.tables.cells import as_text
from dissoi.tables.table import Source, read_table
from evaluation.agreement import agreement, micro_agreement


def score_codes(truth: Iterable[Any], codes: Iterable[Any]) -> Scores:
    """Precision, recall, F1 and Cohen's kappa, over all points and in `rows` for each.

    A row's codes are a list of labels, or labels joined by "|"; "none" or an empty list is no
    point. A row that is blank in either coding is left out.
    """
    first, second = ([_joined(cell) for cell in coding] for coding in (truth, codes))
    if len(first) != len(second):
        raise InputError(f"One coding has {len(first):,} rows, and the other {len(second):,}.")
    labels, rows, members = split_codes(as_text(first + second), "codes")
    points = [at for at, label in enumerate(labels) if category_key(label) != NO_POINT]
    both = np.intersect1d(rows, rows - len(first))
    if not len(both) or not points:
        raise InputError("No row is coded in both codings, or neither names a point.")
    true, found = (members[np.searchsorted(rows, both + by)][:, points] for by in (0, len(first)))
    each, overall = agreement(true, found), micro_agreement(true, found)
    notes = [f"Rows coded in both: {len(both):,} of {len(first):,}."]
    if n_alone := (true.any(axis=0) != found.any(axis=0)).sum():
        notes.append(f"Labels that only one coding uses: {n_alone}. Points are matched by label.")
    return Scores(
        {
            "precision": float(overall.precision),
            "recall": float(overall.recall),
            "micro_f1": float(overall.f1),
            "macro_f1": float(pd.Series(each.f1).mean()),
            "mean_kappa": float(pd.Series(each.kappa).mean()),
        },
        sign("codes"),
        {"label": [labels[at] for at in points], "true": true.sum(axis=0)}
        | {"found": found.sum(axis=0), **each._asdict()},
        notes,
    )


def evaluate_codes(
    file: Source,
    *,
    label: str,
    against: Source | None = None,
    id: str | None = None,
    codes: str | None = None,
    sheet: str | None = None,
) -> Scores:
    if against is None and codes is not None and id is None:
        table = read_table(file, {"label": label, "codes": codes}, sheet=sheet)
        return score_codes(table["label"], table["codes"])
    if against is None or codes is not None:
        raise InputError("Give --codes for a table, or --against for a points.csv.")
    lines = read_filled(file, {name: name for name in ("row", "id", "label", "given")}, None)
    lines["label"] = lines["label"].replace("", NO_POINT) + "|"
    rows = lines.groupby("row", as_index=False, sort=False).agg(
        {"id": "first", "label": "sum", "given": "first"}
    )
    is_given = rows["given"].str.lower() == "true"
    truth = true_labels(rows, against, label, id, sheet, whole=False)
    scores = score_codes(truth, rows["label"].mask(is_given))
    notes = [f"Rows whose codes were given, left out: {is_given.sum():,}."] * bool(is_given.any())
    return replace(scores, notes=notes + scores.notes)


def _joined(cell: Any) -> Any:
    is_list = isinstance(cell, Iterable) and not isinstance(cell, str)
    return "|".join(map(str, cell)) or NO_POINT if is_list else cell
