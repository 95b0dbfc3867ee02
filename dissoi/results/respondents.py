"""The people of a table, whichever question they answer."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Respondents:
    """Lists and arrays have one entry per data row of the input, in order."""

    ids: list[str]  # for readers: the row number without an id, or for one that is a contact detail
    typed_ids: list[str]  # for rows.csv, which is joined to the table
    weights: np.ndarray  # survey weights; ones without a weight column
    given_sides: pd.Categorical | None  # every row's tidied side, also those left out
    subgroups: dict[str, pd.Categorical]  # --by, under each column's header
    groups: pd.Categorical | None  # --group
    true_sides: pd.Categorical | None  # --label, which only scores a finished fit
    where: list[tuple[str, str, bool]]  # --where: a header, a value, and whether it is wanted
    source: Path | None  # the file or folder read, which no output may overwrite
