"""Any number of distinct 20-word answers, from a word chain over each side of Bitterlemons."""

import numpy as np
import pandas as pd

from benchmarks.common import bitterlemons

MISSPELT_SHARE = 0.01


def synthetic_answers(n_rows, seed=0):
    """Each word follows its predecessor as often as it does in that side's editorials.

    One word in a hundred gets a wrong letter, which gives the vocabulary a real survey's long tail.
    """
    rng, parts = np.random.default_rng(seed), []
    for (side, texts), size in zip(
        bitterlemons().groupby("label")["text"], (n_rows // 2, n_rows - n_rows // 2), strict=True
    ):
        running, words = pd.factorize(np.array(" ".join(texts).split(), dtype=object))
        followers = np.roll(running, -1)[np.argsort(running, kind="stable")]
        frequency = np.bincount(running)
        first_follower = np.cumsum(frequency) - frequency
        ends_sentence = np.array([word.endswith(".") for word in words])
        current, columns = rng.choice(running[ends_sentence[running]], size), []
        for _ in range(28):
            current = followers[first_follower[current] + rng.integers(frequency[current])]
            columns.append(current)
        grid = words[np.column_stack(columns)]
        flat = grid.reshape(-1)
        for at in rng.choice(flat.size, int(flat.size * MISSPELT_SHARE), replace=False):
            cut = rng.integers(len(flat[at]))
            flat[at] = flat[at][:cut] + chr(rng.integers(97, 123)) + flat[at][cut + 1 :]
        lengths = rng.integers(12, 29, size)
        answers = [" ".join(row[:length]) for row, length in zip(grid, lengths, strict=True)]
        parts.append(pd.DataFrame({"label": side, "text": answers}))
    return pd.concat(parts).sample(frac=1, random_state=seed, ignore_index=True)
