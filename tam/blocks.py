"""One block of restarts, from seeds to results: the unit of work that a worker is handed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tam.chains import Chains
from tam.estimates import normalised
from tam.priors import Priors
from tam.sweep import Tokens

_TRACE_POINTS = 12
# The median chain's correlation with itself one trace point earlier.
_SETTLED = 0.9


class Job(NamedTuple):
    n_topics: int
    priors: Priors
    seed: int
    stage: int  # scouts and finalists draw from different streams
    restarts: range
    n_sweeps: int
    averaged_sweeps: int  # documents' counts are the mean over this many last sweeps
    starts: np.ndarray | None = None  # P(viewpoint | document), for all restarts or for each
    stop_early: bool = False  # end one trace point after the viewpoints have settled


class Outcome(NamedTuple):
    """The first axis is the restart, up to `best_*`, which describe the most likely one."""

    traces: np.ndarray  # [restart, point]: log-likelihood; NaN after an early stop
    viewpoints: np.ndarray  # [restart, document, viewpoint]
    traced_sweeps: np.ndarray  # [point]
    best_word_counts: np.ndarray
    best_document_counts: np.ndarray

    @property
    def log_likelihoods(self) -> np.ndarray:
        return self.traces[np.arange(len(self.traces)), self._last_points]

    @property
    def sweeps(self) -> np.ndarray:
        return self.traced_sweeps[self._last_points]

    @property
    def _last_points(self) -> np.ndarray:
        return np.isfinite(self.traces).sum(axis=1) - 1


def run_block(
    tokens: Tokens, job: Job, report: Callable[[float], None] = lambda done: None
) -> Outcome:
    """`report` hears the share done after each compiled call, and may raise to stop the work."""
    sweep = 0
    seeds = [np.random.SeedSequence(job.seed, spawn_key=(job.stage, r)) for r in job.restarts]
    chains = Chains(
        tokens, job.n_topics, job.priors, seeds, job.starts, lambda: report(sweep / job.n_sweeps)
    )
    points = max(1, min(_TRACE_POINTS, job.n_sweeps // 20))
    traced_sweeps = np.arange(1, points + 1) * job.n_sweeps // points
    traces = np.full((len(seeds), points), np.nan)
    summed = np.zeros(chains.state.documents.shape, dtype=np.float32)
    unaveraged, earlier, settled = job.n_sweeps - job.averaged_sweeps, None, False
    for point, end in enumerate(traced_sweeps.tolist()):
        while sweep < end:
            sweep += 1
            chains.sweep()
            if sweep > unaveraged:
                documents = chains.state.documents
                np.add(summed, documents, out=summed, dtype=np.float32, casting="unsafe")
        traces[:, point] = chains.log_likelihoods()
        if settled:
            break
        if job.stop_early:
            now = _leanings(chains)
            if earlier is not None and np.median((earlier * now).sum(axis=(0, 1))) >= _SETTLED:
                settled, unaveraged = True, min(unaveraged, sweep)
            earlier = now
    counts = np.moveaxis(summed, -1, 0)[: len(seeds)]
    counts /= sweep - unaveraged
    best = int(np.argmax(traces[:, point]))
    return Outcome(
        traces,
        normalised(counts[..., job.n_topics + 1 :] + tokens.viewpoint_priors),
        traced_sweeps,
        chains.word_counts(best),
        counts[best].copy(),
    )


def _leanings(chains: Chains) -> np.ndarray:
    """P(viewpoint | document) by [document, viewpoint, chain], centred and of length 1."""
    counts = chains.state.documents[:, chains.n_topics + 1 :, : chains.n_chains]
    shares = normalised(counts + chains.tokens.viewpoint_priors[..., None], axis=1)
    shares -= shares.mean(axis=0)
    return shares / np.sqrt((shares**2).sum(axis=(0, 1)) + 1e-12)


def merged(outcomes: list[Outcome]) -> Outcome:
    best = max(outcomes, key=lambda outcome: outcome.log_likelihoods.max())
    return best._replace(
        traces=np.concatenate([outcome.traces for outcome in outcomes]),
        viewpoints=np.concatenate([outcome.viewpoints for outcome in outcomes]),
    )
