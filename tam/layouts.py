"""Which kernel runs a set of chains, and how their counts lie in its memory."""

from types import ModuleType

import numpy as np

from tam import few_chains, few_topics, many_topics
from tam.lanes import aligned_zeros
from tam.occurrences import Occurrences
from tam.priors import Priors
from tam.state import State

_FEW_STATES = 27
_TOPICS_PER_CHAIN = 32  # a chain alone costs as much as this many topics in 8 lanes
_EXACT_IN_FLOAT32 = 2**24


def choose_kernel(corpus: Occurrences, n_topics: int, n_chains: int) -> ModuleType:
    """The fastest for this shape. Kernels draw differently, so nothing else may have a say."""
    n_viewpoints = corpus.viewpoint_priors.shape[1]
    largest = max(np.diff(corpus.word_starts).max(), np.bincount(corpus.documents).max(initial=0))
    if largest >= _EXACT_IN_FLOAT32:
        return few_topics  # the only one that keeps all counts as integers
    if n_chains <= 1 + min(n_topics // _TOPICS_PER_CHAIN, 4):
        return few_chains
    fills_lanes = n_viewpoints > 0 and n_chains > many_topics.LANES
    is_small = (n_topics + 1) * (n_viewpoints + 1) <= _FEW_STATES
    return few_topics if fills_lanes and is_small else many_topics


def new_groups(
    kernel: ModuleType, corpus: Occurrences, n_topics: int, n_chains: int
) -> list[ChainsInLanes]:
    """As many groups as it takes to hold the chains."""
    layout, size = (TopicsInLanes, 1) if kernel is few_chains else (ChainsInLanes, kernel.LANES)
    return [
        layout(kernel, corpus, n_topics, min(size, n_chains - first))
        for first in range(0, n_chains, size)
    ]


class ChainsInLanes:
    """A group of chains that one call of a kernel moves on."""

    def __init__(
        self, kernel: ModuleType, corpus: Occurrences, n_topics: int, n_chains: int
    ) -> None:
        self.kernel, self.corpus, self.n_topics, self.n_chains = kernel, corpus, n_topics, n_chains
        self.width = corpus.viewpoint_priors.shape[1] + 1
        self._scratch = kernel.new_scratch(n_topics, self.width)
        self.state = self._new_state()

    def visit(self, priors: Priors, words: tuple[int, int], likelihood: np.ndarray) -> None:
        priors, columns = Priors(*map(np.float32, priors)), (0,) * self.width  # type: ignore[arg-type]
        self.kernel.visit(
            self.corpus, self.state, self._scratch, priors, columns, words, likelihood
        )

    def place(
        self, chain: int, states: np.ndarray, totals: np.ndarray, documents: np.ndarray
    ) -> None:
        """The last chain also fills the spare lanes, which must hold counts that add up."""
        lanes = slice(chain, None if chain == self.n_chains - 1 else chain + 1)
        for array, values in zip(self.state, (states, totals, documents), strict=False):
            array[..., lanes] = values[..., None]

    def seed(self, chain: int, rng: np.random.Generator) -> None:
        self.state.generators[:, chain] = rng.integers(-(2**31), 2**31, 4)

    def states(self, chain: int) -> np.ndarray:
        return self.state.tokens[:, chain]

    def document_counts(self) -> np.ndarray:
        """[document, K topics + background + A viewpoints, chain]"""
        return self.state.documents[..., : self.n_chains]

    def _new_state(self) -> State:
        lanes, n_states = self.kernel.LANES, (self.n_topics + 1) * self.width
        n_documents = len(self.corpus.viewpoint_priors)
        small = self.kernel is few_topics and n_states <= 256
        return State(
            aligned_zeros((len(self.corpus.documents), lanes), np.uint8 if small else np.uint16),
            aligned_zeros((n_states, lanes), np.int32),
            aligned_zeros((n_documents, self.n_topics + self.width, lanes), np.int32),
            aligned_zeros((4, lanes), np.int32),
        )


class TopicsInLanes(ChainsInLanes):
    """One chain, translated to and from the shelves of `few_chains`."""

    def place(
        self, chain: int, states: np.ndarray, totals: np.ndarray, documents: np.ndarray
    ) -> None:
        self.state.tokens[:] = self._places[states]
        self.state.totals.flat[self._places] = totals
        topics, opinions = np.split(documents, [self.n_topics + 1], axis=1)
        neutral = topics.sum(axis=1) - opinions.sum(axis=1)
        self._rows[:, self._columns] = np.column_stack([documents, neutral])

    def seed(self, chain: int, rng: np.random.Generator) -> None:
        self.state.generators[:] = rng.integers(-(2**31), 2**31, self.state.generators.shape)

    def states(self, chain: int) -> np.ndarray:
        state_at = np.zeros(self.state.totals.size, dtype=np.uint16)
        state_at[self._places] = np.arange(len(self._places))
        return state_at[self.state.tokens]

    def document_counts(self) -> np.ndarray:
        return self._rows[:, self._columns[:-1], None].astype(np.int32)

    @property
    def _rows(self) -> np.ndarray:
        return self.state.documents.reshape(len(self.state.documents), -1)

    def _new_state(self) -> State:
        lanes, n_shelves = few_chains.LANES, len(self._scratch.padding)
        slots = np.append(np.arange(self.n_topics), (n_shelves - 1) * lanes)
        tops = slots // lanes * self.width * lanes + slots % lanes
        self._places = (tops[:, None] + np.arange(self.width) * lanes).ravel().astype(np.uint16)
        self._columns = np.append(slots, n_shelves * lanes + np.arange(self.width))
        document_shape = (len(self.corpus.viewpoint_priors), self._columns[-1] // lanes + 1, lanes)
        return State(
            np.zeros(len(self.corpus.documents), np.uint16),
            aligned_zeros((n_shelves, self.width, lanes), np.int32),
            aligned_zeros(document_shape, np.float32),
            aligned_zeros((4, lanes), np.int32),
        )
