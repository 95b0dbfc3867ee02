"""What each side says: main points, pairs, themes and counts."""

import numpy as np
import pandas as pd

from dissoi.assignment import Assignment
from dissoi.corpus import Corpus
from dissoi.findings.counts import Population
from dissoi.findings.records import Findings, Point, Quote, SideFindings
from dissoi.progress import Progress, silent
from features.matrices import word_features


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
    """Quote the sentences of each side that use its commonest words."""
    responses, names = corpus.responses, assignment.names
    row_sides = np.append(assignment.document_sides, -1)[corpus.document_of_row]
    rows = np.flatnonzero(row_sides >= 0)
    everyone = Population(responses, rows)
    sizes = everyone.counts(row_sides[rows], len(names))
    subgroups = everyone.subgroups(row_sides[rows], len(names))
    words = word_features(corpus.tokens, stop_words=False).counts
    sides = []
    for side, (name, size) in enumerate(zip(names, sizes, strict=True)):
        own = np.flatnonzero(assignment.document_sides[corpus.sentences.document] == side)
        typical = words[own] @ words[own].sum(axis=0) / (words[own].sum(axis=1) + 5)
        members = np.flatnonzero(row_sides == side)
        best = own[np.argsort(-typical)[:quotes]].tolist()
        quoted = pd.Index([corpus.row_of(at) for at in best])
        classes = pd.Series(range(1, len(best) + 1), quoted).groupby(level=0).min()
        counts = Population(responses, members).counts(
            classes.reindex(members, fill_value=0).to_numpy(int), len(best) + 1
        )
        points = []
        for number, (at, row) in enumerate(zip(best, quoted.tolist(), strict=True), 1):
            quote, count = (
                Quote(row + 1, responses.ids[row], name, corpus.text_of(at)),
                counts[number],
            )
            points.append(
                Point(number, quote, count.people, count.share, count.interval, 0, None, False, [])
            )
        sides.append(
            SideFindings(
                name, size.people, size.share, size.interval, [], points, counts[0], subgroups[side]
            )
        )
    point_rows = pd.DataFrame(columns=["row", "id", "side", "point", "similarity", "start", "end"])
    return Findings(sides, [], [], [], point_rows, np.zeros(corpus.n_documents, int), None)
