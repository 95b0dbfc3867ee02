"""Two stray quotation marks on different lines are valid CSV, and make one cell of many rows."""

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError
from dissoi.tables.grid import shorten

_SURELY_A_ROW = 4  # cells; with fewer, careless commas in prose can look like one


def refuse_swallowed_rows(columns: Sequence[pa.Array], separator: str, text: str) -> None:
    """Such a cell has a row's worth of separators to each line, and values of other columns."""
    width, mark = len(columns), re.escape(separator)
    for at, column in enumerate(columns):
        several_lines = column.filter(pc.match_substring_regex(column, r"[\r\n]"))
        marks = pc.count_substring_regex(several_lines, rf"{mark}[^ ]|{mark}$")
        doubled = pc.count_substring(several_lines, separator * 2)
        line_ends = pc.count_substring_regex(several_lines, r"[\r\n]+")
        fits = pc.greater_equal(pc.add(marks, doubled), pc.multiply(line_ends, width - 1))
        if not (cells := several_lines.filter(fits).to_pylist()):
            continue
        # The last line begins like a row; in the first column, the first line ends like one.
        edge = 0 if at else -1
        shapes = set(_shapes(columns[edge]).unique().to_pylist()) - {""}
        for cell in cells:
            lines = re.split(r"[\r\n]+", cell)
            values = lines[-1 - edge].split(separator)
            is_known = len(values) > 1 and _shapes(pa.array(values))[edge].as_py() in shapes
            is_sum = width == 2 and re.match(r"\d+,\d{3}\b", lines[-1])
            is_wide = width >= _SURELY_A_ROW and len(values) > (at or width - 1)
            if (is_known and not is_sum) or is_wide:
                start = max(0, text.find('"' + cell.replace('"', '""')))
                raise InputError(
                    f"Line {len(text[: start + 1].splitlines())} opens a quotation mark that "
                    f"swallows the rows below it: {shorten(lines[0])}\nRemove the mark. If the "
                    "cell is right as it is, save the table as xlsx."
                )


def _shapes(values: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(values, r"\S*\d\S*", "0")
