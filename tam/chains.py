"""Chains over one corpus that move in step, whichever kernel runs them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from tam.layouts import ChainsInLanes, choose_kernel, new_groups
from tam.occurrences import Occurrences
from tam.priors import Priors
from tam.starts import add_word_counts, counted, first_states

MAX_STATES = 4096
# Token states weighed per compiled call: about 0.1 s, so that progress and Ctrl-C work.
_WORK_PER_CALL = 30_000_000
_NOT_MEASURING = np.empty((0, 0))


class Chains:
    """Under one kernel, each chain depends on its own seed and start alone.

    `viewpoints` and `topics` guide the first draw, as in `first_states`; `viewpoints` may have
    a first axis for the chain. `heartbeat` is called between compiled calls and may raise to stop
    the work. `spread` is `map`, or a thread pool's.
    """

    def __init__(
        self,
        corpus: Occurrences,
        n_topics: int,
        priors: Priors,
        seeds: Sequence[np.random.SeedSequence],
        *,
        viewpoints: np.ndarray | None = None,
        topics: np.ndarray | None = None,
        heartbeat: Callable[[], None] = lambda: None,
        spread: Callable[..., Iterator] = map,
    ) -> None:
        self.corpus, self.n_topics, self.n_chains = corpus, n_topics, len(seeds)
        self.n_viewpoints = corpus.viewpoint_priors.shape[1]
        self.priors, self._heartbeat, self._spread = priors, heartbeat, spread
        self.n_states = (n_topics + 1) * (self.n_viewpoints + 1)
        kernel = choose_kernel(corpus, n_topics, len(seeds))
        self.groups = new_groups(kernel, corpus, n_topics, len(seeds))
        self._seats = [(group, seat) for group in self.groups for seat in range(group.n_chains)]
        marks = np.arange(0, len(corpus.documents), _WORK_PER_CALL // self.n_states)
        cuts = np.append(np.searchsorted(corpus.word_starts, marks), len(corpus.word_starts) - 1)
        self._word_ranges = list(pairwise(np.unique(cuts).tolist()))

        def start(chain: int) -> None:
            rng, (group, seat) = np.random.default_rng(seeds[chain]), self._seats[chain]
            own = viewpoints if viewpoints is None or viewpoints.ndim == 2 else viewpoints[chain]
            self._place(chain, first_states(corpus, n_topics, own, topics, rng))
            group.seed(seat, rng)
            heartbeat()

        list(spread(start, range(self.n_chains)))

    def sweep(self, times: int = 1, sums: list[np.ndarray] | None = None) -> None:
        """`sums`, from `new_sums`, gain the documents' counts after each sweep."""

        def run(at: int) -> None:
            for _ in range(times):
                self._visit(self.groups[at], _NOT_MEASURING)
                if sums is not None:
                    counts = self.groups[at].document_counts()
                    np.add(sums[at], counts, out=sums[at], dtype=np.float32, casting="unsafe")

        list(self._spread(run, range(len(self.groups))))

    def new_sums(self) -> list[np.ndarray]:
        return [np.zeros(group.document_counts().shape, np.float32) for group in self.groups]

    def log_likelihoods(self) -> np.ndarray:
        """Per chain, log P(corpus) under the posterior means of all distributions."""

        def measure(group: ChainsInLanes) -> np.ndarray:
            likelihood = np.array([np.zeros(group.n_chains), np.ones(group.n_chains)])
            self._visit(group, likelihood)
            return likelihood[0] + np.log(likelihood[1])

        return np.concatenate([*self._spread(measure, self.groups)])

    def states(self, chain: int) -> np.ndarray:
        group, seat = self._seats[chain]
        return group.states(seat)

    def word_counts(self, chain: int) -> np.ndarray:
        """Tokens by [topic, viewpoint, word]; the last topic and viewpoint stand for none."""
        counts = np.zeros((self.n_states, len(self.corpus.word_starts) - 1), dtype=np.int32)
        add_word_counts(self.corpus.word_starts, self.states(chain), counts)
        return counts.reshape(self.n_topics + 1, self.n_viewpoints + 1, -1)

    def document_counts(self, chain: int) -> np.ndarray:
        """Tokens by [document, K topics + background + A viewpoints]."""
        group, seat = self._seats[chain]
        return group.document_counts()[..., seat]

    def _place(self, chain: int, states: np.ndarray) -> None:
        group, seat = self._seats[chain]
        group.place(seat, states, *counted(self.corpus, self.n_topics, states))

    def _visit(self, group: ChainsInLanes, likelihood: np.ndarray) -> None:
        for words in self._word_ranges:
            group.visit(self.priors, words, likelihood)
            self._heartbeat()
