"""What `dissoi evaluate` reads: columns of names and numbers, and the other verbs' results."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dissoi.errors import InputError
from dissoi.tables.categories import category_key, tidy_categories
from dissoi.tables.cells import as_text, unescape_formulas
from dissoi.tables.grid import shorten
from dissoi.tables.table import Source, is_standard_input, read_table

_EXTRACTS_CSV = ("row", "id", "side", "text", "scope")
_SUMMED_ROWS = 4  # with fewer, a last score may well equal their sum by chance
_THOUSANDS_OR_DECIMALS = r"[+-]?[1-9]\d{0,2},\d{3}"


class SavedQuotes(NamedTuple):
    """The parts of summary.json that are scored."""

    quotes: dict[str, list[str]]  # by side
    ids: dict[str, list[str]]  # by side
    pairs: list[list[str]]
    has_ids: bool | None  # None where they equal the row numbers and the file does not say


def read_summary(path: str | Path) -> SavedQuotes:
    """Read a summary.json, or the extracts.csv of a selector that was given sides."""
    if Path(path).suffix.lower() == ".csv":
        extracts = read_extracts(path)
        if (extracts["scope"] != "side").any():
            raise InputError(f"{path} has no sides. Run dissoi extract with --side.")
        quotes, ids = (
            extracts.groupby("side", sort=False)[key].agg(list).to_dict() for key in ("text", "id")
        )
        return SavedQuotes(quotes, ids, [], None if _is_numbered(extracts) else True)
    try:
        saved = json.loads(Path(path).expanduser().read_bytes())
        if saved["format"] in (1, 2):
            quotes, ids = (
                {str(s["name"]): [str(quote[key]) for quote in s["quotes"]] for s in saved["sides"]}
                for key in ("text", "id")
            )
            # Without a judge, the only pairs are those on the same subject.
            shown = saved["pairs"] or ([] if saved.get("judge") else saved.get("same_subject", []))
            pairs = [[str(quote["text"]) for quote in pair["quotes"]] for pair in shown]
            return SavedQuotes(quotes, ids, pairs, "id" in saved.get("columns", ["id"]))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{path} is not a summary.json from `dissoi summarize`.") from error
    raise InputError(f"{path} has format {saved['format']}, and this Dissoi reads formats 1 and 2.")


def read_extracts(source: Source) -> pd.DataFrame:
    return read_filled(source, {name: name for name in _EXTRACTS_CSV}, None).apply(ids)


def id_column(
    result: pd.DataFrame, named: str | None, against: Source, sheet: str | None
) -> str | None:
    """A result with ids of its own is matched by them, since the table's order may have changed."""
    if named or not _is_numbered(result):
        return named or "id"
    if is_standard_input(against):  # it cannot be read twice
        return None
    try:
        known = read_table(against, {"id": "id"}, sheet=sheet)["id"].str.strip()
    except InputError:
        return None
    in_order = known.eq((known.index + 1).astype("str")).all()
    if not in_order and result["id"].isin(known).all():
        raise InputError(
            "The result's ids are also its row numbers, and the table has them in another order. "
            "If the result was made with --id, pass --id here too. If not, make it again with --id."
        )
    return None


def _is_numbered(result: pd.DataFrame) -> bool:
    return bool(result["id"].eq(result["row"]).all())


def read_filled(source: Source, columns: Mapping[str, str | None], sheet: str | None) -> Any:
    """Trimmed cells, less the rows that are blank in all of them. The index counts rows from 1."""
    table = read_table(source, columns, sheet=sheet).apply(lambda cells: cells.str.strip())
    table.index += 1
    filled = (table != "").any(axis=1)
    if not filled.any():
        raise InputError("Every row is blank in the columns named.")
    return table[filled]


def refuse(bad: pd.Series, cells: pd.Series, problem: str) -> None:
    if bad.any():
        row = bad.idxmax()
        value = repr(shorten(cells[row])) if cells[row] else "blank"
        raise InputError(f"Row {row}: --{cells.name} is {value}. {problem}")


def names(cells: pd.Series, *, required: bool = True) -> pd.Series:
    """One spelling for each name; a blank one is refused or else missing."""
    tidy = pd.Series(tidy_categories(unescape_formulas(as_text(cells))), cells.index)
    if required:
        refuse(tidy.isna(), cells, "Every row needs one.")
    return tidy.rename(cells.name)


def ids(cells: pd.Series) -> pd.Series:
    """Ids as they were typed, before any writer guarded them against spreadsheets."""
    return pd.Series(unescape_formulas(as_text(cells)), cells.index, "str", cells.name)


def numbers(cells: pd.Series, *, required: bool = True) -> pd.Series:
    """Signed numbers and percentages, with a decimal point or a decimal comma throughout."""
    text = cells.str.normalize("NFKC").str.replace("−", "-").str.removesuffix("%").str.strip()
    has_comma = text.str.contains(",", regex=False)
    doubtful = text[has_comma].str.fullmatch(_THOUSANDS_OR_DECIMALS).all()
    if doubtful or text.str.contains(".", regex=False).any():
        refuse(has_comma, cells, "Its comma may mark decimals or thousands: use a point only.")
    values = pd.to_numeric(text.str.replace(",", "."), errors="coerce").astype(float)
    refuse(~np.isfinite(values) & ((cells != "") | required), cells, "It must be a number.")
    above = values.iloc[:-1]
    if (above > 0).sum() >= _SUMMED_ROWS and np.isclose(values.iloc[-1], above.sum(), rtol=1e-3):
        is_last = pd.Series(cells.index == cells.index[-1], cells.index)
        refuse(is_last, cells, "That is the sum of the rows above: delete the totals row.")
    return values / np.where(cells.str.endswith("%"), 100, 1)


def by_side(table: pd.DataFrame, summary: SavedQuotes) -> dict[str, pd.DataFrame]:
    """The table's rows for each side of the summary, however the table spells that side."""
    found = dict(iter(table.groupby(names(table["side"], required=False))))
    spelling = {category_key(str(name)): name for name in found}
    for side in summary.quotes:
        if category_key(side) not in spelling:
            listed = ", ".join(repr(shorten(str(name))) for name in list(found)[:10])
            raise InputError(f"The summary has the side {side!r}, but --side has only: {listed}.")
    return {side: found[spelling[category_key(side)]] for side in summary.quotes}
