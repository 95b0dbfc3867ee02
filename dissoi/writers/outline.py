"""The report as plain blocks in the page's order, for the Markdown and the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from dissoi.results.findings import Pair, Quote
from dissoi.writers.grids import ShareGrid, by_side, by_subgroup, themes_by_side
from dissoi.writers.headlines import gist, headlines
from dissoi.writers.method import accuracy_table, columns_read, first_few, method, set_aside_table
from dissoi.writers.text import QUOTE, SHORT_ID, name, percent, tidy
from dissoi.writers.wording import Notice, Result, Wording, overall_title, shared_notices, wordings


class Heading(NamedTuple):
    level: int
    text: str


class TextTable(NamedTuple):
    lines: list[list[str]]  # the header first


class Entry(NamedTuple):
    lead: str  # stressed
    text: str


class Items(NamedTuple):
    items: list[list[Entry]]  # an item may take several lines
    numbered: bool = False


Block = Heading | Notice | TextTable | Items | str


def outline(result: Result, *, brief: bool) -> Iterator[Block]:
    """A brief one has shorter lists, and leaves out the themes' quotes and the method."""
    parts = wordings(result)
    said = shared_notices(parts)
    yield from said
    if len(parts) > 1:
        yield Heading(1, overall_title(parts))
        overview = [[Entry(say.title, ""), Entry("", gist(say, said))] for say in parts]
        yield Items(overview, numbered=True)
    for say in parts:
        level = 1 + bool(say.number)
        yield Heading(level, f"{say.number}. {say.title}" if say.number else say.title)
        yield from (notice for notice in say.notices if notice not in said)
        yield from _Part(say, level + 1, brief).blocks()


class _Part:
    """One question."""

    def __init__(self, say: Wording, level: int, brief: bool) -> None:
        self.say, self.summary, self.level, self.brief = say, say.summary, level, brief
        self.most = 5 if brief else 64

    def blocks(self) -> Iterator[Block]:
        say = self.say
        yield say.who
        if say.compares:
            yield "; ".join(
                f"{name(side.name)}: {say.people(side.rows)} ({percent(side.share)})"
                for side in self.summary.sides
            )
        yield Items([[Entry("", sentence)] for sentence in headlines(say)])
        yield from self._grid(by_side(say), say.coverage, say.counting, say.accuracy)
        yield from self._quotes()
        for _, heading, lead, pairs in say.pair_lists:
            yield from (Heading(self.level, heading), lead, self._pairs(pairs))
        yield from self._themes()
        for grid in by_subgroup(say, 8 if self.brief else 32):
            yield from self._grid(grid)
        yield from self._docket()
        yield from self._method()

    def _grid(self, grid: ShareGrid, *notes: str) -> Iterator[Block]:
        yield Heading(self.level, grid.heading)
        yield TextTable(grid.as_text())
        yield " ".join(filter(None, [*notes, self.say.audit, grid.key]))

    def _quotes(self) -> Iterator[Block]:
        say = self.say
        if any(side.points or side.words for side in self.summary.sides):
            yield from (Heading(self.level, say.quotes_heading), say.quotes_lead)
        for side in self.summary.sides:
            if say.compares and (side.points or side.words):
                yield Heading(self.level + 1, name(side.name))
            if side.words:
                yield f"Often says: {', '.join(map(name, side.words))}"
            items = []
            for point in side.points:
                lead = f"{say.point.title()} {point.number}, {say.label_beside_quote(point)}"
                count = f"{percent(point.share)}, {say.making(point)}"
                items.append(
                    [Entry(lead.removesuffix(", "), count), Entry("", self._quoted(point.quote))]
                )
            yield Items(items)

    def _themes(self) -> Iterator[Block]:
        say = self.say
        if not self.summary.themes:
            return
        yield from (Heading(self.level, "Themes"), say.themes_lead)
        yield TextTable(themes_by_side(say, len(self.summary.themes)).as_text())
        for theme in [] if self.brief else self.summary.themes:
            if items := [[self._named(quote)] for side in theme.sides for quote in side.quotes]:
                yield from (Heading(self.level + 1, say.theme(theme.number)), Items(items))
                if theme.pairs:
                    yield from ("Paired on this theme:", self._pairs(theme.pairs))

    def _docket(self) -> Iterator[Block]:
        say, summary = self.say, self.summary
        if summary.campaigns:
            yield from (Heading(self.level, "Form letters"), say.campaigns_lead)
            yield from self._some(
                [
                    Entry(f"Form letter {one.number}", say.senders(one)),
                    Entry("", f"“{self._text(one.quote)}” (row {one.quote.row})"),
                ]
                for one in summary.campaigns
            )
        if summary.needs_answer or summary.attachment_only:
            yield Heading(self.level, "Comments that need an answer")
        if summary.needs_answer:
            yield say.needs_answer_lead
            yield from self._some([self._named(quote)] for quote in summary.needs_answer)
        if summary.attachment_only:
            rows = [quote.row for quote in summary.attachment_only]
            yield f"{say.attachments} Rows: {first_few(rows, self.most)}"

    def _method(self) -> Iterator[Block]:
        say, summary = self.say, self.summary
        if self.brief:
            return
        if aside := set_aside_table(say):
            yield from (Heading(self.level, "Rows set aside"), TextTable(aside))
        yield Heading(self.level, "How this was made")
        yield from (*method(say), *summary.notes)
        if scores := accuracy_table(say):
            yield TextTable(scores)
        yield TextTable([["Read as", "Column"], *map(list, columns_read(say).items())])
        yield f"Signature: {summary.signature}"

    def _some(self, items: Iterator[list[Entry]]) -> Iterator[Block]:
        every = list(items)
        yield Items(every[: self.most])
        if len(every) > self.most:
            yield f"Showing {self.most} of {len(every):,}. All are in summary.json."

    def _pairs(self, pairs: list[Pair]) -> Items:
        return Items([list(map(self._named, pair.quotes)) for pair in pairs], numbered=True)

    def _named(self, quote: Quote) -> Entry:
        return Entry(self.say.briefly(quote.side) if self.say.compares else "", self._quoted(quote))

    def _quoted(self, quote: Quote) -> str:
        return f"“{self._text(quote)}” ({self.say.source(quote, SHORT_ID)})"

    def _text(self, quote: Quote) -> str:
        return tidy(quote.text, QUOTE).replace("\n", " ")
