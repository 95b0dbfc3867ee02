"""Sentences, matches and themes as records."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dissoi.frame.choosers import Chooser
from dissoi.frame.counts import Population
from dissoi.frame.marking import MarkingWords
from dissoi.frame.matching import Matches
from dissoi.frame.pool import Pool
from dissoi.results.findings import Pair, Quote, SideFindings, SidePoint, Theme, ThemeSide
from dissoi.themes.fitting import FittedThemes
from features.quotable import without_marker
from lexrank import pairs as scored

_SIDE_WORDS, _FRAMING_WORDS = 10, 5
_THEME_QUOTES, _THEME_PAIRS = 2, 1


@dataclass(frozen=True)
class Describer:
    pool: Pool
    wording: MarkingWords
    names: list[str]
    sides: np.ndarray  # per document
    rows: np.ndarray  # the rows that have a side
    fitted: FittedThemes | None

    def side_findings(
        self, quotes: list[list[int]], matches: Matches, answered: set[int]
    ) -> Iterator[SideFindings]:
        corpus, n_sides = self.pool.meaning.corpus, len(self.names)
        everyone = Population(corpus.responses, self.rows)
        row_sides = self.sides[corpus.document_of_row[self.rows]]
        sizes = everyone.counts(row_sides, n_sides)
        side_subgroups = everyone.subgroups(row_sides, n_sides)
        for side, (members, documents) in enumerate(self._members()):
            size, classes, n_classes = sizes[side], matches.points[documents], len(quotes[side]) + 1
            counts = members.counts(classes, n_classes)
            subgroups = members.subgroups(classes, n_classes)
            distinct = np.bincount(matches.points[self.sides == side], minlength=n_classes).tolist()
            points = [
                SidePoint(
                    number,
                    self.quote(sentence),
                    counts[number].people,
                    counts[number].share,
                    counts[number].interval,
                    counts[number].people - distinct[number],
                    self._theme_of([sentence]),
                    sentence in answered,
                    subgroups[number],
                )
                for number, sentence in enumerate(quotes[side], 1)
            ]
            own = self.pool.sides == side
            yield SideFindings(
                self.names[side],
                size.people,
                size.share,
                size.interval,
                list(self.wording.marks(own, ~own, _SIDE_WORDS).values()),
                points,
                counts[0],
                side_subgroups[side],
            )

    def themes(self, chooser: Chooser, document_themes: np.ndarray) -> Iterator[Theme]:
        if self.fitted is None:
            return
        pool, (model, words, sentence_themes) = self.pool, self.fitted
        counts = [
            members.counts(document_themes[documents], len(words) + 1)
            for members, documents in self._members()
        ]
        for number, label in enumerate(model.labels, 1):
            inside = sentence_themes == number
            quotable = inside & (document_themes[pool.documents] == number)
            quotable &= pool.words[:, list(words[number - 1])].sum(axis=1) > 0
            quotes, pairs = chooser.choose(pool.sentences[quotable], _THEME_QUOTES, _THEME_PAIRS)
            sides = []
            for side, name in enumerate(self.names):
                count, own = counts[side][number], pool.sides == side
                framing = self.wording.marks(inside & own, inside & ~own, _FRAMING_WORDS)
                quoted = [self.quote(sentence) for sentence in quotes[side]]
                sides.append(
                    ThemeSide(
                        name, count.people, count.share, count.interval, [*framing.values()], quoted
                    )
                )
            paired = [self.pair(pair, number) for pair in pairs]
            yield Theme(number, label, list(words[number - 1].values()), sides, paired)

    def quote(self, sentence: int) -> Quote:
        corpus = self.pool.meaning.corpus
        row, side = corpus.row_of(sentence), self.sides[corpus.sentences.document[sentence]]
        text = without_marker(corpus.text_of(sentence))
        return Quote(row + 1, corpus.respondents.ids[row], self.names[side], text)

    def pair(self, pair: scored.ScoredPair, theme: int | None = None) -> Pair:
        quotes = self.quote(pair.first), self.quote(pair.second)
        theme = theme or self._theme_of([pair.first, pair.second])
        return Pair(quotes, float(f"{pair.score:.4g}"), theme)

    def _theme_of(self, sentences: list[int]) -> int | None:
        if self.fitted is None:
            return None
        tokens = self.pool.meaning.corpus.tokens.take(np.array(sentences))
        return int(self.fitted.model.assign(tokens, np.zeros(len(sentences), int), 1)[0]) or None

    def _members(self) -> Iterator[tuple[Population, np.ndarray]]:
        """Each side's rows, and their documents."""
        corpus = self.pool.meaning.corpus
        documents = corpus.document_of_row[self.rows]
        for side in range(len(self.names)):
            own = self.sides[documents] == side
            yield Population(corpus.responses, self.rows[own]), documents[own]
