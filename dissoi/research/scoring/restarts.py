"""Each restart of a finished fit against true labels."""

import numpy as np
import pandas as pd

from dissoi.answers.corpus import Corpus
from dissoi.sides.finding import FoundSides
from evaluation.clustering import clustering_scores

_SCORES = ["accuracy", "confident_accuracy", "coverage"]


def restart_scores(corpus: Corpus, found: FoundSides, truth: np.ndarray) -> pd.DataFrame:
    """A line per run from a random start. `truth` has a code per row, or -1 to leave it out.

    A row that no restart saw counts as wrong, unless it was only left out of a sample.
    """
    documents = corpus.document_of_row
    is_fitted = np.isin(documents, found.sample.documents)
    scored = (truth >= 0) & (is_fitted | (documents < 0))
    at = np.searchsorted(found.sample.documents, documents[scored]).clip(
        max=len(found.sample.documents) - 1
    )
    return pd.DataFrame(
        clustering_scores(truth[scored], viewpoints[at] * is_fitted[scored, None])
        for viewpoints in found.model.tam.first_round.viewpoints
    )[_SCORES]
