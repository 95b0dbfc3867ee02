"""Who makes which point, and whether another side takes it up."""

from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from dissoi.answers.corpus import Corpus
from dissoi.frame.meaning import in_chunks
from dissoi.frame.pool import Pool
from dissoi.progress import Progress
from features.matrices import sum_rows
from features.vectors import presence
from lexrank.points import SAME_POINT, agreement, best_per_person

# Calling a point unanswered is a strong claim, so a faint echo is enough to withhold it.
_SAME_ISSUE = 0.25
_ECHO, _WORD_ECHO = 0.02, 0.25
_ENOUGH_TO_ANSWER = 10  # sentences; the silence of a side with fewer shows nothing


class Matches(NamedTuple):
    """Per document: its point, counted from 1 within its side or 0 for none, and the evidence."""

    points: np.ndarray
    similarity: np.ndarray
    sentences: np.ndarray


def match(
    pool: Pool,
    sentences: np.ndarray,
    sides: np.ndarray,
    quotes: list[list[int]],
    progress: Progress,
) -> Matches:
    """Put each document under the quote of its side that one of `sentences` is closest to."""
    corpus = pool.meaning.corpus
    n_documents, document_of = corpus.n_documents, corpus.sentences.document
    found = Matches(np.zeros(n_documents, int), np.zeros(n_documents), np.zeros(n_documents, int))
    sentence_sides, done = sides[document_of[sentences]], 0
    for side, quoted in enumerate(quotes):
        if not quoted:
            continue
        targets = pool.meaning.vectors(np.array(quoted))
        negated = pool.meaning.negated(np.array(quoted))
        for chunk in in_chunks(sentences[sentence_sides == side]):
            cosines = pool.meaning.vectors(chunk) @ targets.T
            strict = np.isin(document_of[chunk], pool.large_letters)
            cosines = agreement(cosines, pool.meaning.negated(chunk), negated, strict)
            best, documents = cosines.max(axis=1).clip(max=1), document_of[chunk]
            better = np.flatnonzero((best >= SAME_POINT) & (best > found.similarity[documents]))
            better = better[np.lexsort((-best[better], documents[better]))]
            better = better[np.diff(documents[better], prepend=-1) > 0]
            found.points[documents[better]] = cosines[better].argmax(axis=1) + 1
            found.similarity[documents[better]] = best[better]
            found.sentences[documents[better]] = chunk[better]
            done += len(chunk)
            progress("Counting", done / len(sentences))
        for point, sentence in reversed(list(enumerate(quoted, 1))):
            author = document_of[sentence]
            found.points[author], found.similarity[author] = point, 1
            found.sentences[author] = sentence
    return found


def commonest_first(
    corpus: Corpus, sides: np.ndarray, quotes: list[list[int]], matches: Matches
) -> tuple[list[list[int]], Matches]:
    people, points, ordered = corpus.people(weighted=True), matches.points.copy(), []
    for side, quoted in enumerate(quotes):
        own = sides == side
        order = np.argsort(-np.bincount(points[own], people[own], len(quoted) + 1)[1:], stable=True)
        points[own] = np.append(0, np.argsort(order) + 1)[points[own]]
        ordered.append([quoted[at] for at in order.tolist()])
    return ordered, matches._replace(points=points)


def answered(pool: Pool, sides: np.ndarray, quotes: list[list[int]]) -> set[int]:
    """The quotes whose issue another side raises, or whose leading word it uses."""
    quoted = np.array(list(chain.from_iterable(quotes)), dtype=int)
    if np.sort(np.bincount(pool.sides, minlength=len(quotes)))[-2] < _ENOUGH_TO_ANSWER:
        return set(quoted.tolist())
    cosines = best_per_person(pool.vectors @ pool.meaning.vectors(quoted).T, pool.documents)
    first = np.flatnonzero(np.diff(pool.documents, prepend=-1))
    people = (pool.sides[first] == np.arange(len(quotes))[:, None]) * pool.weights[first]
    rates = people @ (cosines >= _SAME_ISSUE) / people.sum(axis=1, keepdims=True).clip(1e-12)
    is_own = (
        np.arange(len(quotes))[:, None] == sides[pool.meaning.corpus.sentences.document[quoted]]
    )
    own, other = (rates * is_own).max(axis=0), (rates * ~is_own).max(axis=0)
    return set(quoted[(other > _ECHO * own) | _shares_leading_word(pool, quoted, is_own)].tolist())


def _shares_leading_word(pool: Pool, quoted: np.ndarray, is_own: np.ndarray) -> np.ndarray:
    """A quote's leading word is the subject word of it that its side uses most."""
    n_sides = len(is_own)
    rates = sum_rows(pool.words, pool.sides, n_sides).toarray()
    rates /= np.bincount(pool.sides, minlength=n_sides).clip(1)[:, None]
    has = presence(pool.meaning.corpus.tokens.take(quoted))
    uses = np.zeros(is_own.shape)
    for at, stems in enumerate(np.split(has.indices, has.indptr[1:-1])):
        if len(stems):
            uses[:, at] = rates[:, stems[rates[is_own[:, at].argmax(), stems].argmax()]]
    return (uses * ~is_own).max(axis=0) > _WORD_ECHO * (uses * is_own).max(axis=0)


def point_table(
    corpus: Corpus, names: list[str], sides: np.ndarray, rows: np.ndarray, matches: Matches
) -> pd.DataFrame:
    responses, documents = corpus.responses, corpus.document_of_row[rows]
    sentences, unmatched = matches.sentences[documents], matches.points[documents] == 0
    # Offsets are those of the text that was modelled, which a copy need not share.
    moved = np.zeros(len(rows), dtype=bool)
    copies = np.flatnonzero(~unmatched & (corpus.rows[documents] != rows))
    moved[copies] = [
        responses.texts[copy] != responses.texts[original]
        for copy, original in zip(
            rows[copies].tolist(), corpus.rows[documents[copies]].tolist(), strict=True
        )
    ]

    def whole_numbers(values: np.ndarray, missing: np.ndarray) -> pd.arrays.IntegerArray:
        return pd.arrays.IntegerArray(values.astype(np.int64), missing.copy())

    return pd.DataFrame(
        {
            "row": rows + 1,
            "id": pd.array(responses.respondents.ids, dtype="str")[rows],
            "side": pd.array(names, dtype="str")[sides[documents]],
            "point": whole_numbers(matches.points[documents], unmatched),
            "similarity": np.where(unmatched, np.nan, matches.similarity[documents].round(3)),
            "start": whole_numbers(corpus.sentences.start[sentences], unmatched | moved),
            "end": whole_numbers(corpus.sentences.end[sentences], unmatched | moved),
        }
    )
