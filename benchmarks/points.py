"""From CSV to report with the default models, beside BERTopic's defaults (see bertopic_peer.py).

python -m benchmarks.points [ROWS ...]
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.bertopic_peer import run_bertopic
from benchmarks.common import print_table
from benchmarks.processes import run_dissoi
from benchmarks.summaries import real_answers


def measure(n_rows, folder):
    """Whole commands. The models are on disk, and the first run finds no vector or verdict."""
    os.environ["DISSOI_CACHE"] = str(folder / "cache")
    real_answers(n_rows).to_csv(file := folder / "answers.csv", index=False)
    command = "summarize", file, "--text", "text", "--side", "side", "--out", folder / "out"
    first, second = (run_dissoi(*command).seconds for _ in range(2))
    row = {"Rows": f"{n_rows:,}", "First run": first, "Second run": second}
    if peer := run_bertopic([file]):
        row |= {"BERTopic": peer[0], "less imports": peer[1][0], "Times as fast": peer[0] / first}
    return row


if __name__ == "__main__":
    run_dissoi("models")
    rows = []
    for size in map(int, sys.argv[1:] or (2_400, 20_000)):
        with tempfile.TemporaryDirectory() as scratch:
            rows.append(measure(size, Path(scratch)))
    print_table("Seconds for dissoi summarize on real answers", rows, 1)
