"""Every verb and its Python call, on a small and a large synthetic survey: [ROWS ...]

Also the whole job that has a peer to beat. `parse` is left out: its time is Stanza's.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import dissoi
from benchmarks.common import DATA, best_seconds, bitterlemons, print_table
from benchmarks.kernel import tomotopy_model
from benchmarks.processes import run_dissoi
from benchmarks.synthetic import synthetic_answers
from dissoi.models.choosing import choose_models
from features.language import get_language
from features.tokens import tokenize

SIZES = (1_000, 100_000)


def jobs(table, path, model):
    """By name: the verb's arguments, and the same work in Python."""

    def job(verb, *before, **options):
        flags = [part for name, value in options.items() for part in (f"--{name}", value)]
        call = partial(getattr(dissoi, verb), *before, table, text="text", **options)
        return [verb, *before, path, "--text", "text", *flags], call

    return {
        "summarize, sides given": job("summarize", side="label"),
        "summarize, discovered": job("summarize"),
        "fit": job("fit"),
        "predict": job("predict", model),
        "inspect": (["inspect", model], lambda: dissoi.Model.load(model).top_words()),
        "suggest": job("suggest"),
        "extract": job("extract", side="label"),
        "evaluate rouge": (
            ["evaluate", "rouge", path, "--summary", "text", "--reference", "other"],
            lambda: dissoi.score_rouge(table["text"].tolist(), table["other"].tolist()),
        ),
    }


def time_verbs(size, folder):
    table, path = synthetic_answers(size, seed=1), folder / f"{size}.csv"
    table["other"] = table["text"].to_numpy()[::-1]
    table.to_csv(path, index=False)
    for name, (arguments, call) in jobs(table, path, folder / "fit").items():
        arguments += [] if name == "inspect" else ["--out", folder / arguments[0]]
        forget_vectors(folder)
        first = run_dissoi(*arguments)
        yield {
            "Verb": name,
            "Rows": f"{size:,}",
            "CLI": first.seconds,
            "Python, repeated": best_seconds(call, 1),
            "Peak MB": round(first.megabytes),
        }


def forget_vectors(folder):
    """The next run finds no cached vector or verdict."""
    os.environ["DISSOI_CACHE"] = tempfile.mkdtemp(dir=folder)


def beside_tomotopy(folder):
    editorials = ("summarize", DATA / "bitterlemons.csv", "--text", "text", "--out", folder / "out")
    texts, encoder = bitterlemons()["text"].tolist(), choose_models(judge="none").encoder
    lda = tomotopy_model(tokenize(texts, get_language("en")), 8)
    forget_vectors(folder)
    encoding = best_seconds(lambda: encoder.encode(texts), 1)
    forget_vectors(folder)
    return {
        "First run": run_dissoi(*editorials).seconds,
        "Repeated": run_dissoi(*editorials).seconds,
        "Repeated, compiling": run_dissoi(*editorials, cold=True).seconds,
        "tomotopy, 1,000 sweeps": best_seconds(lambda: lda.train(1000, workers=1), 1),
        "Encoding each text once": encoding,
        "--help": run_dissoi("--help", repeats=5).seconds,
    }


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in map(int, sys.argv[1:] or SIZES):
            print_table("Seconds", list(time_verbs(size, folder)), 2)
        print_table("Bitterlemons to a report, sides discovered", [beside_tomotopy(folder)], 2)


if __name__ == "__main__":
    main()
