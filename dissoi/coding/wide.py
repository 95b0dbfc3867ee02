"""wide.csv: a line for each input row and a 0/1 column for each point, to join to the survey."""

import numpy as np
import pandas as pd
import regex

from dissoi.results.summary import SummaryRecord

_LONGEST_NAME = 32  # in bytes, which SAS and Stata allow


def wide_table(summary: SummaryRecord) -> pd.DataFrame:
    """A row that is in no base is blank throughout, so a column's mean is that point's share."""
    lines = summary.point_rows
    rows, numbers = lines["row"].to_numpy() - 1, lines["point"].to_numpy(int, na_value=0)
    made = np.zeros((len(summary.points) + 1, len(summary.rows)), dtype=np.int8)
    made[numbers, rows] = 1
    is_left_out = ~made.any(axis=0)
    points = {
        _name(point.number, point.label): pd.arrays.IntegerArray(made[point.number], is_left_out)
        for point in summary.points
    }
    return summary.rows[["row", "id", "side"]].assign(text=pd.array(summary.texts, "str"), **points)


def _name(number: int, label: str) -> str:
    """A variable name that SPSS and R take as it is."""
    words = regex.findall(r"[\p{L}\p{M}\d]+", regex.sub("['’]", "", label.lower()))
    name = "_".join([f"p{number}", *words]).encode()
    return name[:_LONGEST_NAME].decode(errors="ignore").rstrip("_")
