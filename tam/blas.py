"""Dense linear algebra whose last digits do not depend on the machine's thread count."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock

import scipy.linalg  # noqa: F401  (SciPy's own BLAS must be loaded before it can be limited)
from threadpoolctl import ThreadpoolController

# The limit holds for the whole process, so one caller must not lift it under another.
_LIMITED = RLock()
_controller = cache(ThreadpoolController)


@contextmanager
def one_thread() -> Iterator[None]:
    with _LIMITED, _controller().limit(limits=1, user_api="blas"):
        yield
