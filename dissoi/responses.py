"""The table after reading: one entry per data row, with what became of that row."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
import pandas as pd

NO_SIDE = -1


class Status(IntEnum):
    """Whether a row's text is used. Later stages add how its side came about."""

    ANSWER = 0
    EMPTY = 1
    NO_WORDS = 2
    NON_ANSWER = 3
    OTHER_SIDE = 4

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Campaign:
    """A form letter. Rows are positions, from 0."""

    original: int
    rows: np.ndarray


@dataclass(frozen=True)
class Responses:
    """Arrays have one entry per data row of the input, in order."""

    texts: list[str]  # verbatim; "" for an empty cell
    ids: list[str]  # as typed; the row number without an id column
    status: np.ndarray  # Status values
    side_names: list[str]  # the sides to compare, largest first; [] without a side column
    sides: np.ndarray  # index into side_names, or NO_SIDE
    given_sides: pd.Categorical | None  # every row's tidied side, also those left out
    original: np.ndarray  # the row modelled in place of this one: itself, unless it is a copy
    campaigns: list[Campaign]
    weights: np.ndarray  # survey weights; ones without a weight column
    subgroups: pd.Categorical | None  # --by
    groups: pd.Categorical | None  # --group
    columns: dict[str, str]  # option name ("text", "side", ...) -> the column's full header
    source: Path | None  # the file or folder read, which no output may overwrite
