"""From a table, read once, to its respondents and each question's responses."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from dissoi.answers.narrowing import Condition, conditions_of, joined, meeting
from dissoi.answers.non_answers import classify
from dissoi.answers.privacy import masked, pooled, shown_ids, shown_values
from dissoi.answers.responses import NO_SIDE, Responses, Status
from dissoi.errors import InputError
from dissoi.results.coding import is_audit_column
from dissoi.results.respondents import Respondents
from dissoi.settings import TableSettings, listed
from dissoi.tables.categories import category_key, choose_sides, refuse_typos, tidy_categories
from dissoi.tables.cells import in_one_piece, is_blank
from dissoi.tables.table import Source, Table, path_of, read_columns
from dissoi.tables.weights import parse_weights


def read_responses(source: Source, **settings: Any) -> Responses:
    """One question's responses. The keywords are the fields of `TableSettings`."""
    if len(listed(settings.get("text"))) > 1:
        raise InputError("Only summarize takes several --text columns.")
    return read_questions(source, TableSettings(**settings))[0]


def read_questions(source: Source, settings: TableSettings) -> list[Responses]:
    """Read a file, a folder, standard input ("-"), a DataFrame, a Series or a list of texts."""
    conditions = conditions_of(settings.where)
    table = _read(source, settings, conditions)
    is_kept = _kept(table, conditions)
    typed = {key: table.cells[key] for key in table.keys_of("text")}
    if not settings.keep_contacts:
        table.cells.update({key: masked(cells) for key, cells in typed.items()})
    statuses = {key: _statuses(table, key, is_kept, settings) for key in table.keys_of("text")}
    answered = np.any([status == Status.ANSWER for status in statuses.values()], axis=0)

    given, side_names = _categories(table, "side"), []
    if given is not None:
        given = joined(given, settings.join, table.headers["side"]) if settings.join else given
        if settings.sides is None:
            refuse_typos(given, table.cells["text"], table.headers["side"])
        chosen = choose_sides(given, answered, settings.sides, table.headers["side"])
        side_names = given.categories[chosen].tolist()
        if settings.sides is not None:
            is_other = (given.codes >= 0) & ~np.isin(given.codes, chosen) & is_kept
            answered &= ~is_other
            for status in statuses.values():
                status[is_other] = Status.OTHER_SIDE
    respondents = _respondents(table, given, answered, path_of(source), settings)
    return [
        _responses(table, key, typed[key], statuses[key], respondents, side_names)
        for key in statuses
    ]


def _read(source: Source, settings: TableSettings, conditions: list[Condition]) -> Table:
    wanted = {
        f"{option} {at + 1}" if at else option: name
        for option, names in {
            "text": listed(settings.text),
            **{option: listed(getattr(settings, option)) for option in TableSettings.COLUMNS},
            "codes": listed(settings.codes),
            "where": [condition.column for condition in conditions],
        }.items()
        for at, name in enumerate(names)
    }
    is_folder = (path := path_of(source)) is not None and path.is_dir()
    if is_folder:
        wanted = {option: option for option in ("text", "side", "id")} | wanted
    table = read_columns(source, wanted, sheet=settings.sheet, needs="text", also=is_audit_column)
    table.cells.update({key: in_one_piece(column) for key, column in table.cells.items()})
    if is_folder and settings.side is None and (~is_blank(table.cells["side"].unique())).sum() < 2:
        del table.cells["side"], table.headers["side"]
    for option in ("sides", "join"):
        if getattr(settings, option) is not None and "side" not in table.cells:
            raise InputError(
                f"--{option} picks values of the side column. Name that column with --side."
            )
    for option in TableSettings.COLUMNS:
        if option != "by" and len(table.keys_of(option)) > 1:
            raise InputError(f"--{option} takes one column.")
    if len(table.keys_of("codes")) not in (0, len(table.keys_of("text"))):
        raise InputError("Give one --codes for each --text, in the same order.")
    for option in ("text", "by", "codes"):
        positions = [table.positions[key] for key in table.keys_of(option)]
        if len(set(positions)) < len(positions):
            raise InputError(f"--{option} names the same column twice.")
    return table


