"""Spreads blocks of restarts over threads or any executor, and skips those already finished."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from threading import Event
from typing import NamedTuple, Protocol

import numpy as np

from tam.blocks import Job, Outcome, merged, run_block
from tam.lanes import LANES
from tam.sweep import Tokens

_POLL_SECONDS = 0.1


class Checkpoints(Protocol):
    """Finished blocks, under a key that covers the corpus and every setting. A dict will do."""

    def get(self, key: str, /) -> Outcome | None: ...
    def __setitem__(self, key: str, outcome: Outcome, /) -> None: ...


class Schedule(NamedTuple):
    """Where and how visibly the work runs. None of it changes a result."""

    n_workers: int | None = None
    executor: Executor | None = None
    checkpoints: Checkpoints | None = None
    progress: Callable[[float], None] = lambda done: None

    def during(self, start: float, end: float) -> "Schedule":
        """The same schedule for a stage that spans this part of the whole."""
        return self._replace(progress=lambda done: self.progress(start + done * (end - start)))


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_restarts(tokens: Tokens, job: Job, schedule: Schedule) -> Outcome:
    blocks = [_block(job, first) for first in range(0, len(job.restarts), LANES)]
    outcomes: dict[int, Outcome] = {}
    saved = schedule.checkpoints
    if saved is not None:
        keys = [_fingerprint(tokens, block) for block in blocks]
        outcomes = {at: found for at, key in enumerate(keys) if (found := saved.get(key))}
    done = [float(at in outcomes) for at in range(len(blocks))]
    stopping = Event()

    def report(at: int, share: float) -> None:
        if stopping.is_set():
            raise CancelledError
        done[at] = share

    with ExitStack() as stack:
        executor = schedule.executor or stack.enter_context(
            ThreadPoolExecutor(schedule.n_workers or usable_cores())
        )
        stack.callback(stopping.set)
        running = {}
        for at, block in enumerate(blocks):
            if at not in outcomes:
                # A callback cannot follow a block into another process.
                listener = () if schedule.executor else (partial(report, at),)
                future = executor.submit(run_block, tokens, block, *listener)
                stack.callback(future.cancel)
                running[future] = at
        while running:
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                at = running.pop(future)
                outcomes[at], done[at] = future.result(), 1.0
                if saved is not None:
                    saved[keys[at]] = outcomes[at]
            schedule.progress(sum(done) / len(done))
    return merged([outcomes[at] for at in range(len(blocks))])


def _block(job: Job, first: int) -> Job:
    part, starts = slice(first, first + LANES), job.starts
    if starts is not None and starts.ndim == 3:
        starts = starts[part]
    return job._replace(restarts=job.restarts[part], starts=starts)


def _fingerprint(tokens: Tokens, job: Job) -> str:
    digest = hashlib.sha256()
    for part in (*tokens, *job):
        if isinstance(part, np.ndarray):
            digest.update(np.ascontiguousarray(part).data)
            digest.update(repr(part.shape).encode())
        else:
            digest.update(repr(part).encode())
    return digest.hexdigest()[:32]
