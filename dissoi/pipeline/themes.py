"""The themes of a summary: who writes on each, and its points, quotes and pairs."""

from dataclasses import dataclass, replace

import numpy as np

from dissoi.answers.responses import NO_SIDE
from dissoi.frame.pairing import Pairs
from dissoi.frame.quoting import Quoter
from dissoi.pipeline.findings import Selection
from dissoi.results.findings import Quote, Theme, ThemeSide
from dissoi.settings import Resources
from dissoi.themes.fitting import fit_themes
from dissoi.themes.model import ThemeModel
from evaluation.shares import weighted_shares
from features.matrices import indicator
from features.tokens import tokenize

_QUOTES = 2


@dataclass(frozen=True)
class FoundThemes:
    """Themes count from 1."""

    themes: list[Theme]
    model: ThemeModel | None
    of_documents: np.ndarray  # 0 for none
    of_points: list[int | None] | None
    pairs: Pairs  # the selection's, each with its theme
    notes: list[str]


def find_themes(
    quoter: Quoter, selection: Selection, wanted: int | None, resources: Resources
) -> FoundThemes:
    """`wanted` is the number to look for: 0 for none, and None to go by the number of answers."""
    reading, fitted = quoter.reading, None
    corpus, sides = reading.corpus, quoter.assignment.document_sides
    sentences = np.union1d(reading.sentences, reading.unread)
    if wanted != 0:
        fitted = fit_themes(corpus, sides, sentences, wanted, reading.seed, resources)
    notes = _notes(len(fitted.words) if fitted else 0, wanted)
    if fitted is None:
        return FoundThemes([], None, np.zeros(len(sides), int), None, selection.pairs, notes)

    authors = np.full(len(corpus.sentences.document), -1)
    authors[sentences] = corpus.sentences.document[sentences]
    of_documents = fitted.model.assign(corpus.tokens, authors, corpus.n_documents)
    passages = fitted.model.for_passages()

    def themes_of(groups: list[list[str]]) -> list[int | None]:
        tokens = tokenize([text for group in groups for text in group], corpus.language)
        owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        return [theme or None for theme in passages.assign(tokens, owners, len(groups)).tolist()]

    said = [[*examples] for examples in selection.frame.examples]
    for (point, _), quote in selection.quotes.items():
        said[point].append(quote.text)
    of_points = themes_of(said)
    pairs = Pairs(
        *(
            [replace(pair, theme=theme) for pair, theme in zip(kind, found, strict=True)]
            for kind in selection.pairs
            for found in [themes_of([[quote.text for quote in pair.quotes] for pair in kind])]
        )
    )

    of_sentences = passages.assign(reading.tokens)
    of_sentences *= (of_sentences == of_documents[reading.documents]) & (reading.standing > 0)
    counted = _counted(quoter, of_documents, len(fitted.words))
    themes = []
    for at, label in enumerate(fitted.model.labels):
        quotes = _quotes(quoter, of_sentences == at + 1)
        framing = dict(enumerate(fitted.framing[at]))
        own = [
            replace(side, words=framing.get(number, []), quotes=quotes[number])
            for number, side in enumerate(counted[at])
        ]
        paired = [pair for pair in pairs.opposed if pair.theme == at + 1]
        points = [number for number, theme in enumerate(of_points, 1) if theme == at + 1]
        themes.append(Theme(at + 1, label, fitted.words[at], own, paired, points))
    return FoundThemes(themes, fitted.model, of_documents, of_points, pairs, notes)


def _counted(quoter: Quoter, of_documents: np.ndarray, n_themes: int) -> list[list[ThemeSide]]:
    """By theme and side, as yet without words or quotes."""
    corpus, names = quoter.reading.corpus, quoter.assignment.names
    sides = np.append(quoter.assignment.document_sides, NO_SIDE)[corpus.document_of_row]
    members = indicator(np.append(of_documents, 0)[corpus.document_of_row] - 1, n_themes)
    people = (indicator(sides, len(names)).T @ members).toarray()
    shares = weighted_shares(members, corpus.respondents.weights, sides, len(names))
    figures = np.stack([shares.share, *shares.interval], axis=-1).round(6).tolist()
    return [
        [
            ThemeSide(name, int(people[side, theme]), share, (low, high), [], [])
            for side, name in enumerate(names)
            for share, low, high in [figures[side][theme]]
        ]
        for theme in range(n_themes)
    ]


def _quotes(quoter: Quoter, on_theme: np.ndarray) -> list[list[Quote]]:
    """Per side, the most typical of these sentences of the reading, by different people."""
    reading = quoter.reading
    quotes: list[list[Quote]] = [[] for _ in quoter.assignment.names]
    if len(among := np.flatnonzero(on_theme & quoter.may_quote & reading.is_voice)):
        nodes, walk = quoter.walk(among)
        nodes = nodes[np.lexsort((-walk.scores_, -reading.standing[nodes]))]
        for node in nodes[np.sort(np.unique(reading.documents[nodes], return_index=True)[1])]:
            if len(own := quotes[quoter.sides[node]]) < _QUOTES:
                own.append(quoter.quote(int(reading.sentences[node])))
    return quotes


def _notes(found: int, wanted: int | None) -> list[str]:
    if found < (wanted or 0):
        return [f"The answers support {found} of the {wanted} themes asked for."]
    return []
