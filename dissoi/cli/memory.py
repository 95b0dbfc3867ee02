"""Running under a cap on memory, such as `ulimit -v`."""

import os
import subprocess
import sys

OUT_OF_MEMORY = (
    "Error: Dissoi ran out of memory. Allow it more, or give it fewer rows, as with --where."
)
# Pools and threads reserve far more address space than they use, and a cap counts it all.
_FRUGAL = {
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_ARENA_MAX": "1",
    "MIMALLOC_ARENA_RESERVE": "32MiB",
    "OPENBLAS_NUM_THREADS": "1",
}
_WATCHED = "DISSOI_WATCHED"
_ORDERLY_EXITS = (0, 2, 130)


def memory_cap() -> int | None:
    """In bytes."""
    if sys.platform != "linux":
        return None
    import resource

    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min((cap for cap in caps if cap != resource.RLIM_INFINITY), default=None)


def is_watched() -> bool:
    return _WATCHED in os.environ


def run_watched(cap: int) -> int:
    """Repeat the command in a child: native libraries end a process that has no memory left."""
    command = [sys.executable, *sys.orig_argv[1:]]
    try:
        status = subprocess.call(
            command, env=_FRUGAL | os.environ | {_WATCHED: "1"}, close_fds=False
        )
    except KeyboardInterrupt:
        return 130
    if status in _ORDERLY_EXITS:
        return status
    print(
        f"Error: Dissoi stopped, most likely out of memory: ulimit allows it {cap / 1e9:.1f} GB. "
        "Raise that limit, or give it fewer rows, as with --where.",
        file=sys.stderr,
    )
    return 2
