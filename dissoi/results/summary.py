"""All that is known of one question's answers, as the writers need it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from dissoi.results.findings import FormLetter, Pair, SideFindings, Theme
from dissoi.results.respondents import Respondents
from dissoi.results.sides import Discovery, Inference


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SummaryRecord:
    signature: str
    settings: dict[str, Any]
    columns: dict[str, str]  # option name ("text", "side", ...) -> the column's full header
    discovery: Discovery | None
    inference: Inference | None
    sides: list[SideFindings]
    pairs: list[Pair]
    themes: list[Theme]
    campaigns: list[FormLetter]
    notes: list[str]
    rows: pd.DataFrame  # a line per input row
    point_rows: pd.DataFrame  # a line per row with a side: the point that it makes
    texts: list[str]  # per input row
    respondents: Respondents

    @property
    def estimated(self) -> bool:
        """Whether any row's side, and so the counts, came from a model."""
        return "estimated" in self.statuses

    @property
    def statuses(self) -> dict[str, int]:
        """How many rows have each status."""
        return self.rows["status"].value_counts(sort=False).to_dict()
