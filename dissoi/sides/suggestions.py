"""The answers whose labels would teach the most."""

import numpy as np
from scipy import special

from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.errors import InputError
from dissoi.models.encoder import Encoder
from dissoi.progress import silent
from dissoi.sides.counting import FeatureCounter
from dissoi.sides.learning import learn, main_axes
from dissoi.sides.linear import Likeness
from dissoi.sides.sample import draw_sample
from tam.blas import one_thread


@one_thread()
def rows_to_label(
    corpus: Corpus, is_settled: np.ndarray, n: int, encoder: Encoder | None, seed: int
) -> np.ndarray:
    """Rows, from 0: large campaigns, then typical answers that are varied and in doubt."""
    counter = FeatureCounter(corpus, "ngrams", None, None, silent)
    sample = draw_sample(counter, seed, is_steered=bool(corpus.responses.side_names))
    # One label does for a campaign, unless a sender adds words of their own.
    campaigns = corpus.campaign_of_row[corpus.rows]
    repeats = np.isin(campaigns, corpus.campaign_of_row[is_settled]) & ~corpus.has_own_words
    known = np.append(corpus.document_of_row[is_settled], np.flatnonzero(repeats))
    weighty = corpus.weighty()
    weighty = weighty[~np.isin(weighty, known)][:n]
    is_open = ~np.isin(sample.documents, np.append(known, weighty))
    if not is_open.any() and not len(weighty):
        raise InputError("Every answer has a side or was skipped, so there is nothing to suggest.")
    likeness = Likeness(sample, encoder)
    places, doubt = main_axes(likeness), sample.has_evidence.astype(float)
    if (sample.sides != NO_SIDE).any():
        logits, _ = learn(likeness, places, sample.sides, len(corpus.responses.side_names), seed)
        doubt *= 1 - special.softmax(logits, axis=1).max(axis=1)

    # One by one, the answer whose label would most lower a linear model's variance on all.
    spread, picks = places.T @ places, []
    pulls = places @ np.linalg.inv(np.eye(len(spread)) + places[~is_open].T @ places[~is_open])
    for _ in range(min(n - len(weighty), int(is_open.sum()))):
        variances = 1 + (pulls * places).sum(axis=1)
        gains = doubt * (pulls @ spread * pulls).sum(axis=1) / variances
        best = int(np.where(is_open, gains, -np.inf).argmax())
        pulls -= np.outer(places @ pulls[best], pulls[best] / variances[best])
        is_open[best] = False
        picks.append(best)
    return corpus.rows[np.append(weighty, sample.documents[picks])]
