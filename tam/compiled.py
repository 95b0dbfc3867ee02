"""The one way in which kernels are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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


@contextmanager
def on_first_compile(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce` once if anything in this block has to be compiled, not loaded."""
    pending = [announce]

    class Listener(event.Listener):
        def on_start(self, _: Any) -> None:
            while pending:
                pending.pop()()

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
