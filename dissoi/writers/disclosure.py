"""Which answers may be shown beside their subgroups."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import pandas as pd

from dissoi.coding.subgroups import SMALLEST_BASE, in_natural_order
from dissoi.writers.terms import Terms

WITHHELD = -1


def shown_subgroups(parts: Sequence[Terms]) -> dict[str, pd.Categorical]:
    """Each row's subgroups, missing where they would narrow it down to under five people.

    Sides are split by one column after another. What one question withholds, all do.
    """
    given = parts[0].summary.respondents.subgroups
    columns = {header: in_natural_order(column) for header, column in given.items()}
    answered = np.logical_or.reduce([say.is_counted for say in parts])
    withheld = {header: np.logical_not(answered) for header in columns}
    for say in parts if columns else ():
        rows = np.flatnonzero(say.is_counted)
        crowds = pd.factorize(say.summary.rows["side"].iloc[rows])[0]
        for header, (names, codes) in columns.items():
            shown = _safe(crowds, codes[rows])
            withheld[header][rows[shown == WITHHELD]] = True
            crowds = pd.factorize(crowds * (len(names) + 1) + shown + 1)[0]
    return {
        header: pd.Categorical.from_codes(np.where(withheld[header], WITHHELD, codes), names)
        for header, (names, codes) in columns.items()
    }


def _safe(crowds: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The codes, less those that under five rows of a crowd have."""
    order = np.random.default_rng(crc32(codes.tobytes())).permutation(len(codes))
    rows = pd.DataFrame({"crowd": crowds, "code": codes}).iloc[order]
    cells = rows.groupby(["crowd", "code"])["code"]
    size = cells.transform("size")
    is_small = size < SMALLEST_BASE
    # A few withheld rows would stand out as the rest, so some of the largest cell join them.
    stand_out = is_small.groupby(rows["crowd"]).transform("sum").between(1, SMALLEST_BASE - 1)
    largest = rows["code"].loc[size.groupby(rows["crowd"]).transform("idxmax")].to_numpy()
    can_go = (cells.cumcount() < SMALLEST_BASE) | (size < 2 * SMALLEST_BASE)
    hidden = is_small | (stand_out & (rows["code"] == largest) & can_go)
    return np.where(hidden.sort_index(), WITHHELD, codes)
