"""From the sentences that the models read to the rest, by a linear model of their words."""

import numpy as np
from scipy import sparse

from dissoi.frame.reading import Reading
from features.matrices import count_matrix, unit
from features.tokens import Tokens


def extend(reading: Reading, made: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The unread sentences that go with a line, and those lines.

    `made` is read sentences by lines. Each line takes the likeliest documents, up to the share of
    people that it has in the random sample: single rows may be wrong, but the total is unbiased.
    """
    from sklearn.linear_model import LogisticRegression

    corpus, people = reading.corpus, reading.people
    taught = _stems(reading.tokens)
    seen = np.flatnonzero(np.bincount(taught.indices) > 1)
    taught, unread = taught[:, seen], _stems(corpus.tokens.take(reading.unread))[:, seen]
    documents, starts, lengths = np.unique(
        corpus.sentences.document[reading.unread], return_index=True, return_counts=True
    )
    senders = people[documents]
    drawn = people[np.unique(reading.documents[reading.by_chance])].sum()
    sentences, lines = [np.zeros(0, int)], [np.zeros(0, int)]
    for line, column in enumerate(made.T):
        share = people[np.unique(reading.documents[reading.by_chance & column])].sum() / drawn
        if not share:
            continue
        scores = np.zeros(len(reading.unread), dtype=np.float32)
        if len(seen) and not column.all():
            model = LogisticRegression(alpha=0.1, solver="newton-cg").fit(taught, column)
            scores = unread @ model.coef_[0].astype(np.float32)
        best = np.maximum.reduceat(scores, starts)
        least = np.where(_likeliest(best, senders, share), best, np.nan)
        found = reading.unread[np.repeat(least, lengths) == scores]
        sentences.append(found)
        lines.append(np.full(len(found), line))
    return np.concatenate(sentences), np.concatenate(lines)


def _likeliest(scores: np.ndarray, senders: np.ndarray, share: float) -> np.ndarray:
    """Which documents, taken from the highest score down, make up this share of the senders."""
    wanted = share * senders.sum()
    lowest = max(len(scores) - int(wanted) - 1, 0)  # only those above it need sorting
    high = np.flatnonzero(scores >= np.partition(scores, lowest)[lowest])
    high = high[np.argsort(-scores[high], kind="stable")]
    is_taken = np.zeros(len(scores), dtype=bool)
    is_taken[high] = np.cumsum(senders[high]) - senders[high] / 2 <= wanted
    return is_taken


def _stems(tokens: Tokens) -> sparse.csr_array:
    """Unit rows of which stems each sentence has."""
    stems = count_matrix(tokens.stem_of_word[tokens.ids], tokens.offsets, len(tokens.stems))
    return unit((stems > 0).astype(np.float32))
