"""What a fit learned: its distributions, their top words, and fold-in of new text."""

from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from tam.compiled import kernel
from tam.priors import Priors

NO_OPINIONS = 1e-6  # the prior that closes the opinion route, for plain topics
RELEVANCE = 0.5
# A word's share in a topic means little until it has about this many tokens.
_TRUSTED_TOKENS = 1000
_FOLD_IN_STEPS = 15
_CHUNK_CELLS = 2**22


class Mixtures(NamedTuple):
    """Documents' expected token counts, by [document, topic + background] and by viewpoint."""

    topics: np.ndarray
    viewpoints: np.ndarray


def normalised(weights: np.ndarray, axis: int = -1) -> np.ndarray:
    return weights / weights.sum(axis=axis, keepdims=True)


def most_relevant(
    counts: np.ndarray,
    leading: np.ndarray,
    frequencies: np.ndarray,
    n: int,
    relevance: float = RELEVANCE,
) -> np.ndarray:
    """The positions of up to `n` words, by their tokens here, in the leading topic and in all.

    `relevance` is like the λ of Sievert and Shirley (2014): 1 ranks by count alone. Less than that
    also discounts words that are frequent overall, or more frequent in another topic.
    """
    lift = counts / np.maximum(leading, 1e-9) / (frequencies + _TRUSTED_TOKENS)
    best = np.argsort(-counts * lift ** (1 - relevance), kind="stable")[:n]
    return best[counts[best] > 0]


