"""From CSV to report on 100,000 and a million answers, beside scikit-learn's TfidfVectorizer."""

import os
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import best_seconds, print_table
from benchmarks.processes import run_dissoi
from benchmarks.synthetic import synthetic_answers
from evaluation.clustering import clustering_scores

SIDES = {"given": ["--side", "label"], "discovered": []}


def measure(n_rows, folder):
    table, path = synthetic_answers(n_rows), folder / "answers.csv"
    table.to_csv(path, index=False)
    peer = best_seconds(lambda: TfidfVectorizer(ngram_range=(1, 2)).fit_transform(table["text"]), 1)
    for sides, flags in SIDES.items():
        os.environ["DISSOI_CACHE"] = tempfile.mkdtemp(dir=folder)  # no vector is known yet
        cost = run_dissoi("summarize", path, "--text", "text", *flags, "--out", folder / sides)
        found = pd.get_dummies(pd.read_csv(folder / sides / "rows.csv")["side"], dtype=float)
        yield {
            "Rows": f"{n_rows:,}",
            "Sides": sides,
            "Seconds": cost.seconds,
            "TfidfVectorizer": peer,
            "Ratio": cost.seconds / peer,
            "Peak MB": round(cost.megabytes),
            "Report MB": (folder / sides / "report.html").stat().st_size / 1e6,
            "Accuracy": clustering_scores(table["label"].to_numpy(), found.to_numpy()).accuracy,
        }


def main():
    with tempfile.TemporaryDirectory() as folder:
        list(measure(1_000, Path(folder)))  # compiles
        rows = [row for size in (100_000, 1_000_000) for row in measure(size, Path(folder))]
    print_table("dissoi summarize on synthetic 20-word answers", rows, 2)


if __name__ == "__main__":
    main()
