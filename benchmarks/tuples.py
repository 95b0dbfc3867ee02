"""Tuple features from a CoNLL-U file, beside only reading that file with the conllu package."""

import gzip
from functools import partial

import conllu

from benchmarks.common import DATA, best_seconds, print_table
from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.parsing.feature_sets import sentence_features

PARSES = DATA / "bitterlemons.conllu.gz"


def read_with_conllu():
    with gzip.open(PARSES, "rt", encoding="utf-8") as file:
        return sum(map(len, conllu.parse_incr(file)))


def main():
    corpus = build_corpus(read_responses(DATA / "bitterlemons.csv", text="text", id="id"))
    peer = best_seconds(read_with_conllu, repeats=2)
    rows = []
    for name in ("full-tuples", "full-tuples-neg-pol", "split-tuples-neg", "split-tuples-neg-pol"):
        seconds = best_seconds(partial(sentence_features, corpus, name, parses=PARSES), repeats=2)
        rows.append(
            {"features": name, "Dissoi s": seconds, "conllu s": peer, "ratio": seconds / peer}
        )
    print_table("Bitterlemons: read, align and count tuples; conllu only reads", rows, digits=2)


if __name__ == "__main__":
    main()
