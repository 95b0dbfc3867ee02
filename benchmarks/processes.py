"""Wall time and peak memory of whole commands."""

import os
import subprocess
import sys
import tempfile
from typing import NamedTuple

_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024
# A child's peak memory starts from its parent's, so a small launcher stands between the two.
_LAUNCHER = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_python(*arguments, repeats=1, cold=False):
    """The quickest of some runs. A cold one starts with no compiled kernels."""
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cold else {})
            command = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
            done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        seconds, peak = done.stdout.split()
        costs.append(Cost(float(seconds), int(peak) * _BYTES_PER_UNIT / 2**20))
    return min(costs)


def run_dissoi(*arguments, **options):
    return run_python("-m", "dissoi", *arguments, **options)
