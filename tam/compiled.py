"""The one way in which kernels are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit


def kernel(function: Callable, **options: Any) -> Any:
    # Kernels allocate nothing, so they can do without reference counting, which compiles faster.
    compiled = njit(nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options)(
        function
    )
    # With no writable folder there is no cache, and each run compiles.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled
