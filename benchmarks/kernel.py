"""The samplers beside tomotopy's LDA on one core, on the stemmed words of Bitterlemons.

python -m benchmarks.kernel [million]

`million` times a million documents instead. To time AVX2 on a processor with AVX-512, set
NUMBA_CPU_NAME=haswell, an empty NUMBA_CPU_FEATURES and TOMOTOPY_ISA=avx2.
"""

import sys

import numpy as np
import tomotopy

from benchmarks.common import best_seconds, bitterlemons, print_table
from features.language import get_language
from features.matrices import count_matrix, word_features
from features.tokens import tokenize
from tam.chains import Chains
from tam.occurrences import lay_out
from tam.priors import Priors

TOPICS, RESTARTS, VIEWPOINTS = (8, 50, 100), (16, 1), (2, 1)
BURN_IN = 20
MILLION, WORDS_EACH = 10**6, 10


def ours(counts, topics, viewpoints, restarts):
    """Nanoseconds per token, sweep and chain."""
    priors = np.full((counts.shape[0], viewpoints if viewpoints > 1 else 0), Priors().viewpoint)
    seeds = np.random.SeedSequence(0).spawn(restarts)
    chains = Chains(lay_out(counts, priors), topics, Priors(), seeds)
    chains.sweep()
    return best_seconds(chains.sweep, 2) / counts.sum() / restarts * 1e9


def tomotopy_model(tokens, topics):
    model = tomotopy.LDAModel(k=topics, alpha=0.1, eta=0.01, seed=0)
    model.optim_interval = 0
    for document in tokens.to_lists(stem=True):
        model.add_doc(document)
    return model


def tomotopy_lda(tokens, topics):
    model = tomotopy_model(tokens, topics)
    model.train(BURN_IN, workers=1)
    return best_seconds(lambda: model.train(10, workers=1), 2) / 10 / len(tokens.ids) * 1e9


def by_shape(tokens, counts):
    peers = {topics: tomotopy_lda(tokens, topics) for topics in TOPICS}
    for viewpoints in VIEWPOINTS:
        for restarts in RESTARTS:
            for topics, peer in peers.items():
                own = ours(counts, topics, viewpoints, restarts)
                shape = {"Viewpoints": viewpoints, "Restarts": restarts, "Topics": topics}
                yield shape | {"Dissoi": own, "tomotopy": peer, "Ratio": peer / own}


def by_size(tokens, counts):
    """A million random passages of the same text."""
    starts = np.random.default_rng(0).integers(len(tokens.ids) - WORDS_EACH, size=MILLION)
    stems = tokens.stem_of_word[tokens.ids[(starts[:, None] + np.arange(WORDS_EACH)).ravel()]]
    many = count_matrix(stems, np.arange(MILLION + 1) * WORDS_EACH, len(tokens.stems))
    for restarts in RESTARTS:
        few, million = (ours(each, 8, 2, restarts) for each in (counts, many))
        yield {"Restarts": restarts, "Bitterlemons": few, "Million": million, "Cost": million / few}


if __name__ == "__main__":
    tokens = tokenize(bitterlemons()["text"].tolist(), get_language("en"))
    measure = by_size if "million" in sys.argv else by_shape
    rows = list(measure(tokens, word_features(tokens).counts))
    print_table(f"ns per token, sweep and chain on one core (tomotopy: {tomotopy.isa})", rows, 2)
