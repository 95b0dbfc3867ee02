"""Reading a million-row CSV, beside pandas: python -m benchmarks.reading [ROWS]"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import argkp, best_seconds, print_table
from dissoi.answers.reading import read_responses
from dissoi.tables.output import write_csv
from dissoi.tables.table import read_table

WORDS = 20
COLUMNS = {"id": "id", "side": "stance", "text": "answer"}


def survey(rows):
    """Distinct answers of words drawn from ArgKP, with their punctuation."""
    random = np.random.default_rng(0)
    words = np.array(" ".join(argkp()[0]["argument"]).split(), dtype=object)
    return pd.DataFrame(
        {
            "id": [f"r{row}" for row in range(rows)],
            "stance": random.choice(["Support", "Oppose"], rows),
            "answer": list(map(" ".join, random.choice(words, (rows, WORDS)))),
        }
    )


def main(rows=1_000_000):
    frame = survey(rows)
    with tempfile.TemporaryDirectory() as folder:
        path, copy = Path(folder, "survey.csv"), Path(folder, "copy.csv")
        frame.to_csv(path, index=False)
        reading = {
            "pandas.read_csv": lambda: pd.read_csv(path),
            "read_table": lambda: read_table(path, COLUMNS),
            "read_responses": lambda: read_responses(path, **COLUMNS),
        }
        writing = {
            "DataFrame.to_csv": lambda: frame.to_csv(copy, index=False),
            "write_csv": lambda: write_csv(frame, copy),
        }
        for title, steps in (("Reading", reading), ("Writing", writing)):
            seconds = {name: best_seconds(step) for name, step in steps.items()}
            peer = next(iter(seconds.values()))
            print_table(
                f"{title} {rows:,} rows ({path.stat().st_size / 1e6:.0f} MB)",
                [
                    {"step": name, "seconds": s, "to pandas": s / peer}
                    for name, s in seconds.items()
                ],
                digits=2,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
