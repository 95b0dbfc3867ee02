"""rows.csv: one line for each data row of the input, saying what became of it."""

import numpy as np
import pandas as pd

from dissoi.answers.assignment import EVERYONE, Assignment
from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE, Status

_HOW = ("given", "estimated", "no evidence", "no side", "unclear")


def assigned_rows(corpus: Corpus, assignment: Assignment, *, modelled: bool) -> pd.DataFrame:
    names, probabilities = assignment.names, assignment.documents
    return row_table(corpus, names, probabilities, modelled=modelled, unclear=assignment.unclear)


def row_table(
    corpus: Corpus,
    names: list[str],
    probabilities: np.ndarray,
    *,
    modelled: bool,
    unclear: np.ndarray | None = None,
) -> pd.DataFrame:
    """From P(side | document), where a row of zeros means that no side is known."""
    responses = corpus.responses
    by_row = per_row(corpus, probabilities)
    known = by_row.any(axis=1)
    side = pd.Series(pd.Categorical.from_codes(np.where(known, by_row.argmax(axis=1), -1), names))
    probability = np.where(known, by_row.max(axis=1).round(4), np.nan)
    if responses.respondents.given_sides is not None:
        # A row without a usable answer still has the side that the table gave it.
        given = pd.Series(responses.respondents.given_sides)
        side = given.astype("str").fillna(side.astype("str"))
        probability[given.notna()] = 1.0
    is_given = (responses.sides != NO_SIDE) | (names == [EVERYONE])
    is_unclear = unclear is not None and per_row(corpus, unclear)
    how = np.select([is_given, known, is_unclear], [0, 1, 4], 2 if modelled else 3)
    status = np.where(responses.status == Status.ANSWER, len(Status) + how, responses.status)
    statuses = pd.Categorical.from_codes(status, [*(kind.label for kind in Status), *_HOW])
    positions, originals = np.arange(len(status)), per_row(corpus, corpus.rows + 1)
    return pd.DataFrame(
        {
            "row": positions + 1,
            "id": pd.array(responses.respondents.typed_ids, dtype="str"),
            "side": side.astype("str"),
            "probability": probability,
            "status": statuses.remove_unused_categories(),
            "copy_of": numbers(originals * (originals != positions + 1)),
            "campaign": numbers(corpus.campaign_of_row),
        }
    )


def per_row(corpus: Corpus, by_document: np.ndarray) -> np.ndarray:
    """Each row's document's entry, and zero for a row set aside."""
    nothing = np.zeros((1, *by_document.shape[1:]), dtype=by_document.dtype)
    return np.concatenate([by_document, nothing])[corpus.document_of_row]


def numbers(from_one: np.ndarray) -> pd.arrays.IntegerArray:
    """A column of numbers in which 0 stands for none."""
    return pd.arrays.IntegerArray(from_one.astype(np.int64), from_one == 0)