class Estimates:
    """`word_counts` is [topic, viewpoint, word]; the last topic and viewpoint stand for none.

    With `used_only`, a word that has no tokens has no probability either, and is ignored in text.
    """

    def __init__(self, word_counts: np.ndarray, priors: Priors, *, used_only: bool = False) -> None:
        self.word_counts, self.priors = word_counts, priors
        self.is_known = (self.frequencies > 0) | (not used_only)
        self.n_topics, self.n_viewpoints = word_counts.shape[0] - 1, word_counts.shape[1] - 1

    def word_probabilities(self) -> np.ndarray:
        """P(word | topic, viewpoint), indexed like `word_counts`."""
        return normalised(self.word_counts + self.priors.word * self.is_known)

    def topic_words(self) -> np.ndarray:
        """P(word | topic) over all viewpoints, with the background in the last row."""
        return normalised(self.word_counts.sum(axis=1) + self.priors.word * self.is_known)

    @cached_property
    def frequencies(self) -> np.ndarray:
        return self.word_counts.sum(axis=(0, 1), dtype=float)

    def top_words(
        self, topic: int | None, viewpoint: int | None, n: int, relevance: float
    ) -> np.ndarray:
        """A topic with no viewpoint stands for all of its tokens."""
        cells = self.word_counts[-1 if topic is None else topic]
        if viewpoint is not None:
            counts, leading = cells[viewpoint], cells[:-1].max(axis=0)
        elif topic is not None:
            counts, leading = cells.sum(axis=0), self._leading
        else:
            counts = leading = cells[-1]
        return most_relevant(counts, leading, self.frequencies, n, relevance)

    def perplexity(self, counts: sparse.csr_array, mixtures: Mixtures) -> Any:
        """Of each row's tokens under the same row of `mixtures`."""
        topics, viewpoints = self.proportions(mixtures)
        levels = np.column_stack([mixtures.topics[:, :-1].sum(axis=1), mixtures.topics[:, -1]])
        levels = normalised(levels + np.array([self.priors.topical, self.priors.background]))
        topics = np.column_stack([topics * levels[:, :1], levels[:, 1]])
        viewpoints = np.column_stack([viewpoints, np.ones(len(viewpoints))])
        entries, shape = counts.tocoo(), self.word_counts.shape[:2]
        emissions = self._emissions[:, : np.prod(shape)]
        total, step = 0.0, _CHUNK_CELLS // emissions.shape[1]
        for start in range(0, entries.nnz, step):
            part = slice(start, start + step)
            rows, by_state = entries.row[part], emissions[entries.col[part]].reshape(-1, *shape)
            chances = np.einsum("ntv,nt,nv->n", by_state, topics[rows], viewpoints[rows])
            total += (entries.data[part] * np.log(chances)).sum()
        return np.exp(-total / entries.data.sum())

    def known(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Only the tokens of words that the model knows."""
        counts = counts.copy()
        counts.data[~self.is_known[counts.indices]] = 0
        counts.eliminate_zeros()
        return counts

    def proportions(self, mixtures: Mixtures) -> tuple[np.ndarray, np.ndarray]:
        """P(topic | document) and P(viewpoint | document)."""
        return (
            normalised(mixtures.topics[:, :-1] + self.priors.topic),
            normalised(mixtures.viewpoints + self.priors.viewpoint),
        )

    def fold_in(self, counts: sparse.csr_array, within: Mixtures | None = None) -> Mixtures:
        """Each row's expected counts, found with no randomness and no regard to other rows.

        With `within`, row i is a passage of a document whose counts are row i there, and its
        tokens are shared out once under that document's mixtures.
        """
        rows, counts = counts.shape[0], self.known(counts)
        if within is None:
            mixtures = Mixtures(
                np.zeros((rows, self.n_topics + 1)), np.zeros((rows, self.n_viewpoints))
            )
        else:
            mixtures = Mixtures(*(np.array(part, dtype=float, order="C") for part in within))
        _fold_in(
            (
                counts.indptr.astype(np.int64),
                counts.indices.astype(np.int32),
                counts.data.astype(np.float32),
            ),
            self._emissions,
            Priors(*map(float, self.priors)),
            _FOLD_IN_STEPS if within is None else 1,
            mixtures,
            np.empty((2, self._emissions.shape[1]), dtype=np.float32),
        )
        return mixtures

    @cached_property
    def _leading(self) -> np.ndarray:
        return self.word_counts[:-1].sum(axis=1).max(axis=0)

    @cached_property
    def _emissions(self) -> np.ndarray:
        """[word, state]: P(route | topic) P(word | state), padded to whole SIMD vectors."""
        totals = self.word_counts.sum(axis=2)
        opinion = totals[:, :-1].sum(axis=1) + self.priors.opinion
        neutral = totals[:, -1] + self.priors.neutral
        routes = (
            np.column_stack([*[opinion] * self.n_viewpoints, neutral])
            / (opinion + neutral)[:, None]
        )
        by_word = (routes[..., None] * self.word_probabilities()).reshape(totals.size, -1).T
        return np.pad(by_word.astype(np.float32, order="C"), ((0, 0), (0, -totals.size % 32)))


@partial(kernel, fastmath={"reassoc"})
def _fold_in(
    counts: tuple[np.ndarray, np.ndarray, np.ndarray],
    emissions: np.ndarray,
    priors: Priors,
    steps: int,
    mixtures: Mixtures,
    rows: np.ndarray,
) -> None:
    starts, words, repeats = counts
    topics, viewpoints = mixtures
    n_topics, n_viewpoints = topics.shape[1] - 1, viewpoints.shape[1]
    weights, gains = rows[0], rows[1]
    for state in range(len(weights)):
        weights[state] = 0
    for document in range(len(topics)):
        for _ in range(steps):
            in_topics = in_viewpoints = 0.0
            for topic in range(n_topics):
                in_topics += topics[document, topic]
            for viewpoint in range(n_viewpoints):
                in_viewpoints += viewpoints[document, viewpoint] + priors.viewpoint
            topical = (in_topics + priors.topical) / (in_topics + n_topics * priors.topic)
            for topic in range(n_topics + 1):
                count = topics[document, topic]
                weight = (
                    (count + priors.topic) * topical
                    if topic < n_topics
                    else count + priors.background
                )
                first = topic * (n_viewpoints + 1)
                for viewpoint in range(n_viewpoints):
                    leaning = viewpoints[document, viewpoint] + priors.viewpoint
                    weights[first + viewpoint] = weight * leaning / in_viewpoints
                weights[first + n_viewpoints] = weight

            for state in range(len(gains)):
                gains[state] = 0
            for entry in range(starts[document], starts[document + 1]):
                emission = emissions[words[entry]]
                total = np.float32(0)
                for state in range(len(gains)):
                    total += weights[state] * emission[state]
                share = repeats[entry] / total
                for state in range(len(gains)):
                    gains[state] += share * emission[state]

            for viewpoint in range(n_viewpoints):
                viewpoints[document, viewpoint] = 0
            for topic in range(n_topics + 1):
                topics[document, topic] = 0
                for viewpoint in range(n_viewpoints + 1):
                    state = topic * (n_viewpoints + 1) + viewpoint
                    topics[document, topic] += weights[state] * gains[state]
                    if viewpoint < n_viewpoints:
                        viewpoints[document, viewpoint] += weights[state] * gains[state]