def _kept(table: Table, conditions: list[Condition]) -> np.ndarray:
    """Several values of one column are alternatives; all columns must fit."""
    is_kept = np.ones(len(table.cells["text"]), dtype=bool)
    keys = table.keys_of("where")
    for position, key in {table.positions[key]: key for key in keys}.items():
        own = [c for c, k in zip(conditions, keys, strict=True) if table.positions[k] == position]
        is_kept &= meeting(own, table.cells[key], table.headers[key])
    if not is_kept.any():
        raise InputError("No row meets every --where.")
    return is_kept


def _statuses(table: Table, key: str, is_kept: np.ndarray, settings: TableSettings) -> np.ndarray:
    status = classify(table.cells[key])
    if meant := {category_key(text) for text in listed(settings.keep_answer)}:
        rows = np.flatnonzero(status == Status.NON_ANSWER)
        typed = table.cells[key].take(rows).to_pylist()
        status[rows[[category_key(text) in meant for text in typed]]] = Status.ANSWER
    status[~is_kept] = Status.FILTERED_OUT
    if not (status == Status.ANSWER).any():
        raise InputError(
            f"The column {table.headers[key]!r} holds no answers: every cell "
            f"{'' if is_kept.all() else 'that --where keeps '}is empty, a non-answer "
            "or without words. Is it the right --text?"
        )
    return status


def _categories(table: Table, key: str) -> pd.Categorical | None:
    return tidy_categories(table.cells[key]) if key in table.cells else None


def _respondents(
    table: Table,
    given: pd.Categorical | None,
    answered: np.ndarray,
    path: Path | None,
    settings: TableSettings,
) -> Respondents:
    cells, headers = table.cells, table.headers
    weights = np.ones(len(answered))
    if "weight" in cells:
        weights = parse_weights(cells["weight"], answered, headers["weight"])
    row_numbers = pa.array(np.arange(len(answered)) + 1).cast(pa.large_string())
    ids = cells.get("id", row_numbers)
    shown, typed_ids = (
        ids if settings.keep_contacts else shown_ids(ids, row_numbers),
        ids.to_pylist(),
    )
    subgroups: dict[str, pd.Categorical] = {}
    for key in table.keys_of("by"):
        is_named = headers[key] and headers[key] not in subgroups
        name = headers[key] if is_named else f"{headers[key]} (column {table.positions[key] + 1})"
        subgroups[name.strip()] = pooled(tidy_categories(cells[key]), answered)
    conditions = conditions_of(settings.where)
    values = [one.value for one in conditions]
    values = values if settings.keep_contacts else shown_values(values)
    return Respondents(
        ids=typed_ids if shown.equals(ids) else shown.to_pylist(),
        typed_ids=typed_ids,
        weights=weights,
        given_sides=given,
        subgroups=subgroups,
        groups=_categories(table, "group"),
        true_sides=_categories(table, "label"),
        where=[
            (headers[key], value, one.is_wanted)
            for key, one, value in zip(table.keys_of("where"), conditions, values, strict=True)
        ],
        source=path and path.absolute(),
    )


def _responses(
    table: Table,
    key: str,
    typed: pa.Array,
    status: np.ndarray,
    respondents: Respondents,
    side_names: list[str],
) -> Responses:
    texts, is_answer = table.cells[key], status == Status.ANSWER
    side_of_row = np.full(len(texts), NO_SIDE)
    if (given := respondents.given_sides) is not None:
        # Every question keeps the sides in one order, less any that did not answer it.
        present = set(given[is_answer].unique())
        side_names = [name for name in side_names if name in present]
        if not side_names:
            raise InputError(f"Nobody with a side answers in the column {table.headers[key]!r}.")
        weighed = set(given[is_answer & (respondents.weights > 0)].unique())
        if weightless := [name for name in side_names if name not in weighed]:
            raise InputError(
                f"Every answer of the side {weightless[0]!r} has the weight 0, so it has no "
                "shares. Leave it out with --sides, or leave out --weight."
            )
        side_of_row = given.set_categories(side_names).codes.astype(np.int64)
    shared = {option: table.headers.get(option) for option in TableSettings.COLUMNS}
    codes = key.replace("text", "codes")
    shared["codes"] = table.headers.get(codes)
    return Responses(
        respondents=respondents,
        columns={"text": table.headers[key]} | {o: h for o, h in shared.items() if h is not None},
        texts=texts.to_pylist(),
        status=status,
        side_names=side_names,
        sides=side_of_row,
        typed=typed,
        codes=table.cells.get(codes),
        audit_columns=[(table.headers[also], table.cells[also]) for also in table.keys_of("also")],
    )
