"""points.csv: a line for each row and point that it makes, and one for a row that makes none."""

import numpy as np
import pandas as pd

from dissoi.answers.responses import NO_SIDE, Responses
from dissoi.answers.row_table import numbers
from dissoi.results.coding import Frame, Matches


def point_rows(
    responses: Responses, names: list[str], sides: np.ndarray, frame: Frame, matches: Matches
) -> pd.DataFrame:
    """Only rows with a side have lines."""
    in_base = sides != NO_SIDE
    kept = np.flatnonzero(in_base[matches.rows])
    unmatched = np.flatnonzero(in_base & (np.bincount(matches.rows, minlength=len(sides)) == 0))
    rows = np.append(matches.rows[kept], unmatched)
    entries = np.append(kept, np.full(len(unmatched), -1))
    order = np.lexsort([np.append(matches.points, -1)[entries], rows])
    rows, entries = rows[order], entries[order]

    def per_line(values: np.ndarray, missing: float) -> np.ndarray:
        return np.append(values, missing)[entries]

    points, start, end = (per_line(of, -1) for of in (matches.points, matches.start, matches.end))
    texts = responses.texts
    spans = zip(rows.tolist(), start.tolist(), end.tolist(), strict=True)
    return pd.DataFrame(
        {
            "row": rows + 1,
            "id": pd.array(responses.respondents.ids, dtype="str")[rows],
            "side": pd.array(names, dtype="str")[sides[rows]],
            "point": numbers(points + 1),
            "label": pd.array(frame.labels, dtype="str").take(points, allow_fill=True),
            "text": pd.array([texts[row][a:b] or None for row, a, b in spans], dtype="str"),
            "similarity": per_line(matches.similarity, np.nan).round(3),
            "start": pd.arrays.IntegerArray(start.astype(np.int64), start < 0),
            "end": pd.arrays.IntegerArray(end.astype(np.int64), end < 0),
            "given": np.isin(rows, matches.coded),
        }
    )
