"""What every benchmark needs: the corpora, a timer and a table printer."""

import os
import time
from pathlib import Path

import pandas as pd

DATA = Path(os.environ.get("DISSOI_DATA", Path(__file__).parents[2] / "shared" / "data"))


def bitterlemons():
    return pd.read_csv(DATA / "bitterlemons.csv")


def convote():
    return pd.read_csv(DATA / "convote_speakers.csv.gz")


def argkp():
    """Arguments, key points, and the (arg_id, key_point_id) pairs judged to match."""
    arguments, key_points, labels = (
        pd.read_csv(DATA / "argkp" / f"{name}.csv")
        for name in ("arguments", "key_points", "labels")
    )
    return arguments, key_points, labels[labels["label"] == 1].drop(columns="label")


def best_seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def print_table(title, rows, digits=3):
    """Print dicts or a DataFrame as a Markdown table, ready for the docs."""
    table = pd.DataFrame(rows)
    print(f"\n{title}\n")
    print("| " + " | ".join(map(str, table.columns)) + " |\n" + "|---" * table.shape[1] + "|")
    for row in table.itertuples(index=False):
        cells = (f"{cell:.{digits}f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)
