"""Blocks of restarts on a Dask cluster."""

import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from threading import Lock
from typing import Any
from weakref import finalize

from dissoi.errors import InputError, import_extra
from tam.occurrences import Occurrences

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120


class DaskExecutor(Executor):
    """Runs tasks through a `distributed.Client`, and sends each worker a corpus only once."""

    def __init__(self, client: Any) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)
        self._corpora: dict[int, Any] = {}
        self._lock = Lock()

    def submit(self, fn: Callable, /, *args: Any, **kwargs: Any) -> Future:
        shared = [self._shared(arg) if isinstance(arg, Occurrences) else arg for arg in args]
        return self._executor.submit(fn, *shared, **kwargs)

    def _shared(self, corpus: Occurrences) -> Any:
        key = id(corpus.documents)
        with self._lock, warnings.catch_warnings():
            if key not in self._corpora:
                # As a task's result and not scattered data, the corpus outlives its workers: the
                # scheduler can make it again. That is the large graph that Dask would warn of.
                warnings.filterwarnings("ignore", "Sending large graph")
                self._corpora[key] = self._client.submit(
                    pickle.loads, pickle.dumps(corpus), pure=False
                )
                finalize(corpus.documents, self._corpora.pop, key, None)
            return self._corpora[key]


@contextmanager
def connected(address: str) -> Iterator[DaskExecutor]:
    distributed = import_extra("distributed", "dask")
    try:
        # A client that fails on its scheme cannot even be closed.
        distributed.comm.registry.get_backend(distributed.comm.parse_address(address)[0])
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, _WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from error
        try:
            yield DaskExecutor(client)
        except (
            CancelledError,
            distributed.KilledWorker,
            distributed.comm.CommClosedError,
        ) as error:
            raise InputError(
                f"The Dask cluster at {address} was lost, or its workers keep dying "
                f"({type(error).__name__}). Repeat the command to resume."
            ) from error
