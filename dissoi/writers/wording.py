"""The sentences that all outputs share. Each claims only what the summary knows."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dissoi.results.findings import FormLetter, Pair
from dissoi.results.sides import Discovery
from dissoi.results.summary import SummaryRecord, SurveyRecord
from dissoi.writers.terms import Terms
from dissoi.writers.text import QUOTE, counted, name, percent

Result = SummaryRecord | SurveyRecord
_WORDS_IN_A_QUESTION = 4
_UNPLACED = {"no side", "other side", "no evidence", "unclear"}  # rows that may well hold an answer


class Notice(NamedTuple):
    heading: str
    text: str


class PairList(NamedTuple):
    key: str
    heading: str
    lead: str
    pairs: list[Pair]


def questions_of(result: Result) -> list[SummaryRecord]:
    return list(result.questions) if isinstance(result, SurveyRecord) else [result]


def wordings(result: Result) -> list[Wording]:
    questions = questions_of(result)
    first = 1 if len(questions) > 1 else 0
    return [Wording(summary, number) for number, summary in enumerate(questions, first)]


def overall_title(parts: list[Wording]) -> str:
    return parts[0].title if len(parts) == 1 else f"What people said to {len(parts)} questions"


def shared_notices(parts: list[Wording]) -> list[Notice]:
    """Those that hold for every question, and so are said once, before all else."""
    return [notice for notice in parts[0].notices if all(notice in say.notices for say in parts)]


class Wording(Terms):
    @cached_property
    def title(self) -> str:
        """The open question, unless all that is known of it is a header such as "text"."""
        asked = self.summary.question
        if self.number or self.summary.settings.get("question") or _reads_as_question(asked):
            return name(asked, QUOTE)
        has_sides = self.compares and not self.only_groups
        return "What each side says" if has_sides else "What people say"

    @cached_property
    def notices(self) -> list[Notice]:
        """What a reader must know before any finding."""
        summary, found = self.summary, []
        if not summary.encoder:
            text = (
                "No language model read these answers. People who say the same in other words are"
                " missed, and people who use the same words may disagree."
            )
            found.append(Notice("Matched on words alone", text))
        if summary.discovery:
            found.append(Notice(discovery_heading(summary.discovery), summary.discovery.verdict))
        if summary.inference:
            whose = "Some people’s" if summary.inference.labelled else "These"
            found.append(Notice(f"{whose} sides are estimated", summary.inference.verdict))
        return found

    @cached_property
    def who(self) -> str:
        summary, answered = self.summary, int(self.is_counted.sum())
        is_all = _UNPLACED.isdisjoint(summary.statuses)
        placed = "" if is_all else f" and could be placed by {self.side}"
        parts = [f"{counted(answered, 'person', 'people')} answered{placed}."]
        if aside := len(summary.rows) - answered:
            parts.append(f"Another {counted(aside, 'row was', 'rows were')} set aside.")
        if where := summary.respondents.where:
            parts.append(f"Only rows where {' and '.join(_conditions(where))} are included.")
        if summary.campaigns:
            parts.append(self.form_letters)
        if claim := summary.settings.get("claim"):
            parts.append(f"The sides are for and against “{name(claim)}”.")
        elif _reads_as_question(header := summary.columns.get("side", "")):
            stop = "" if header.endswith((".", "?")) else "."
            parts.append(f"The sides are their replies to “{name(header)}”{stop}")
        if "weight" in summary.columns:
            parts.append("Percentages are weighted; numbers of people are not.")
        if about := summary.settings.get("about"):
            parts.append(f"This report keeps to what they say about “{name(about)}”.")
        return " ".join(parts)

    @property
    def form_letters(self) -> str:
        sent = int(self._senders[1:].sum())
        letters = len(self.summary.campaigns)
        which = "the same form letter" if letters == 1 else f"one of {letters:,} form letters"
        return f"{sent:,} sent {which}, and {self._senders[0]:,} wrote only their own words."

    @property
    def chart_heading(self) -> str:
        whose = f", by {self.side}" if self.compares else ""
        return f"The {self.point}s that people {self.make}{whose}"

    @property
    def audit(self) -> str:
        """Short enough to stand wherever a point's share does."""
        if audited := self.summary.audited:
            return (
                f"Audited: the shares are corrected by {audited:,} answers that a person checked;"
                " numbers of people are not."
            )
        return "Not audited: a program did the counting, and no random sample was checked."

    @property
    def coverage(self) -> str:
        rest = self.summary.unmatched
        if self.summary.audited:
            return f"An estimated {percent(rest.share)} {self.make} none of these {self.point}s."
        if not rest.people:
            return f"Everyone {self.make}s at least one of these {self.point}s."
        verb = f"{self.make}s" if rest.people == 1 else self.make
        people = counted(rest.people, "person", "people")
        return f"{people} ({percent(rest.share)}) {verb} none of these {self.point}s."

    @property
    def accuracy(self) -> str:
        """Of a model that learnt from people's codes; empty without one."""
        scores = self.summary.accuracy
        if not scores or scores.precision is None or scores.recall is None:
            return ""
        return (
            f"The model was tested on {scores.coded:,} answers that a person coded:"
            f" {percent(scores.precision)} of its codes were right, and it found"
            f" {percent(scores.recall)} of the person’s."
        )

    @property
    def counting(self) -> str:
        several = f"A person may {self.make} several"
        return f"{several}." if self.knows_stance else f"{several}, whether for or against."

    def higher_key(self, than: str, letters: bool) -> str:
        whom = f"the {than}s with those letters" if letters else f"the other {than}"
        return f"▲ marks a share that is significantly higher than that of {whom}."

    @property
    def chart_key(self) -> str:
        if not any(side.higher_than for point in self.summary.points for side in point.sides):
            return ""
        key = self.higher_key(self.side, len(self.summary.sides) > 2)
        if self.is_estimated:
            key += f" The {self.side}s were told from these same answers, so expect differences."
        return key

    quotes_heading = "In their own words"

    @property
    def quotes_lead(self) -> str:
        if self.by_selector:
            chosen = "The sentences that the selector ranked highest."
        else:
            chosen = f"The commonest {self.point}s, each with a typical quote."
        return f"{chosen} The shares are {'' if self.summary.audited else 'not '}audited."

    @cached_property
    def pair_lists(self) -> list[PairList]:
        summary = self.summary
        two = f"Two people from different {self.side}s"
        if self.by_selector:
            opposed = "The selector’s pairs", f"{two}. No judge confirmed that they disagree."
        else:
            opposed = (
                "Where people disagree" if self.only_groups else "Where they answer each other",
                f"{two} who, as a language model judges it, contradict each other. A program put"
                " them together; neither was replying to the other.",
            )
        agreeing = "Common ground", f"{two} who, as a language model judges it, say the same."
        unknown = "Quotes on the same subject", f"{two}, who may agree or disagree."
        lists = [
            PairList("pairs", *opposed, summary.pairs),
            PairList("common-ground", *agreeing, summary.common_ground),
            PairList("same-subject", *unknown, summary.same_subject),
        ]
        shown = [one for one in lists if one.pairs]
        if summary.judge and self.compares and not (summary.pairs or self.by_selector):
            none = (
                f"No two quotes from different {self.side}s were judged to contradict each other."
            )
            return [PairList("pairs", opposed[0], none, []), *shown]
        return shown

    @property
    def themes_lead(self) -> str:
        whose = f"each {self.side}" if self.compares else "people"
        return (
            f"Broad subjects, with the share of {whose} whose answer is mainly about each."
            " These shares are a model’s estimates, and are not audited."
        )

    @property
    def campaigns_lead(self) -> str:
        return (
            f"{self.form_letters} Every sender is counted, but a letter has one voice in choosing"
            f" the {self.point}s."
        )

    def senders(self, letter: FormLetter) -> str:
        """Those who are counted come first, so that the letters add up to their total."""
        people = int(self._senders[letter.number])
        parts = [f"sent by {counted(people, 'person', 'people')}"]
        if letter.people > people:
            parts.append(f" and {letter.people - people:,} more whose rows were set aside")
        if letter.with_own_words:
            parts.append(f"; {letter.with_own_words:,} added their own words")
        return "".join(parts)

    @cached_property
    def _senders(self) -> np.ndarray:
        size = len(self.summary.campaigns) + 1
        return np.bincount(self.campaign_of_row[self.is_counted], minlength=size)

    needs_answer_lead = "Long, specific and unlike the rest, so that a count would pass them over."

    @property
    def attachments(self) -> str:
        comments = counted(len(self.summary.attachment_only), "comment points", "comments point")
        return f"{comments} only to an attachment, which was not read."


def _conditions(where: list[tuple[str, str, bool]]) -> Iterator[str]:
    values = defaultdict(list)
    for header, value, is_wanted in where:
        values[header, is_wanted].append(f"“{name(value)}”" if value else "blank")
    for (header, is_wanted), named in values.items():
        yield f"“{name(header)}” is {'' if is_wanted else 'not '}{' or '.join(named)}"


def _reads_as_question(header: str) -> bool:
    return len(header.split()) >= _WORDS_IN_A_QUESTION or header.endswith(("?", "؟", "？"))


def discovery_heading(discovery: Discovery) -> str:
    if discovery.opposed:
        return "These sides were found from the answers alone"
    if discovery.stable:
        return "These are groups that write differently, not sides"
    return "No stable sides were found"
