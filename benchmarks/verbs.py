"""Every verb and its Python call, cold and warm, on a small and a large synthetic survey.

Also the whole jobs that have a peer to beat. `parse` is left out: its time is Stanza's.
"""

import tempfile
from functools import partial
from pathlib import Path

import dissoi
from benchmarks.common import DATA, best_seconds, print_table
from benchmarks.kernel import tomotopy_model
from benchmarks.processes import run_dissoi, run_python
from benchmarks.synthetic import synthetic_answers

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
        repeats = 3 if size == min(SIZES) else 1
        warm = run_dissoi(*arguments, repeats=repeats)
        yield {
            "Verb": name,
            "Rows": f"{size:,}",
            "CLI, first run": run_dissoi(*arguments, cold=True).seconds,
            "CLI": warm.seconds,
            "Python": best_seconds(call, repeats),
            "Peak MB": round(warm.megabytes),
        }


def beside_peers(folder):
    out = ("--text", "text", "--out", folder / "out")
    editorials = ("summarize", DATA / "bitterlemons.csv", "--id", "id", *out)
    warm = run_dissoi(*editorials, repeats=3).seconds
    lda = tomotopy_model(8)
    comparisons = {
        "Bitterlemons, discovered / one tomotopy chain of 1,000 sweeps": (
            warm,
            best_seconds(lambda: lda.train(1000, workers=1), 1),
        ),
        "Compiling on the first run / that warm run": (
            run_dissoi(*editorials, cold=True).seconds - warm,
            warm,
        ),
        "1,000 answers, sides given / importing pandas, numba, scipy.sparse, sklearn.cluster": (
            run_dissoi(
                "summarize", folder / "1000.csv", "--side", "label", *out, repeats=7
            ).seconds,
            run_python(
                "-c", "import pandas, numba, scipy.sparse, sklearn.cluster", repeats=7
            ).seconds,
        ),
        "--help / importing pandas and numba": (
            run_dissoi("--help", repeats=9).seconds,
            run_python("-c", "import pandas, numba", repeats=9).seconds,
        ),
    }
    return [
        {"Job / peer": name, "Job": own, "Peer": peer, "Ratio": own / peer}
        for name, (own, peer) in comparisons.items()
    ]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table("Seconds", [row for size in SIZES for row in time_verbs(size, folder)], 2)
        print_table("Seconds, beside peers", beside_peers(folder), 2)


if __name__ == "__main__":
    main()
