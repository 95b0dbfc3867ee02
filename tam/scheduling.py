"""Spreads blocks of restarts over threads or any executor, and resumes those already begun."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack
from functools import partial
from threading import Event
from typing import NamedTuple, Protocol

import numpy as np

from tam.blocks import RESTARTS, Arrays, is_finished, run_block
from tam.occurrences import Occurrences
from tam.outcomes import Job, Outcome, merged

_POLL_SECONDS = 0.1
_SAVING_SECONDS = 300.0


class Checkpoints(Protocol):
    """Each block's state or result, under a key for the corpus and settings. A dict will do."""

    def get(self, key: str, /) -> Arrays | None: ...
    def __setitem__(self, key: str, arrays: Arrays, /) -> None: ...


class Schedule(NamedTuple):
    """Where and how visibly the work runs. None of it changes a result."""

    n_workers: int | None = None
    executor: Executor | None = None
    checkpoints: Checkpoints | None = None
    progress: Callable[[float], None] = lambda done: None

    def during(self, start: float, end: float) -> Schedule:
        """The same schedule for a stage that spans this part of the whole."""
        return self._replace(progress=lambda done: self.progress(start + done * (end - start)))


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_restarts(corpus: Occurrences, job: Job, schedule: Schedule) -> Outcome:
    blocks = [_block(job, first) for first in range(0, len(job.restarts), RESTARTS)]
    n_workers, saved = schedule.n_workers or usable_cores(), schedule.checkpoints
    keys = [] if saved is None else [_fingerprint(corpus, block) for block in blocks]
    seconds = np.inf if saved is None else _SAVING_SECONDS
    outcomes: dict[int, Outcome] = {}
    done = [0.0] * len(blocks)
    stopping = Event()

    def report(at: int, share: float) -> None:
        if stopping.is_set():
            raise CancelledError
        done[at] = share

    with ExitStack() as stack:
        executor = schedule.executor or stack.enter_context(ThreadPoolExecutor(n_workers))
        stack.callback(stopping.set)
        running: dict[Future, int] = {}
        stack.callback(lambda: [future.cancel() for future in running])

        def go_on(at: int, arrays: Arrays | None) -> None:
            if arrays and is_finished(arrays):
                outcomes[at], done[at] = Outcome(**arrays), 1.0
                return
            # Neither spare threads nor a callback can follow a block into another process.
            threads = max(n_workers // len(blocks), 1)
            local = () if schedule.executor else (threads, partial(report, at))
            running[executor.submit(run_block, corpus, blocks[at], arrays, seconds, *local)] = at

        for at in range(len(blocks)):
            go_on(at, None if saved is None else saved.get(keys[at]))
        while running:
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                at = running.pop(future)
                if saved is not None:
                    saved[keys[at]] = future.result()
                go_on(at, future.result())
            schedule.progress(sum(done) / len(done))
    return merged([outcomes[at] for at in range(len(blocks))])


def _block(job: Job, first: int) -> Job:
    part, starts = slice(first, first + RESTARTS), job.starts
    if starts is not None and starts.ndim == 3:
        starts = starts[part]
    return job._replace(restarts=job.restarts[part], starts=starts)


def _fingerprint(corpus: Occurrences, job: Job) -> str:
    digest = hashlib.sha256()
    for part in (*corpus, *job):
        if isinstance(part, np.ndarray):
            digest.update(np.ascontiguousarray(part).data)
            digest.update(repr(part.shape).encode())
        else:
            digest.update(repr(part).encode())
    return digest.hexdigest()[:32]
