"""The one way in which kernels are compiled."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numba.core import event


def kernel(function: Callable, **options: Any) -> Any:
    # Kernels allocate nothing, so they can do without reference counting, which compiles faster.
    compiled = njit(nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options)(
        function
    )
    # With no writable folder there is no cache, and each run compiles.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled


def inlined(function: Callable) -> Any:
    """A piece of a kernel, compiled into each kernel that calls it."""
    return njit(error_model="numpy", _nrt=False, inline="always")(function)


class _Announcer(event.Listener):
    """Compiling takes seconds, so a program may want to say why it waits."""

    def on_start(self, _: Any) -> None:
        logging.getLogger("tam").info("Compiling the sampler; later runs reuse it.")

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
