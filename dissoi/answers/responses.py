"""One question's answers: one entry per data row, with what became of that row."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa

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
    ATTACHMENT_ONLY = 6

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Responses:
    """Arrays have one entry per data row of the input, in order."""

    respondents: Respondents
    columns: dict[str, str]  # option name ("text", "side", ...) -> the column's full header
    texts: list[str]  # as typed, but for contact details; "" for an empty cell
    status: np.ndarray  # Status values
    side_names: list[str]  # the sides to compare, largest first; [] without a side column
    sides: np.ndarray  # index into side_names, or NO_SIDE
    typed: pa.Array  # with the contact details: only for matching a parser's output
    codes: pa.Array | None = None  # the --codes column
    audit_columns: Sequence[tuple[str, pa.Array]] = ()  # with their headers
