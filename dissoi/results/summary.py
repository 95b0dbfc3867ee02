"""All that is known of one question's answers, as the writers need it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from dissoi.results.coding import Accuracy
from dissoi.results.findings import Count, FormLetter, Pair, Point, Quote, SideFindings, Theme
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
    needs_answer: list[Quote]  # long comments unlike the rest, those that say most first
    attachment_only: list[Quote]
    notes: list[str]
    rows: pd.DataFrame  # a line per input row
    point_rows: pd.DataFrame  # a line per row with a side: the point that it makes
    texts: list[str]  # per input row
    respondents: Respondents
    question: str  # --question, or else the header of the text column
    points: list[Point]  # the frame, commonest first
    unmatched: Count  # everyone whom no point covers
    common_ground: list[Pair]  # judged to agree; `pairs` oppose
    same_subject: list[Pair]  # neither verdict confirms them
    encoder: str | None  # without one, points rest on words alone
    judge: str | None
    essays: bool = False  # too long to judge: as without a judge, people only mention a subject
    frame_origin: str = "proposed"  # or "given" with --frame, or "coded" with --codes
    accuracy: Accuracy | None = None  # with --codes: over all points
    audited: int = 0  # the checked random rows that correct the points' shares

    @property
    def estimated(self) -> bool:
        """Whether any row's side, and so the counts, came from a model."""
        return "estimated" in self.statuses

    @property
    def statuses(self) -> dict[str, int]:
        """How many rows have each status."""
        return self.rows["status"].value_counts(sort=False).to_dict()


@dataclass(frozen=True, repr=False, eq=False)
class SurveyRecord:
    """Several questions that were put to the same people."""

    questions: list[SummaryRecord]
