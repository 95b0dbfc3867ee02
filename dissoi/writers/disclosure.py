"""Which answers may be shown beside their subgroups."""

import numpy as np
import pandas as pd

from dissoi.writers.wording import Wording

SMALLEST = 5  # people who share whatever is shown about any one of them
WITHHELD = -1


def shown_subgroups(parts: list[Wording]) -> dict[str, pd.Categorical]:
    """Each row's subgroups, missing where they would narrow it down to under five people.

    Sides are split by one column after another. What one question withholds, all do.
    """
    columns = parts[0].summary.respondents.subgroups
    codes = {header: column.codes.astype(int) for header, column in columns.items()}
    answered = np.logical_or.reduce([say.is_counted for say in parts])
    withheld = {header: ~answered for header in columns}
    for say in parts if columns else ():
        rows = np.flatnonzero(say.is_counted)
        crowds = pd.factorize(say.summary.rows["side"].iloc[rows])[0]
        for header, column in codes.items():
            shown = _safe(crowds, column[rows])
            withheld[header][rows[shown == WITHHELD]] = True
            crowds = pd.factorize(crowds * (column.max() + 2) + shown + 1)[0]
    return {
        header: pd.Categorical.from_codes(
            np.where(withheld[header], WITHHELD, codes[header]), dtype=column.dtype
        )
        for header, column in columns.items()
    }


def _safe(crowds: np.ndarray, codes: np.ndarray) -> np.ndarray:
    width = codes.max(initial=0) + 2
    cells, cell_of_row, sizes = np.unique(
        crowds * width + codes + 1, return_inverse=True, return_counts=True
    )
    crowd = cells // width
    hidden = (sizes < SMALLEST) | (cells % width == 0)
    # A few withheld rows would stand out as the rest, so the next smallest cell joins them.
    rest = np.bincount(crowd, sizes * hidden)
    by_size = np.lexsort((sizes, crowd))
    by_size = by_size[~hidden[by_size]]
    smallest = by_size[np.unique(crowd[by_size], return_index=True)[1]]
    hidden[smallest] = (rest[crowd[smallest]] > 0) & (rest[crowd[smallest]] < SMALLEST)
    return np.where(hidden[cell_of_row], WITHHELD, codes)
