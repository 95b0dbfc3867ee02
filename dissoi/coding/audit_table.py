"""The table of an audit: a copy of the input, with each row's points as ticks."""

import numpy as np
import pandas as pd

from dissoi.coding.codes import Codes
from dissoi.results.coding import CHECKED, PROPOSED, SAMPLE, TICK, Frame, Matches, is_audit_column
from dissoi.tables.grid import name_key
from dissoi.tables.table import ORIGINAL_ROW


def audit_table(
    table: pd.DataFrame,
    text: int,
    frame: Frame,
    matches: Matches,
    has_answer: np.ndarray,
    codes: Codes | None,
    size: int,
    seed: int,
) -> pd.DataFrame:
    """`text` is the position of the answers. Up to `size` rows are drawn, and put on top.

    They stay in the order drawn, so that whoever stops half way has still checked a random sample.
    An earlier sample is kept, and so are other coded rows, which go on teaching.
    """
    is_coded, is_drawn = np.zeros((2, len(table)), dtype=bool)
    if codes:
        is_coded[codes.rows] = True
        is_drawn = is_coded & codes.is_drawn
    drawn = np.random.default_rng(seed).permutation(np.flatnonzero(has_answer & ~is_drawn))[:size]
    is_coded[drawn], is_drawn[drawn] = False, True

    made = np.zeros((len(table), len(frame.labels)), dtype=bool)
    made[matches.rows, matches.points] = True
    proposed, labels = np.full(len(table), "", dtype=object), np.array(frame.labels)
    proposed[drawn] = ["\n".join(f"• {label}" for label in labels[own]) for own in made[drawn]]
    ticks = np.array(["", "x"], dtype=object)
    others = [
        column
        for at, (header, column) in enumerate(table.items())
        if at != text and not is_audit_column(header) and name_key(header) != name_key(ORIGINAL_ROW)
    ]
    columns = [
        pd.Series(ticks[is_coded * 1], name=CHECKED),
        table.iloc[:, text],
        pd.Series(proposed, name=PROPOSED),
        *(pd.Series(ticks[made[:, at] * 1], name=f"{TICK} {own}") for at, own in enumerate(labels)),
        pd.Series("", table.index, name=TICK),
        *others,
        pd.Series(is_drawn * 1, name=SAMPLE),
        pd.Series(table.index + 1, name=ORIGINAL_ROW),
    ]
    rest = np.delete(np.arange(len(table)), drawn)
    order = np.append(drawn, rest[np.argsort(~is_drawn[rest], kind="stable")])
    return pd.concat(columns, axis=1).iloc[order].reset_index(drop=True)
