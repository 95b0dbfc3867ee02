"""Cells as Arrow strings, the form in which tables are both read and written."""

from datetime import datetime, time
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# A leading apostrophe keeps a cell text. One already there gains another, so it can be undone.
_FORMULA = r"'*[=+\-@\t\r]"
_NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
_LARGEST_EXACT_FLOAT = 2**53


def cell_text(value: Any) -> str:
    """A typed value as its owner sees it: 1 rather than 1.0, and nothing for a missing one."""
    if isinstance(value, str):
        # Half of an emoji, cut by a length limit, cannot be encoded.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float | np.floating) and value.is_integer():
        return str(int(value) if abs(float(value)) <= _LARGEST_EXACT_FLOAT else value)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def as_text(values: Any) -> pa.Array:
    """A list, Series or Arrow column as one array of strings without nulls."""
    try:
        array = (
            values if isinstance(values, pa.ChunkedArray) else pa.array(values, from_pandas=True)
        )
    except pa.ArrowException, OverflowError, UnicodeError:  # mixed types
        return pa.array(map(cell_text, values), pa.large_string())
    if pa.types.is_dictionary(array.type):
        array = array.cast(array.type.value_type)
    if array.type in (pa.string(), pa.large_string()) or pa.types.is_integer(array.type):
        array = array.cast(pa.large_string())
    elif array.type in (pa.float32(), pa.float64()):
        array = _float_text(array)
    elif pa.types.is_boolean(array.type):
        array = pc.if_else(array, "True", "False").cast(pa.large_string())
    else:
        array = pa.array(map(cell_text, array.to_pylist()), pa.large_string())
    return in_one_piece(array.fill_null(""))


def in_one_piece(cells: pa.Array | pa.ChunkedArray) -> pa.Array:
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def is_blank(cells: pa.Array) -> np.ndarray:
    blank = pc.or_(pc.equal(pc.binary_length(cells), 0), pc.utf8_is_space(cells))
    return blank.to_numpy(zero_copy_only=False)


def escape_formulas(cells: pa.Array) -> pa.Array:
    risky = pc.match_substring_regex(cells, f"^{_FORMULA}")
    if not risky.true_count:
        return cells
    risky = pc.and_not(risky, pc.match_substring_regex(cells, _NUMBER))
    return pc.if_else(risky, pc.binary_replace_slice(cells, 0, 0, "'"), cells)


def unescape_formulas(cells: pa.Array) -> pa.Array:
    escaped = pc.match_substring_regex(cells, f"^'{_FORMULA}")
    return pc.if_else(escaped, pc.binary_replace_slice(cells, 0, 1, ""), cells)


def _float_text(numbers: pa.Array) -> pa.Array:
    # Arrow would spell a long numeric id with an exponent.
    small = pc.less_equal(pc.abs(numbers), float(_LARGEST_EXACT_FLOAT))
    whole = pc.and_(small, pc.equal(pc.floor(numbers), numbers))
    integers = pc.if_else(whole, numbers, None).cast(pa.int64())
    others = pc.if_else(pc.or_(whole, pc.is_nan(numbers)), None, numbers)
    return pc.coalesce(integers.cast(pa.large_string()), others.cast(pa.large_string()))
