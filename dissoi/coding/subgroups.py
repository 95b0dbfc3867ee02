"""The values of a `--by` column as a table shows them."""

import re

import numpy as np
import pandas as pd

from dissoi.answers.privacy import SMALL_GROUPS, SMALLEST_SUBGROUP
from dissoi.tables.grid import name_key

NOT_STATED = "Not stated"
SMALLEST_BASE = SMALLEST_SUBGROUP  # also within a side, where pooling did not look
_BELOW = re.compile(r"(?:under|below|less than|fewer than|younger than|up to|<=?|≤)\s*(?=\W?\d)")
_ABOVE = re.compile(r"(?:over|above|more than|older than|at least|>=?|≥)\s*(?=\W?\d)")
_NUMBER = re.compile(r"((?:^-)?\d+(?:[,. ]\d{3}(?!\d))*(?:[.,]\d+)?[km]?(?![a-z])|\d+)")
_THOUSANDS = re.compile(r"(?<!^0)[,. ](?=\d{3}(?!\d))")


def in_natural_order(column: pd.Categorical) -> tuple[list[str], np.ndarray]:
    """The names in order, with blanks last as "Not stated", and each row's place among them."""
    stated = [name for name in column.categories if name_key(name) != name_key(NOT_STATED)]
    names = sorted(stated, key=_natural_key)
    codes = column.set_categories(names).codes.astype(np.int64)
    return [*names, NOT_STATED], np.where(codes < 0, len(names), codes)


def _natural_key(name: str) -> tuple[bool, list[str | float], str]:
    """Numbers count by value: "Under 18" comes before "18-29", and "$5,000" before "$10,000"."""
    key = name_key(name)
    below, above = _BELOW.match(key), _ABOVE.match(key)
    bound = below or above
    parts = _NUMBER.split(key[bound.end() :] if bound else key)
    values = [_value(part) if at % 2 else part for at, part in enumerate(parts)]
    if bound and len(values) > 1:
        values[1] = np.nextafter(values[1], -np.inf if below else np.inf)
    return name == SMALL_GROUPS, values, name


def _value(number: str) -> float:
    digits = _THOUSANDS.sub("", number.rstrip("km")).replace(",", ".")
    return float(digits) * {"k": 1e3, "m": 1e6}.get(number[-1], 1)
