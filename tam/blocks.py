"""One block of restarts, from seeds to results: the unit of work that a worker is handed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tam.chains import Chains
from tam.estimates import normalised
from tam.priors import Priors
from tam.sweep import Tokens

_TRACE_POINTS = 12


class Job(NamedTuple):
    n_topics: int
    priors: Priors
    seed: int
    stage: int  # scouts and finalists draw from different streams
    restarts: range
    n_sweeps: int
    averaged_sweeps: int  # documents' counts are the mean over this many last sweeps
    starts: np.ndarray | None = None  # P(viewpoint | document), for all restarts or for each


class Outcome(NamedTuple):
    """The first axis is the restart, up to `best_*`, which describe the most likely one."""

    traces: np.ndarray  # [restart, point]: log-likelihood; the last point is the final one
    viewpoints: np.ndarray  # [restart, document, viewpoint]
    traced_sweeps: np.ndarray  # [point]
    best_word_counts: np.ndarray
    best_document_counts: np.ndarray

    @property
    def log_likelihoods(self) -> np.ndarray:
        return self.traces[:, -1]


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
    traces = []
    summed = np.zeros(chains.state.documents.shape, dtype=np.float32)
    for sweep in range(1, job.n_sweeps + 1):
        chains.sweep()
        if sweep > job.n_sweeps - job.averaged_sweeps:
            np.add(summed, chains.state.documents, out=summed, dtype=np.float32, casting="unsafe")
        if sweep in traced_sweeps:
            traces.append(chains.log_likelihoods())
    counts = np.moveaxis(summed, -1, 0)[: len(seeds)]
    counts /= job.averaged_sweeps
    best = int(np.argmax(traces[-1]))
    return Outcome(
        np.column_stack(traces),
        normalised(counts[..., job.n_topics + 1 :] + tokens.viewpoint_priors),
        traced_sweeps,
        chains.word_counts(best),
        counts[best].copy(),
    )


def merged(outcomes: list[Outcome]) -> Outcome:
    best = max(outcomes, key=lambda outcome: outcome.log_likelihoods.max())
    return best._replace(
        traces=np.concatenate([outcome.traces for outcome in outcomes]),
        viewpoints=np.concatenate([outcome.viewpoints for outcome in outcomes]),
    )
