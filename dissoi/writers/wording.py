"""The sentences that the page, the Markdown and the workbook have in common."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dissoi.answers.responses import Status
from dissoi.results.findings import Interval, Quote, SidePoint
from dissoi.results.summary import SummaryRecord
from dissoi.writers.text import QUOTE, counted, name, percent

_WORDS_IN_A_QUESTION = 4
_SUBGROUPS = 20
UNSTABLE = "No stable sides were found"
NOT_SIDES = "Read the groups below as a rough sorting of the answers, not as sides."
_ADVICE_ON_FLAGS = re.compile(r"; --\w[^.]*")
_REASONS = {
    "empty": "The answer was left blank",
    "no words": "The answer has no words, only signs or numbers",
    "non answer": "The answer gives no view, as in “n/a” or “no comment”",
    "other side": "The person is on a side that is not compared here",
    "filtered out": "The row is not among those chosen",
    "no side": "The person’s side was left blank",
    "no evidence": "The answer has too little in common with the others to be placed",
}
_COLUMN_ROLES = {
    "text": "Answers",
    "side": "Sides",
    "id": "Identifiers",
    "weight": "Survey weights",
    "by": "Subgroups",
    "group": "Differences to disregard",
}


class Verdict(NamedTuple):
    heading: str
    text: str


class SetAside(NamedTuple):
    reason: str
    rows: int
    examples: str  # the first few row numbers


class Wording:
    def __init__(self, summary: SummaryRecord) -> None:
        self.summary = summary
        self.unstable = bool(summary.discovery and not summary.discovery.stable)
        self.side = "group" if self.unstable else "side"
        self._estimated = summary.estimated
        self._headers = summary.columns
        self._themes = {theme.number: name(theme.label) for theme in summary.themes}

    def people(self, count: int, of: int | None = None) -> str:
        number = counted(count, "person", "people") if of is None else f"{count:,} of {of:,}"
        return f"about {number}" if self._estimated and count else number

    def making(self, point: SidePoint) -> str:
        """Nobody is counted twice, so a second quote from one person may count nobody."""
        return self.people(point.people) if point.people else "counted under another point"

    def interval(self, interval: Interval) -> str:
        return "{} to {}".format(*map(percent, interval))

    def source(self, quote: Quote) -> str:
        has_id = "id" in self._headers and quote.id
        return f"row {quote.row}" + (f", id {name(quote.id, 60)}" if has_id else "")

    def briefly(self, side: str) -> str:
        """A discovered side's name without its words, for where it is repeated."""
        return side.partition(" (")[0] if self.summary.discovery else side

    def theme(self, number: int) -> str:
        return f"Theme {number}: {self._themes[number]}"

    @cached_property
    def questions(self) -> list[str]:
        """What was asked, as far as the options and the headers tell."""
        headers = (self._headers.get(option, "") for option in ("side", "text"))
        asked = [
            header
            for header in headers
            if len(header.split()) >= _WORDS_IN_A_QUESTION or header.endswith(("?", "؟", "？"))
        ]
        given = self.summary.settings.get("question")
        return [name(text, QUOTE) for text in dict.fromkeys([given, *asked]) if text]

    @property
    def title(self) -> str:
        general = "What people say" if self.unstable else "What each side says"
        return self.questions[0] if self.questions else general

    @property
    def verdict(self) -> Verdict | None:
        discovery, inference = self.summary.discovery, self.summary.inference
        # Whoever is sent the report has no command line.
        found = _ADVICE_ON_FLAGS.sub("", discovery.verdict) if discovery else ""
        if self.unstable:
            return Verdict(UNSTABLE, f"{found} {NOT_SIDES}")
        if discovery:
            return Verdict("These sides were found from the wording alone", found)
        if inference:
            whose = "Some people’s" if inference.labelled else "These"
            return Verdict(f"{whose} sides are estimated", inference.verdict)
        return None

    @property
    def who(self) -> str:
        rows, aside = len(self.summary.rows), int(self.is_set_aside.sum())
        parts = [f"This report covers the answers of {counted(rows - aside, 'person', 'people')}."]
        if aside:
            parts.append(f"Another {counted(aside, 'row was', 'rows were')} set aside.")
        if self._estimated:
            parts.append("The counts below are estimates.")
        if "weight" in self._headers:
            parts.append("Percentages are weighted; numbers of people are not.")
        if about := self.summary.settings.get("about"):
            parts.append(f"The quotes were chosen for what they say about “{name(about)}”.")
        return " ".join(parts)

    @property
    def subgroups(self) -> list[list[str]]:
        """For the largest subgroups: the name, then each side's share of it."""
        lines = sorted(
            zip(*(side.subgroups for side in self.summary.sides), strict=True),
            key=lambda parts: -parts[0].of,
        )
        return [
            [name(parts[0].name), *(f"{percent(p.share)} ({self.people(p.people)})" for p in parts)]
            for parts in lines[:_SUBGROUPS]
        ]

    @property
    def subgroups_heading(self) -> str:
        cut = len(self.summary.sides[0].subgroups) > _SUBGROUPS
        return f"By {self.columns.get('Subgroups')}" + f" (the largest {_SUBGROUPS})" * cut

    @property
    def points_note(self) -> str:
        return (
            "Each point is one person’s own words. Its count is of the people who say it in"
            " similar words, so the true number is often higher."
        )

    @property
    def pairs_heading(self) -> str:
        return "Quotes on the same subject" if self.unstable else "Where they answer each other"

    @property
    def unanswered(self) -> list[SidePoint]:
        """Groups that are not sides owe each other no answer."""
        sides = [] if self.unstable else self.summary.sides
        return [point for side in sides for point in side.points if not point.answered]

    @cached_property
    def is_set_aside(self) -> np.ndarray:
        no_answer = (
            self.summary.rows["status"]
            .isin([kind.label for kind in Status if kind != Status.ANSWER])
            .to_numpy()
        )
        return no_answer | self.summary.rows["side"].isna().to_numpy()

    @cached_property
    def set_aside(self) -> list[SetAside]:
        rows = self.summary.rows.loc[self.is_set_aside, ["row", "side", "status"]]
        found = []
        for status, alike in rows.groupby("status", observed=True):
            reason = _REASONS.get(str(status), str(status))
            if status == Status.OTHER_SIDE.label:
                reason += f" ({_first(alike['side'].unique())})"
            found.append(SetAside(reason, len(alike), _first(alike["row"].array)))
        return found

    @property
    def columns(self) -> dict[str, str]:
        return {_COLUMN_ROLES.get(role, role): name(at) for role, at in self._headers.items()}

    @property
    def method(self) -> list[str]:
        discovery, inference, side = self.summary.discovery, self.summary.inference, self.side
        if discovery:
            origin = (
                f"Nobody stated a side. A statistical model sorted the answers into {side}s by"
                " their wording, several times over from different starting points. The attempts"
                f" agree at {discovery.agreement:.2f} on a scale from 0 to 1. Agreement shows that"
                " a division is real, not that it is one of opinion: it may follow subject or"
                " style, so read the quotes before you name it."
            )
        elif inference:
            origin = (
                "Where the table gives no side, a statistical model estimated it from the wording"
                " of the answer. A side that the table gives is never changed."
            )
        else:
            origin = "Each person’s side is taken from the table."
        return [
            origin,
            "A program chose the quotes. It wrote none of them and corrected none; a long one is"
            " cut where “…” shows. Each row of the table counts as one person, and rows are"
            " numbered from 1, below the header.",
            "A person is counted under at most one point: the one that their answer resembles"
            " most, if it is close enough. Some who agree in other words are missed, and some"
            " are counted wrongly.",
            "A likely range is a 95% confidence interval. It allows for chance in a random"
            " sample, and not for who chose to answer or for the program’s mistakes.",
        ]


def _first(values: Sequence[object], shown: int = 8) -> str:
    return ", ".join(name(str(value)) for value in values[:shown]) + ", …" * (len(values) > shown)
