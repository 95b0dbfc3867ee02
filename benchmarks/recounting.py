"""Editing, teaching and auditing through the CLI and Python, warm: [ROWS ...]

The 2,400 rows are ANES 2008 answers. The others are synthetic, and coded by their key words.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import dissoi
from benchmarks.common import DATA, best_seconds, print_table
from benchmarks.processes import run_dissoi
from benchmarks.synthetic import synthetic_answers

SIZES, RECOUNTED, CODED = (1_000, 100_000), 2_400, 150
ADDED = "summarize --frame, with a new point"
CODES = "peace|sharon|state|settlement|security|arafat|gaza|occupation|american|election"


def answers(size):
    if size == RECOUNTED:
        rows = pd.read_csv(DATA / "anes2008.csv.gz").query("topic == 'Obama'")[:size].reset_index()
    else:
        rows = synthetic_answers(size).rename(columns={"label": "side"})
        rows["codes"] = (
            rows["text"].str.lower().str.findall(CODES).str.join("|").replace("", "none")
        )
    age = np.random.default_rng(0).choice(["18-29", "30-49", "50-64", "65+"], size)
    is_coded = rows.index < CODED
    codes = {"truth": rows["codes"], "codes": rows["codes"].where(is_coded)}
    return rows[["text", "side"]].assign(age=age, **codes, dissoi_sample=is_coded * 1)


def edited(frame, *, add):
    """Two points are merged and one renamed. An added one is new each time, so never cached."""
    first, second, third, *_ = frame["label"].unique()
    added = [f"He is too young for the job, at {np.random.default_rng().uniform(40, 50):.4f}"]
    renamed = frame.replace({"label": {second: first, third: "Renamed"}})
    return pd.concat([renamed, pd.DataFrame({"label": added})]) if add else renamed


def timings(size, folder):
    table, path, frame = answers(size), folder / "answers.csv", folder / "frame.csv"
    table.to_csv(path, index=False)
    counted = {"text": "text", "side": "side", "by": "age"}
    dissoi.summarize(table, **counted).save(folder / "first")
    proposed = pd.read_csv(folder / "first" / "frame.csv")
    jobs = {"summarize --frame": ("summarize", [], counted | {"frame": frame})}
    if size == RECOUNTED:
        jobs[ADDED] = jobs["summarize --frame"]
    else:
        dissoi.summarize(table, **counted, codes="codes").save(folder / "taught")
        jobs |= {
            "audit --frame": ("audit", [], {"text": "text", "frame": frame}),
            "summarize --codes, audited": ("summarize", [], counted | {"codes": "codes"}),
            "predict, taught": ("predict", [folder / "taught"], {"text": "text"}),
        }
    for at, (name, (verb, before, options)) in enumerate(jobs.items()):
        flags = [part for option, value in options.items() for part in (f"--{option}", value)]
        edited(proposed, add=name == ADDED).to_csv(frame, index=False)
        cli = run_dissoi(verb, *before, path, *flags, "--out", folder / str(at)).seconds
        edited(proposed, add=name == ADDED).to_csv(frame, index=False)
        call = partial(getattr(dissoi, verb), *before, table, **options)
        yield {"Job": name, "Rows": f"{size:,}", "CLI": cli, "Python": best_seconds(call, 1)}
    if size != RECOUNTED:
        yield {
            "Job": "evaluate codes",
            "Rows": f"{size:,}",
            "CLI": run_dissoi(
                "evaluate", "codes", path, "--label", "truth", "--codes", "truth"
            ).seconds,
            "Python": best_seconds(partial(dissoi.score_codes, table["truth"], table["truth"]), 1),
        }


def main():
    lines = []
    for size in map(int, sys.argv[1:] or (RECOUNTED, *SIZES)):
        with tempfile.TemporaryDirectory() as folder:
            lines += timings(size, Path(folder))
    print_table("Seconds", lines, 2)


if __name__ == "__main__":
    main()
