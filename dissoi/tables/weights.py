"""Survey weights, with a decimal point or a decimal comma."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError
from dissoi.tables.grid import shorten


def _number(decimal: str, thousands: str) -> str:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands}]\d{{3}})+)"
    return rf"^\+?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][+-]?\d+)?$"


def parse_weights(cells: pa.Array, is_used: np.ndarray, column: str) -> np.ndarray:
    """Rows that are set aside may lack a weight, and then weigh nothing."""
    encoded = cells.dictionary_encode()
    codes = encoded.indices.to_numpy()
    values = pc.replace_substring_regex(pc.utf8_normalize(encoded.dictionary, "NFKC"), "[ '’]", "")
    with_point, with_comma = _read(values, ".", ",")[codes], _read(values, ",", ".")[codes]
    # One convention holds for the column: the one that reads more of it.
    lead = np.isfinite(with_comma).sum() - np.isfinite(with_point).sum()
    weights = with_comma if lead > 0 else with_point

    def refuse(rows: np.ndarray, problem: str) -> None:
        if rows.any():
            row = int(rows.argmax())
            value = repr(shorten(cells[row].as_py())) if cells[row].as_py().strip() else "blank"
            raise InputError(f"Row {row + 1}: the weight in {column!r} is {value}. {problem}")

    refuse(is_used & ~np.isfinite(weights), "Every answer needs a number that is not negative.")
    if lead == 0:
        refuse(with_point > with_comma, "Its comma may mark decimals or thousands: use a point.")
    weights = np.where(np.isfinite(weights), weights, 0.0)
    if not weights[is_used].any():
        raise InputError(f"Every answer has the weight 0 in {column!r}.")
    return weights


def _read(values: pa.Array, decimal: str, thousands: str) -> np.ndarray:
    valid = pc.if_else(pc.match_substring_regex(values, _number(decimal, thousands)), values, None)
    plain = pc.replace_substring(pc.replace_substring(valid, thousands, ""), decimal, ".")
    return plain.cast(pa.float64()).to_numpy(zero_copy_only=False)
