"""The rounds of a fit: scouts for the viewpoints, scouts for the topics, and the finalists.

Viewpoints and topics are found best under different priors, so each has a search of its own.
Each round starts from what the scouts before it share, and is random in all else.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from tam.estimates import NO_OPINIONS
from tam.occurrences import lay_out
from tam.outcomes import Job, Outcome
from tam.priors import Priors
from tam.recurrence import Recurring, find_recurring
from tam.scheduling import Schedule, run_restarts

_VIEWPOINT_PRIORS, _VIEWPOINT_TOPICS = Priors(word=0.3), 8
_FIRST_GUESS = Priors(word=0.1, background=20, topical=20)
# Left to itself, a topic splits into a subject for each viewpoint and loses its common words.
_OPINION_SHARE = 0.2
_VIEWPOINT_SWEEPS, _MOST_SWEEPS, _FINAL_SWEEPS = 120, 500, 40
_TRACE_POINTS, _TRACE_SWEEPS, _FINAL_POINTS = 12, 20, 8
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 30_000


@dataclass(frozen=True)
class Rounds:
    """None stands for learned priors, and for as many sweeps as it takes."""

    counts: sparse.csr_array
    viewpoint_priors: np.ndarray  # [document, viewpoint], with no column for plain topics
    n_topics: int
    priors: Priors | None
    n_restarts: int
    n_sweeps: int | None
    seed: int

    def scout_viewpoints(self, stop_early: bool, schedule: Schedule) -> Outcome:
        n_topics = self.n_topics if self.priors else min(self.n_topics, _VIEWPOINT_TOPICS)
        job = self._job(0, self.priors or _VIEWPOINT_PRIORS, self.n_sweeps or _VIEWPOINT_SWEEPS)
        job = job._replace(n_topics=n_topics, until="viewpoints" if stop_early else None)
        return run_restarts(lay_out(self.counts, self.viewpoint_priors), job, schedule)

    def scout_topics(
        self, starts: np.ndarray | None, schedule: Schedule
    ) -> tuple[Outcome, Recurring]:
        """Some tokens are held out, to measure each scout's perplexity on."""
        seen, held_out = self._held_out()
        job = self._job(2, self._with_routes(_FIRST_GUESS), self.n_sweeps or _MOST_SWEEPS)
        job = job._replace(starts=starts, held_out=held_out if held_out.size else None)
        scouts = self._run(seen, self._until_settled(job), schedule)
        return scouts, find_recurring(scouts, seen.sum(axis=0))

    def finish(
        self, starts: np.ndarray | None, scouts: Outcome, topics: np.ndarray, schedule: Schedule
    ) -> Outcome:
        sweeps = (self.n_sweeps + 1) // 2 if self.n_sweeps else _FINAL_SWEEPS
        job = self._job(1, self._with_routes(Priors(*scouts.priors.mean(axis=0).tolist())), sweeps)
        job = job._replace(
            trace_points=max(job.trace_points, min(_FINAL_POINTS, sweeps)),
            starts=starts,
            topics=topics[self._is_used],
            learns=self.priors is None,
            pools=True,
        )
        return self._run(self.counts, job, schedule)

    def run_alone(self, starts: np.ndarray | None, stop_early: bool, schedule: Schedule) -> Outcome:
        """The only round, in which each restart keeps its last sample."""
        job = self._job(0, self._with_routes(_FIRST_GUESS), self.n_sweeps or _MOST_SWEEPS)
        job = self._until_settled(job)._replace(starts=starts)
        if stop_early and self.viewpoint_priors.size:
            job = job._replace(until="viewpoints")
        return self._run(self.counts, job, schedule)

    @cached_property
    def _is_used(self) -> np.ndarray:
        """Empty columns would make the learned word prior tiny, and the chains slow to mix."""
        return (self.counts.sum(axis=0) > 0) | (self.priors is not None)

    def _run(self, counts: sparse.csr_array, job: Job, schedule: Schedule) -> Outcome:
        corpus = lay_out(counts[:, self._is_used], self.viewpoint_priors)
        return run_restarts(corpus, job, schedule).widened(self._is_used)

    def _job(self, stage: int, priors: Priors, sweeps: int) -> Job:
        settings = self.n_topics, priors, self.seed, stage, range(self.n_restarts), sweeps
        return Job(
            *settings, (sweeps + 1) // 2, max(1, min(_TRACE_POINTS, sweeps // _TRACE_SWEEPS))
        )

    def _until_settled(self, job: Job) -> Job:
        job = job._replace(learns=self.priors is None, lists_topics=True, averaged_sweeps=1)
        if self.n_sweeps:
            return job
        return job._replace(until="likelihood", trace_points=job.n_sweeps // _TRACE_SWEEPS)

    def _with_routes(self, learned: Priors) -> Priors:
        if not self.viewpoint_priors.size:
            return (self.priors or learned)._replace(opinion=NO_OPINIONS)
        size = float(self.counts.sum()) / self.n_topics
        return self.priors or learned._replace(
            opinion=size * _OPINION_SHARE, neutral=size * (1 - _OPINION_SHARE)
        )

    def _held_out(self) -> tuple[sparse.csr_array, np.ndarray]:
        """The other tokens' counts, and the documents and words of a few at random."""
        seen, ends = self.counts.astype(np.int64), np.cumsum(self.counts.data, dtype=np.int64)
        size = min(int(ends[-1] * _HELD_OUT_SHARE), _MOST_HELD_OUT)
        tokens = np.sort(np.random.default_rng(self.seed).choice(ends[-1], size, replace=False))
        entries = np.searchsorted(ends, tokens, side="right")
        np.subtract.at(seen.data, entries, 1)
        documents = np.searchsorted(seen.indptr, entries, side="right") - 1
        words = np.cumsum(self._is_used)[seen.indices[entries]] - 1
        return seen, np.array([documents, words])
