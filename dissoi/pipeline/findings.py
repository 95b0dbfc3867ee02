"""What each side says: main points, pairs, themes and counts."""

from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import pandas as pd

from dissoi.answers.assignment import Assignment
from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.errors import InputError
from dissoi.frame import matching
from dissoi.frame.choosers import Chooser
from dissoi.frame.marking import MarkingWords
from dissoi.frame.meaning import speaking_of
from dissoi.frame.pool import build_pool
from dissoi.pipeline.describing import Describer
from dissoi.progress import Progress, silent
from dissoi.results.findings import Pair, SideFindings, Theme
from dissoi.themes.fitting import fit_themes
from dissoi.themes.model import ThemeModel
from lexrank.selectors import SIDE_METHODS
from tam.blas import one_thread

MAX_QUOTES, MAX_THEMES = 1000, 100
_DISTINCT, _ENOUGH_TO_TELL = 0.6, 100  # a share of the sentences, and their number


@dataclass(frozen=True)
class Findings:
    """`point_rows` has a line per row with a side: row, id, side, point, similarity, start, end.

    `start:end` is the sentence of the cell that matched. Unmatched rows lack the last four.
    """

    sides: list[SideFindings]
    pairs: list[Pair]
    themes: list[Theme]
    notes: list[str]
    point_rows: pd.DataFrame = field(repr=False)
    document_themes: np.ndarray = field(repr=False)  # per document: a theme's number, or 0
    theme_model: ThemeModel | None = field(repr=False)


def find(
    corpus: Corpus,
    assignment: Assignment,
    *,
    quotes: int = 6,
    themes: int | None = None,
    about: str | None = None,
    embeddings: str | None = None,
    method: str | None = None,
    paper: bool = False,
    question: str | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = silent,
) -> Findings:
    """Up to `quotes` points a side and as many pairs, with counts and themes.

    `themes` is their number: 0 for none, and by default chosen from the amount of text.
    `question` takes the place of the headers of the text and side columns.
    """
    check_options(quotes=quotes, themes=themes, method=method)
    sides, document_of = assignment.document_sides, corpus.sentences.document
    eligible = _with_side_and_words(corpus, assignment)
    rows = np.flatnonzero(np.append(sides, NO_SIDE)[corpus.document_of_row] != NO_SIDE)
    notes = []

    with one_thread():
        progress("Choosing quotes", 0)
        if about is not None:
            eligible = speaking_of(about, corpus, eligible, embeddings)
            speakers = int(corpus.people()[np.unique(document_of[eligible])].sum())
            notes.append(
                f'Only sentences about "{about}" are used. {speakers:,} of {len(rows):,} people '
                "wrote one; shares are of the whole side."
            )
        pool = build_pool(
            corpus, assignment, eligible, question=question, embeddings=embeddings, seed=seed
        )
        chooser = Chooser(pool, assignment, method, paper)
        quoted, pairs = chooser.choose(eligible, quotes, quotes)
        progress("Choosing quotes", 1)

        matches = matching.match(pool, eligible, sides, quoted, progress)
        if not (paper or method):
            quoted, matches = matching.commonest_first(corpus, sides, quoted, matches)
        paired = {sentence for pair in pairs for sentence in (pair.first, pair.second)}
        # The answer to a point may be among the sentences that `about` left out.
        answered = set(chain(*quoted)) if about else matching.answered(pool, sides, quoted) | paired

        wording, fitted = MarkingWords(pool), None
        if themes != 0:
            fitted = fit_themes(
                pool, wording, themes, seed=seed, workers=workers, progress=progress
            )
        document_themes = np.zeros(corpus.n_documents, dtype=int)
        if fitted:
            authors = np.full(len(document_of), -1)
            authors[eligible] = document_of[eligible]
            document_themes = fitted.model.assign(corpus.tokens, authors, corpus.n_documents)
        describer = Describer(pool, wording, assignment.names, sides, rows, fitted)
        found_themes = list(describer.themes(chooser, document_themes))

    if len(pool.sentences) < len(eligible):
        notes.append(_sampling_note(len(pool.sentences), len(eligible), method, paper))
    if pairs and len(pool.sentences) >= _ENOUGH_TO_TELL and pool.distinctness < _DISTINCT:
        notes.append(
            "The sides use much the same words, so the quotes of a pair share a subject but may "
            "well agree."
        )
    if themes and len(found_themes) < themes:
        notes.append(f"The answers support {len(found_themes)} of the {themes} themes asked for.")
    elif themes is None and not found_themes:
        notes.append("There is too little shared wording for themes.")
    if any(len(set(document_of[own].tolist())) < len(own) for own in quoted):
        notes.append("A person who is quoted more than once is counted under one point only.")
    return Findings(
        list(describer.side_findings(quoted, matches, answered)),
        [describer.pair(pair) for pair in pairs],
        found_themes,
        notes,
        matching.point_table(corpus, assignment.names, sides, rows, matches),
        document_themes,
        fitted.model if fitted else None,
    )


def find_themes(
    corpus: Corpus, assignment: Assignment, *, seed: int, workers: int | None, progress: Progress
) -> ThemeModel | None:
    """The themes that `find` gives by default, and nothing else."""
    eligible = _with_side_and_words(corpus, assignment)
    with one_thread():
        pool = build_pool(corpus, assignment, eligible, question=None, embeddings=None, seed=seed)
        fitted = fit_themes(
            pool, MarkingWords(pool), None, seed=seed, workers=workers, progress=progress
        )
    return fitted.model if fitted else None


def _with_side_and_words(corpus: Corpus, assignment: Assignment) -> np.ndarray:
    has_side = assignment.document_sides[corpus.sentences.document] != NO_SIDE
    sentences = np.flatnonzero(has_side & (corpus.tokens.lengths > 0))
    if not len(sentences):
        raise InputError("No row has both an answer and a side, so there is nothing to summarize.")
    return sentences


def check_options(*, quotes: int, themes: int | None, method: str | None) -> None:
    """Refuse bad options; cheap enough to call before any work."""
    if not 1 <= quotes <= MAX_QUOTES:
        raise InputError(f"--quotes must be from 1 to {MAX_QUOTES:,}, not {quotes}.")
    if themes is not None and not 0 <= themes <= MAX_THEMES:
        raise InputError(f"--themes must be from 0 to {MAX_THEMES}, not {themes}.")
    if method is not None and method not in SIDE_METHODS:
        raise InputError(f"Unknown method {method!r}. Use one of: {', '.join(SIDE_METHODS)}.")


def _sampling_note(used: int, total: int, method: str | None, paper: bool) -> str:
    sampled = "Themes" if paper else "Pairs and themes" if method else "Quotes, pairs and themes"
    return (
        f"{sampled} were chosen on a seeded sample of {used:,} of the {total:,} sentences. "
        "Every row is counted."
    )
