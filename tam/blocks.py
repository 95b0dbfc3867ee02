"""One block of restarts, from seeds to results: the unit of work that a worker is handed."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from tam import convergence
from tam.chains import Chains
from tam.estimates import Estimates, Mixtures, normalised
from tam.learning import learned
from tam.occurrences import Occurrences
from tam.outcomes import Job, Outcome, matching_order, pooled, renumbered
from tam.priors import Priors

RESTARTS = 16
_LEARNING_SWEEPS = 10
_LISTED_WORDS = 200

Arrays = dict[str, np.ndarray]


def run_block(
    corpus: Occurrences,
    job: Job,
    paused: Arrays | None = None,
    seconds: float = np.inf,
    n_threads: int = 1,
    report: Callable[[float], None] = lambda done: None,
) -> Arrays:
    """The fields of an Outcome or, once `seconds` have passed, what to go on from as `paused`.

    `report` hears the share done after each compiled call, and may raise to stop the work.
    """
    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(n_threads) as threads:
        block = _Block(corpus, job, paused, report, threads.map if n_threads > 1 else map)
        while block.sweep < block.last:
            block.advance()
            if block.sweep < block.last and time.monotonic() >= deadline:
                return block.paused()
        return block.outcome()._asdict()


def is_finished(arrays: Arrays) -> bool:
    return "viewpoints" in arrays


class _Block:
    """The chains share their learned priors, and the decision to stop."""

    def __init__(
        self,
        corpus: Occurrences,
        job: Job,
        paused: Arrays | None,
        report: Callable[[float], None],
        spread: Callable[..., Iterator],
    ) -> None:
        self.corpus, self.job = corpus, job
        self.sweep, self.last = 0, job.n_sweeps
        self.unaveraged = job.n_sweeps - job.averaged_sweeps
        self.chains = Chains(
            corpus,
            job.n_topics,
            job.priors,
            [np.random.SeedSequence(job.seed, spawn_key=(job.stage, r)) for r in job.restarts],
            viewpoints=job.starts,
            topics=job.topics,
            heartbeat=lambda: report(self.sweep / job.n_sweeps),
            spread=spread,
        )
        self.traced_sweeps = np.arange(1, job.trace_points + 1) * job.n_sweeps // job.trace_points
        self.traces = np.full((len(job.restarts), job.trace_points), np.nan)
        self.sums = self.chains.new_sums()
        watched = len(corpus.viewpoint_priors) if job.until == "viewpoints" else 0
        self.leanings = np.zeros((len(job.restarts), watched, self.chains.n_viewpoints))
        if paused:
            self.sweep, self.last, self.unaveraged = paused["sweeps"].tolist()
            self.chains.priors = Priors(*paused["priors"].tolist())
            for name, array in self._arrays().items():
                array[...] = paused[name]

    def advance(self) -> None:
        """On to the next sweep at which something is to be done."""
        point = int(np.searchsorted(self.traced_sweeps, self.sweep, side="right"))
        averaging = self.sweep >= self.unaveraged
        end = min(
            int(self.traced_sweeps[point]),
            (self.sweep // _LEARNING_SWEEPS + 1) * _LEARNING_SWEEPS,
            self.last if averaging else self.unaveraged,
        )
        self.chains.sweep(end - self.sweep, self.sums if averaging else None)
        self.sweep = end
        if end == self.traced_sweeps[point]:
            self.traces[:, point] = self.chains.log_likelihoods()
            if end < self.last and self._has_settled(point):
                self.last = int(self.traced_sweeps[point + 1])
                self.unaveraged = min(self.unaveraged, end)
        if self.job.learns and end % _LEARNING_SWEEPS == 0 and end <= self.unaveraged:
            chain = end // _LEARNING_SWEEPS % self.chains.n_chains
            self.chains.priors = learned(
                self.chains.priors,
                self.chains.word_counts(chain).reshape(self.chains.n_states, -1),
                self.chains.document_counts(chain)[:, : self.job.n_topics + 1],
            )

    def paused(self) -> Arrays:
        sweeps = np.array([self.sweep, self.last, self.unaveraged])
        return self._arrays() | {"sweeps": sweeps, "priors": np.array(self.chains.priors)}

    def outcome(self) -> Outcome:
        job, chains = self.job, range(self.chains.n_chains)
        documents = [
            self._averaged(sums[..., at]) for sums in self.sums for at in range(sums.shape[-1])
        ]
        priors = self.corpus.viewpoint_priors if self.chains.n_viewpoints else 1
        best = int(np.argmax(self.traces[:, np.searchsorted(self.traced_sweeps, self.sweep)]))
        viewpoints = np.array(
            [normalised(own[:, job.n_topics + 1 :] + priors) for own in documents]
        )
        orders = [np.arange(viewpoints.shape[2])] * len(chains)
        fields: Arrays = {}

        def counts(chain: int) -> tuple[np.ndarray, np.ndarray]:
            return renumbered(self._word_counts(chain), documents[chain], orders[chain])

        if job.pools:
            orders = [matching_order(own, viewpoints[best]) for own in viewpoints]
            viewpoints = np.take_along_axis(viewpoints, np.array(orders)[:, None], axis=2)
            means = pooled(map(counts, chains), [1] * len(chains))
            fields["mean_word_counts"], fields["mean_document_counts"] = means
        if job.lists_topics:
            described = [self._described(chain, documents[chain]) for chain in chains]
            fields |= {name: np.array([each[name] for each in described]) for name in described[0]}
        return Outcome(
            self.traces,
            viewpoints,
            self.traced_sweeps,
            *counts(best),
            np.tile(self.chains.priors, (len(chains), 1)),
            **fields,
        )

    def _has_settled(self, point: int) -> bool:
        if self.job.until == "viewpoints":
            chains, first = range(self.chains.n_chains), self.job.n_topics + 1
            counts = np.array([self.chains.document_counts(chain)[:, first:] for chain in chains])
            earlier = self.leanings
            self.leanings = convergence.leanings(counts + self.corpus.viewpoint_priors)
            return convergence.viewpoints_settled(earlier, self.leanings)
        if self.job.until == "likelihood" and point:
            draws = len(self.corpus.documents) * int(self.sweep - self.traced_sweeps[point - 1])
            earlier, now = self.traces[:, point - 1], self.traces[:, point]
            return convergence.likelihood_settled(earlier, now, draws)
        return False

    def _described(self, chain: int, documents: np.ndarray) -> Arrays:
        word_counts = self._word_counts(chain)
        by_topic = word_counts.sum(axis=1)
        words = np.argsort(-by_topic[:-1], axis=1, kind="stable")[:, :_LISTED_WORDS]
        described = {
            "listed_words": words.astype(np.int32),
            "listed_counts": np.take_along_axis(by_topic[:-1], words, axis=1).astype(np.int32),
            "topic_sizes": by_topic.sum(axis=1),
        }
        if self.job.held_out is not None:
            shape, ones = (len(documents), by_topic.shape[1]), np.ones(self.job.held_out.shape[1])
            described["perplexities"] = Estimates(word_counts, self.chains.priors).perplexity(
                sparse.csr_array((ones, tuple(self.job.held_out)), shape),
                Mixtures(*np.split(documents, [len(by_topic)], axis=1)),
            )
        return described

    # Plain topics are sampled with no viewpoint at all, and reported with one that has no tokens.

    def _word_counts(self, chain: int) -> np.ndarray:
        counts = self.chains.word_counts(chain)
        return counts if self.chains.n_viewpoints else np.pad(counts, ((0, 0), (1, 0), (0, 0)))

    def _averaged(self, sums: np.ndarray) -> np.ndarray:
        counts = sums / np.float32(self.sweep - self.unaveraged)
        return counts if self.chains.n_viewpoints else np.pad(counts, ((0, 0), (0, 1)))

    def _arrays(self) -> Arrays:
        arrays = {"traces": self.traces, "leanings": self.leanings}
        for at, (group, sums) in enumerate(zip(self.chains.groups, self.sums, strict=True)):
            parts = group.state._asdict() | {"sums": sums}
            arrays |= {f"{at}/{name}": array for name, array in parts.items()}
        return arrays
