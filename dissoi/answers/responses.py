"""One question's answers: one entry per data row, with what became of that row."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dissoi.results.respondents import Respondents

NO_SIDE = -1


class Status(IntEnum):
    """Whether a row's text is used. Later stages add how its side came about."""

    ANSWER = 0
    EMPTY = 1
    NO_WORDS = 2
    NON_ANSWER = 3
    OTHER_SIDE = 4
    FILTERED_OUT = 5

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

    respondents: Respondents
    columns: dict[str, str]  # option name ("text", "side", ...) -> the column's full header
    texts: list[str]  # verbatim; "" for an empty cell
    status: np.ndarray  # Status values
    side_names: list[str]  # the sides to compare, largest first; [] without a side column
    sides: np.ndarray  # index into side_names, or NO_SIDE
    original: np.ndarray  # the row modelled in place of this one: itself, unless it is a copy
    campaigns: list[Campaign]
