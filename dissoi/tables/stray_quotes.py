"""Two stray quotation marks on different lines are valid CSV, and make one cell of many rows."""

import re
from collections.abc import Sequence
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError
from dissoi.tables.grid import shorten

_SAMPLED_ROWS = 10_000


def refuse_swallowed_rows(columns: Sequence[pa.Array], separator: str, text: str) -> None:
    """Such a cell has a row's worth of separators to each line, and values of other columns."""
    width, mark = len(columns), re.escape(separator)

    @cache
    def shapes_in(at: int) -> set[str]:
        return {_shape(value) for value in columns[at][:_SAMPLED_ROWS].unique().to_pylist()}

    for at, column in enumerate(columns):
        several_lines = column.filter(pc.match_substring_regex(column, r"[\r\n]"))
        in_prose = pc.count_substring_regex(several_lines, rf"{mark} ")
        marks = pc.subtract(pc.count_substring(several_lines, separator), in_prose)
        line_ends = pc.count_substring_regex(several_lines, r"[\r\n]+")
        fits = pc.greater_equal(marks, pc.multiply(line_ends, width - 1))
        for cell in several_lines.filter(fits).to_pylist():
            # Its last line would begin a row, and its first line end one.
            first, *_, last = re.split(r"[\r\n]+", cell)
            values = last.split(separator, at)[:-1] + first.rsplit(separator, width - 1 - at)[1:]
            if len(values) < width - 1 or (width == 2 and re.match(r"\d+,\d", last)):
                continue
            others = (other for other in range(width) if other != at)
            known = [_shape(v) in shapes_in(o) for o, v in zip(others, values, strict=True) if v]
            if 2 * sum(known) >= len(known) > 0:
                start = max(0, text.find('"' + cell.replace('"', '""')))
                raise InputError(
                    f"Line {len(text[: start + 1].splitlines())} opens a quotation mark that "
                    f"swallows the rows below it: {shorten(first)}\nRemove the mark. If the "
                    "cell is right as it is, save the table as xlsx."
                )


def _shape(value: str) -> str:
    """Numbers and ids are all alike."""
    return re.sub(r"[\w-]*\d[\w-]*", "0", value[:100])
