"""What each side says, in three steps: read the answers, count the points, describe them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dissoi.answers.assignment import Assignment
from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.coding.crosstabs import Audit
from dissoi.coding.tabulation import Tabulation, tabulate
from dissoi.coding.teaching import Teaching
from dissoi.errors import InputError
from dissoi.frame.about import speaking_of
from dissoi.frame.classic import choose_classically
from dissoi.frame.counting import Counter, count
from dissoi.frame.labels import distinct
from dissoi.frame.marking import marking_words
from dissoi.frame.pairing import Pairs, find_pairs
from dissoi.frame.quoting import Quoter
from dissoi.frame.reading import Reading, read
from dissoi.models.choosing import Models
from dissoi.pipeline.recounting import Given, count_points
from dissoi.results.coding import MAX_POINTS, Frame, Matches
from dissoi.results.findings import Pair, Quote
from dissoi.settings import SummarySettings
from lexrank.selectors import SIDE_METHODS

MAX_QUOTES, MAX_THEMES = 1000, 100


@dataclass(frozen=True)
class Selection:
    """A frame and who makes its points, with its quotes by point and side, and the pairs."""

    counter: Counter
    matches: Matches
    quotes: dict[tuple[int, int], Quote]
    pairs: Pairs
    ranked: bool = False  # whether the frame is in a selector's order, and not commonest first
    teaching: Teaching | None = None

    @property
    def frame(self) -> Frame:
        """Coded points have no examples of their own, so their quotes stand in."""
        if self.teaching is None:
            return self.counter.frame
        examples = [
            own or sorted({quote.text for (at, _), quote in self.quotes.items() if at == point})
            for point, own in enumerate(self.teaching.frame.examples)
        ]
        return Frame(self.teaching.frame.labels, examples)


def check_options(shown: SummarySettings, paper: bool) -> None:
    """Refuse bad options; cheap enough to call before any work."""
    for name, least, most in (
        ("quotes", 1, MAX_QUOTES),
        ("themes", 0, MAX_THEMES),
        ("points", 1, MAX_POINTS),
    ):
        if (value := getattr(shown, name)) is not None and value not in range(least, most + 1):
            raise InputError(f"--{name} must be from {least} to {most:,}, not {value}.")
    if shown.method is not None and shown.method not in SIDE_METHODS:
        raise InputError(f"Unknown method {shown.method!r}. Use one of: {', '.join(SIDE_METHODS)}.")
    if shown.points and (paper or shown.method):
        raise InputError("With --paper or --method each quote is a point: use --quotes.")


def read_answers(
    corpus: Corpus, assignment: Assignment, models: Models, about: str | None, seed: int
) -> Reading:
    sides = assignment.document_sides
    sentences = np.flatnonzero(
        (sides[corpus.sentences.document] != NO_SIDE) & (corpus.tokens.lengths > 0)
    )
    if not len(sentences):
        raise InputError("No row has both an answer and a side, so there is nothing to summarize.")
    if about is not None:
        sentences = speaking_of(about, corpus, sentences, models.encoder)
    return read(corpus, sentences, models, sides=sides, seed=seed)


def select(quoter: Quoter, shown: SummarySettings, given: Given) -> Selection:
    """Count the points that are given, or else those proposed from the answers."""
    counted = count_points(quoter.reading, given, shown.points)
    quotes, pairs = quoter.quotes(counted.frame, counted.matches), find_pairs(quoter, shown.quotes)
    return Selection(counted.counter, counted.matches, quotes, pairs, teaching=counted.teaching)


def select_classically(quoter: Quoter, shown: SummarySettings, paper: bool) -> Selection:
    """Each chosen sentence is a point of its own."""
    reading = quoter.reading
    sentences = np.union1d(reading.sentences, reading.unread)
    chosen, scored = choose_classically(
        reading.corpus, quoter.assignment, sentences, shown.quotes, shown.method, paper
    )
    quoted = [(side, quoter.quote(one)) for side, own in enumerate(chosen) for one in own]
    texts = [quote.text for _, quote in quoted]
    counter, matches = count(reading, Frame(distinct(texts), [[t] for t in texts]), ranked=True)
    quotes = {(point, side): quote for point, (side, quote) in enumerate(quoted)}
    pairs = [
        Pair((quoter.quote(one), quoter.quote(other)), float(f"{score:.4g}"), None)
        for one, other, score in scored
    ]
    return Selection(counter, matches, quotes, Pairs(pairs, [], []), ranked=True)


def describe(
    quoter: Quoter,
    selection: Selection,
    shown: SummarySettings,
    *,
    themes: Sequence[int | None] | None = None,
    side_audit: Audit | None = None,
) -> Tabulation:
    corpus, names = quoter.reading.corpus, quoter.assignment.names
    sides = quoter.assignment.document_sides
    teaching = selection.teaching
    return tabulate(
        corpus.responses,
        names,
        np.append(sides, NO_SIDE)[corpus.document_of_row],
        selection.frame,
        selection.matches,
        selection.quotes,
        marking_words(quoter.reading, sides, len(names)),
        shown=shown.quotes,
        ranked=selection.ranked,
        themes=themes,
        in_campaign=corpus.campaign_of_row > 0,
        audit=teaching.audit if teaching else None,
        side_audit=side_audit,
        accuracies=teaching.accuracies if teaching else None,
    )


def notes_on(quoter: Quoter, selection: Selection, shown: SummarySettings) -> list[str]:
    reading, notes = quoter.reading, list(quoter.reading.models.notes)
    people, documents = reading.corpus.people(), reading.corpus.sentences.document
    if shown.about is not None:
        speakers = people[np.union1d(reading.documents, documents[reading.unread])].sum()
        everyone = people[quoter.assignment.document_sides != NO_SIDE].sum()
        notes.append(
            f'Only sentences about "{shown.about}" are used. {speakers:,} of {everyone:,} people '
            "wrote one; shares are of the whole side."
        )
    if selection.teaching:
        notes += selection.teaching.notes
    elif len(reading.unread):
        notes.append(
            f"A seeded sample of {people[np.unique(reading.documents)].sum():,} people was read "
            "closely. A model of their words counted the rest, so single rows there are rougher "
            "than the shares."
        )
    if not (found := len(selection.frame.labels)):
        notes.append("No two people make the same point.")
    elif found < (shown.points or 0):
        notes.append(f"The answers support {found} of the {shown.points} points asked for.")
    return notes
