"""What things are called in one question's report, according to what is known of them."""

from functools import cached_property

import numpy as np

from dissoi.results.findings import Interval, Quote, SidePoint
from dissoi.results.summary import SummaryRecord
from dissoi.writers.text import NAME, counted, label, name, percent


class Terms:
    def __init__(self, summary: SummaryRecord, number: int = 0) -> None:
        self.summary = summary
        self.number = number  # among several questions; 0 for the only one
        self.compares = len(summary.sides) > 1
        self.only_groups = bool(summary.discovery and not summary.discovery.opposed)
        self.side = "group" if self.only_groups else "side"
        # Without a judge or people's codes, a match shows the subject and not the stance.
        self.knows_stance = (
            bool(summary.judge and not summary.essays) or summary.frame_origin == "coded"
        )
        self.point = "point" if self.knows_stance else "subject"
        self.make = "make" if self.knows_stance else "mention"
        self.by_selector = bool(summary.settings.get("paper") or summary.settings.get("method"))
        self.is_estimated = summary.estimated and self.compares

    def people(self, count: int) -> str:
        """On one side."""
        people = counted(count, "person", "people")
        return f"about {people}" if self.is_estimated and count else people

    def making(self, point: SidePoint) -> str:
        if point.copies and self.summary.campaigns:
            return f"{self.people(point.people)}, {point.copies:,} in a form letter’s words"
        return self.people(point.people)

    def label_beside_quote(self, point: SidePoint) -> str:
        """Empty where the quote says just that."""
        own, quoted = (
            label(text).strip(".!… ").lower() for text in (point.label, point.quote.text)
        )
        return "" if own == quoted else label(point.label)

    def interval(self, interval: Interval) -> str:
        return "{} to {}".format(*map(percent, interval))

    def source(self, quote: Quote, longest_id: int = NAME) -> str:
        parts = [f"row {quote.row}"]
        if "id" in self.summary.columns and 0 < len(quote.id) <= longest_id:
            parts.append(f"id {name(quote.id)}")
        if campaign := self.campaign_of_row[quote.row - 1]:
            parts.append(f"sent form letter {campaign}")
        return ", ".join(parts)

    def briefly(self, side: str) -> str:
        """A discovered side's name without its words, for where it is repeated."""
        return name(side.partition(" (")[0] if self.summary.discovery else side)

    def theme(self, number: int) -> str:
        return f"Theme {number}: {label(self.summary.themes[number - 1].label)}"

    @cached_property
    def is_counted(self) -> np.ndarray:
        """Per row: whether it has an answer and a side."""
        return self.summary.rows["status"].isin(["given", "estimated"]).to_numpy()

    @cached_property
    def campaign_of_row(self) -> np.ndarray:
        return self.summary.rows["campaign"].to_numpy(int, na_value=0)
