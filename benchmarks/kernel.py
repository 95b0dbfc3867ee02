"""The sampler beside tomotopy's and MALLET's LDA, on the stemmed words of Bitterlemons.

MALLET takes part where `mallet` is on PATH. Other instruction sets run in a child process.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numba
import numpy as np
import tomotopy

from benchmarks.common import best_seconds, bitterlemons, print_table
from features.language import get_language
from features.matrices import word_features
from features.tokens import tokenize
from tam.chains import Chains, lay_out
from tam.lanes import LANES, aligned_zeros, load, store
from tam.priors import Priors

SHAPES = [(8, 2), (5, 2), (20, 2), (50, 2), (8, 3)]
BURN_IN = 30
# Counted in tam/sweep.py, without loads and stores: 14 a state, 12 a topic and 40 a token.
OPERATIONS = 27 * 14 + 9 * 12 + 40
PROCESSORS = {
    "AVX2": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""},
    "generic": {"NUMBA_CPU_NAME": "generic"},
}


@cache
def tokens():
    return tokenize(bitterlemons()["text"].tolist(), get_language("en"))


def nanoseconds(seconds, sweeps):
    return seconds / sweeps / len(tokens().ids) * 1e9


def settled_chains(topics, viewpoints):
    counts = word_features(tokens()).counts
    layout = lay_out(counts, np.full((counts.shape[0], viewpoints), Priors().viewpoint))
    chains = Chains(layout, topics, Priors(), np.random.SeedSequence(0).spawn(LANES))
    sweep(chains, 5)
    return chains


def sweep(chains, times):
    for _ in range(times):
        chains.sweep()


def ours(topics=8, viewpoints=2):
    chains = settled_chains(topics, viewpoints)
    return nanoseconds(best_seconds(lambda: sweep(chains, 3), 5), 3) / LANES


def tomotopy_model(topics):
    model = tomotopy.LDAModel(k=topics, alpha=0.1, eta=0.01, seed=0)
    model.optim_interval = 0
    for document in tokens().to_lists(stem=True):
        model.add_doc(document)
    return model


def tomotopy_lda(topics):
    model = tomotopy_model(topics)
    model.train(BURN_IN, workers=1)
    return nanoseconds(best_seconds(lambda: model.train(10, workers=1), 5), 10)


def mallet_lda(topics):
    """The difference of two runs leaves out Java's start-up and the reading."""

    def mallet(*arguments):
        subprocess.run(["mallet", *map(str, arguments)], check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as folder:
        text, data = Path(folder, "text"), Path(folder, "data")
        lines = (
            f"{n} x {' '.join(words)}\n" for n, words in enumerate(tokens().to_lists(stem=True))
        )
        text.write_text("".join(lines), "utf-8")
        mallet(
            "import-file",
            "--input",
            text,
            "--output",
            data,
            "--keep-sequence",
            "--token-regex",
            r"\S+",
        )
        train = ("train-topics", "--input", data, "--num-topics", topics, "--alpha", 0.1 * topics)
        short, long = (
            best_seconds(lambda n=n: mallet(*train, "--num-iterations", n), 2) for n in (50, 250)
        )
    return nanoseconds(long - short, 200)


def on_processor(environment):
    script = "from benchmarks.kernel import ours; print(ours())"
    return float(
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment)
    )


def thread_speedup():
    blocks = [settled_chains(8, 2) for _ in range(2)]

    def seconds(threads):
        with ThreadPoolExecutor(threads) as pool:
            return best_seconds(lambda: list(pool.map(sweep, blocks, [10, 10])), 5)

    return seconds(1) / seconds(2)


@numba.njit
def multiply_and_add(rows, times):
    """Twelve independent vector operations a round, which keep every pipe busy."""
    x, y = load(rows, 0), load(rows, 1)
    a, b, c, d, e, f = x, x + 1, x + 2, x + 3, x + 4, x + 5
    g, h, i, j, k, m = y, y + 1, y + 2, y + 3, y + 4, y + 5
    for _ in range(times):
        a, b, c, d, e, f = a * x, b * x, c * x, d * x, e * x, f * x
        g, h, i, j, k, m = g + y, h + y, i + y, j + y, k + y, m + y
    store(rows, 2, a + b + c + d + e + f + g + h + i + j + k + m)


def limit():
    """The time that the arithmetic of 8 topics would take at this core's peak rate."""
    rows, times = aligned_zeros((3,), np.float32), 10**7
    rows += 1
    per_operation = best_seconds(lambda: multiply_and_add(rows, times)) / (12 * times)
    return OPERATIONS * per_operation / LANES * 1e9


def line(topics, viewpoints, instructions, own, peer):
    return {
        "Topics": topics,
        "Viewpoints": viewpoints,
        "States": (topics + 1) * (viewpoints + 1),
        "Instructions": instructions,
        "Dissoi": own,
        "tomotopy": peer,
        "Ratio": peer / own,
    }


def main():
    peers = {topics: tomotopy_lda(topics) for topics in dict(SHAPES)}
    rows = [line(*shape, "native", ours(*shape), peers[shape[0]]) for shape in SHAPES]
    rows += [line(8, 2, name, on_processor(env), peers[8]) for name, env in PROCESSORS.items()]
    print_table(f"ns per token, sweep and chain on one core (tomotopy: {tomotopy.isa})", rows, 1)
    if shutil.which("mallet"):
        peer = mallet_lda(8)
        print(f"\nMALLET, 8 topics: {peer:.1f} ns, ratio {peer / rows[0]['Dissoi']:.1f}")
    print(f"\nAt the core's peak rate of vector operations: {limit():.1f} ns")
    print(f"\nTwo threads against one: {thread_speedup():.2f}")


if __name__ == "__main__":
    main()
