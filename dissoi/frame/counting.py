"""Who makes which point of a frame. Labels play no part, but for a point with no example."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.frame.extending import extend
from dissoi.frame.matching import NO_LINE, centres_of, place
from dissoi.frame.reading import Reading
from dissoi.results.coding import Frame, Matches
from features.matrices import indicator


@dataclass(frozen=True)
class Counter:
    """A frame, with the centre that each of its lines found in the answers."""

    frame: Frame
    centres: np.ndarray  # in the order of `lines_of(frame)`

    def count(self, reading: Reading) -> Matches:
        lines = lines_of(self.frame)
        placing = place(reading, lines, self.centres)
        placed, clauses = np.flatnonzero(placing.line != NO_LINE), reading.clauses
        sentences = reading.sentences[clauses.sentence[placed]]
        shift = reading.corpus.sentences.start[sentences]
        found = _Found(
            sentences,
            placing.line[placed],
            placing.similarity[placed],
            shift + clauses.start[placed],
            shift + clauses.end[placed],
        )
        if len(reading.unread):
            made = np.zeros((len(reading.sentences), len(lines)), dtype=bool)
            made[clauses.sentence[placed], found.kind] = True
            more, their_lines = extend(reading, made)
            _, start, end = (column[more] for column in reading.corpus.sentences)
            rest = more, their_lines, np.full(len(more), np.nan), start, end
            found = _Found(*map(np.concatenate, zip(found, rest, strict=True)))
        return _by_row(reading.corpus, self._by_point(found, lines))

    def _by_point(self, found: _Found, lines: list[str]) -> _Found:
        """Two points may have the same example."""
        has = np.zeros((len(lines), len(self.frame.labels)), dtype=bool)
        for point, own in enumerate(_own_lines(self.frame)):
            has[[lines.index(line) for line in own], point] = True
        entries, points = np.nonzero(has[found.kind])
        return found.take(entries)._replace(kind=points)


class _Found(NamedTuple):
    sentence: np.ndarray
    kind: np.ndarray  # a line, or later a point
    similarity: np.ndarray
    start: np.ndarray
    end: np.ndarray

    def take(self, entries: np.ndarray) -> _Found:
        return _Found(*(column[entries] for column in self))


def count(reading: Reading, frame: Frame, *, ranked: bool = False) -> tuple[Counter, Matches]:
    """The frame comes back with its commonest point first, unless it is `ranked` already."""
    counter = Counter(frame, centres_of(lines_of(frame), reading))
    matches = counter.count(reading)
    if ranked:
        return counter, matches
    weights = reading.corpus.respondents.weights[matches.rows]
    sizes = np.bincount(matches.points, weights, len(frame.labels)).round(9)
    order = sorted(range(len(sizes)), key=lambda point: (-sizes[point], frame.labels[point]))
    frame = Frame([frame.labels[at] for at in order], [frame.examples[at] for at in order])
    return replace(counter, frame=frame), replace(matches, points=np.argsort(order)[matches.points])


def lines_of(frame: Frame) -> list[str]:
    """Sorted, so that neither the order of the lines nor their grouping changes a match."""
    return sorted({line for own in _own_lines(frame) for line in own})


def _own_lines(frame: Frame) -> list[list[str]]:
    return [own or [label] for label, own in zip(frame.labels, frame.examples, strict=True)]


def _by_row(corpus: Corpus, found: _Found) -> Matches:
    """Each document's best match with a point, its own words first, goes to all its rows."""
    documents, is_letter = corpus.sentences.document[found.sentence], corpus.is_letter
    key = documents.astype(np.int64) * (found.kind.max(initial=0) + 1) + found.kind
    order = np.lexsort((-found.similarity, is_letter[found.sentence], key))
    best = order[np.diff(key[order], prepend=-1) != 0]
    rows_of = indicator(corpus.document_of_row, corpus.n_documents).T.tocsr()[documents[best]]
    rows, entries = rows_of.indices, np.repeat(best, np.diff(rows_of.indptr))
    originals, texts = corpus.rows[documents[entries]], np.array(corpus.responses.texts, object)
    same_text = texts[rows] == texts[originals]
    found = found.take(entries)
    return Matches(
        rows,
        found.kind,
        found.similarity,
        np.where(same_text, found.start, -1),
        np.where(same_text, found.end, -1),
        is_letter[found.sentence] & (corpus.campaign_of_row[rows] > 0),
    )
