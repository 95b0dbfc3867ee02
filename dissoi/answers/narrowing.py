"""What the user says of a table's values: which rows to keep, and which sides are one."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from dissoi.errors import InputError
from dissoi.tables.categories import category_key, named_codes, tidy_categories
from dissoi.tables.cells import cell_text


class Condition(NamedTuple):
    column: str
    value: str  # "" for a blank cell
    is_wanted: bool


def conditions_of(where: Mapping[str, Any] | Sequence[str] | str | None) -> list[Condition]:
    """From "COL=VALUE" and "COL!=VALUE", or from a dict of columns and their wanted values."""
    if isinstance(where, Mapping):
        return [
            Condition(column, cell_text(value), True)
            for column, values in where.items()
            for value in (values if pd.api.types.is_list_like(values) else [values])
        ]
    conditions = []
    for entry in [where] if isinstance(where, str) else where or []:
        column, equals, value = str(entry).partition("=")
        if not (equals and column.removesuffix("!").strip()):
            raise InputError(f'--where takes "COL=VALUE" or "COL!=VALUE", not {entry!r}.')
        conditions.append(Condition(column.removesuffix("!"), value, not column.endswith("!")))
    return conditions


def meeting(conditions: list[Condition], cells: pa.Array, header: str) -> np.ndarray:
    """The rows of one column that have any of its wanted values, and no unwanted one."""
    values = tidy_categories(cells)
    codes: dict[bool, list[int]] = {True: [], False: []}
    for _, value, is_wanted in conditions:
        named = named_codes([value], values, header, "where") if value.strip() else [-1]
        codes[is_wanted] += named
    is_kept = ~np.isin(values.codes, codes[False])
    return is_kept & np.isin(values.codes, codes[True]) if codes[True] else is_kept


def joined(
    sides: pd.Categorical, join: Mapping[str, str | Sequence[str]], header: str
) -> pd.Categorical:
    """Each name in `join` takes the place of its values, and of a value spelt like itself."""
    names = sides.categories.tolist()
    new: dict[int, str] = {}
    for name, values in join.items():
        alike = [at for at, old in enumerate(names) if category_key(old) == category_key(name)]
        for code in named_codes(values, sides, header, "join") + alike:
            if new.setdefault(code, name) != name:
                raise InputError(f"--join puts {names[code]!r} in both {new[code]!r} and {name!r}.")
    renamed = tidy_categories(pa.array([new.get(code, name) for code, name in enumerate(names)]))
    return renamed.take(sides.codes, allow_fill=True)
