"""Every timing in docs/speed.md: python -m benchmarks [NAME ...]"""

import subprocess
import sys

TIMINGS = (
    "kernel",
    "topics",
    "verbs",
    "points",
    "recounting",
    "scale",
    "campaigns",
    "report",
    "selection",
    "rouge",
    "tuples",
)

for name in sys.argv[1:] or TIMINGS:
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
