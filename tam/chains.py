"""A block of up to 16 independent chains over one corpus."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from tam import sweep
from tam.lanes import LANES, aligned_zeros
from tam.priors import Priors

MAX_STATES = 4096
MAX_TOKENS = 2**31 - 1
# Token states weighed per compiled call: about 0.1 s, so that progress and Ctrl-C work.
_WORK_PER_CALL = 30_000_000
_NOT_MEASURING = np.empty((0, LANES))


def lay_out(counts: sparse.csr_array, viewpoint_priors: np.ndarray) -> sweep.Tokens:
    """Turn a document-by-word count matrix into tokens, ordered by word."""
    by_word = sparse.csc_array(counts)
    by_word.sum_duplicates()
    repeats = by_word.data.astype(np.int64)
    ends = np.concatenate([[0], np.cumsum(repeats)])
    if ends[-1] > MAX_TOKENS:
        raise ValueError(f"The corpus has {ends[-1]:,} tokens; the limit is {MAX_TOKENS:,}.")
    return sweep.Tokens(
        ends[by_word.indptr],
        np.repeat(by_word.indices.astype(np.int32), repeats),
        np.ascontiguousarray(viewpoint_priors, dtype=np.float32),
    )


class Chains:
    """Each chain depends on its own seed and start alone, whatever shares its block.

    `starts` gives P(viewpoint | document) for the first draw, for all chains or per chain.
    `heartbeat` is called between compiled calls and may raise to stop the work.
    """

    def __init__(
        self,
        tokens: sweep.Tokens,
        n_topics: int,
        priors: Priors,
        seeds: Sequence[np.random.SeedSequence],
        starts: np.ndarray | None = None,
        heartbeat: Callable[[], None] = lambda: None,
    ) -> None:
        self.tokens, self.n_topics, self.n_chains = tokens, n_topics, len(seeds)
        self.priors, self._heartbeat = priors, heartbeat
        n_documents, self.n_viewpoints = tokens.viewpoint_priors.shape
        n_states = (n_topics + 1) * (self.n_viewpoints + 1)
        self.state = sweep.State(
            aligned_zeros((len(tokens.documents),), np.uint8 if n_states <= 256 else np.uint16),
            aligned_zeros((n_states,), np.int32),
            aligned_zeros((n_documents, n_topics + 1 + self.n_viewpoints), np.int32),
            aligned_zeros((4,), np.int32),
        )
        self._scratch = sweep.Scratch(
            aligned_zeros((n_states,), np.int32),
            *(aligned_zeros((n_states,), np.float32) for _ in range(5)),
        )
        marks = np.arange(0, len(tokens.documents), _WORK_PER_CALL // n_states)
        cuts = np.append(np.searchsorted(tokens.word_starts, marks), len(tokens.word_starts) - 1)
        self._word_ranges = list(pairwise(np.unique(cuts).tolist()))

        for lane, seed in enumerate(seeds):
            self.state.generators[:, lane] = seed.generate_state(4).view(np.int32)
        leanings = np.cumsum(tokens.viewpoint_priors if starts is None else starts, axis=-1)
        leanings = (leanings / leanings[..., -1:]).reshape(-1, n_documents, self.n_viewpoints)
        by_lane = aligned_zeros((n_documents, self.n_viewpoints), np.float32)
        by_lane[..., : self.n_chains] = np.moveaxis(leanings, 0, -1)
        for first, end in self._word_ranges:
            part = slice(tokens.word_starts[first], tokens.word_starts[end])
            sweep.start(
                tokens._replace(documents=tokens.documents[part]),
                self.state._replace(tokens=self.state.tokens[part]),
                by_lane,
                self._scratch.word,
            )
            heartbeat()

    def sweep(self) -> None:
        self._visit(_NOT_MEASURING)

    def log_likelihoods(self) -> np.ndarray:
        """Per chain, log P(corpus) under the posterior means of all distributions."""
        likelihood = np.array([np.zeros(LANES), np.ones(LANES)])
        self._visit(likelihood)
        return (likelihood[0] + np.log(likelihood[1]))[: self.n_chains]

    def word_counts(self, chain: int) -> np.ndarray:
        """Tokens by [topic, viewpoint, word]; the last topic and viewpoint stand for none."""
        frequencies = np.diff(self.tokens.word_starts)
        cells = np.repeat(np.arange(len(frequencies)), frequencies)
        cells += self.state.tokens[:, chain].astype(np.int64) * len(frequencies)
        counts = np.bincount(cells, minlength=len(self.state.totals) * len(frequencies))
        return counts.reshape(self.n_topics + 1, self.n_viewpoints + 1, -1).astype(np.int32)

    def _visit(self, likelihood: np.ndarray) -> None:
        priors = Priors(*map(float, self.priors))
        viewpoints = (0,) * self.n_viewpoints
        for words in self._word_ranges:
            sweep.visit(
                self.tokens, self.state, self._scratch, priors, viewpoints, words, likelihood
            )
            self._heartbeat()
