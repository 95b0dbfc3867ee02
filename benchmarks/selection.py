"""LexRank and KL beside sumy's on 2,000 Bitterlemons sentences, and how the walk scales.

Both libraries start from the same sentence strings, so tokenizing and stemming are timed too.
"""

import json
import os
import re
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.kl import KLSummarizer
from sumy.summarizers.lex_rank import LexRankSummarizer

from benchmarks.common import best_seconds, bitterlemons, print_table
from features.language import get_language
from features.matrices import word_features
from features.sentences import split_sentences
from features.tokens import tokenize
from lexrank.comparative import ComparativeLexRank
from lexrank.selectors import select

ENGLISH = get_language("en")
SENTENCES, QUOTES = 2_000, 6
KL_SECONDS = 20


class Words:
    """Stands in for sumy's tokenizer, which needs NLTK's downloaded data."""

    to_words = staticmethod(re.compile(r"\w+").findall)


class TimedKL(KLSummarizer):
    """sumy ranks every sentence, however few are asked for, so it is stopped early."""

    def __call__(self, document, sentences_count):
        self.start, self.picked_after = time.perf_counter(), []
        with suppress(TimeoutError):
            super().__call__(document, sentences_count)

    def _find_index_of_best_sentence(self, kls):
        self.picked_after.append(time.perf_counter() - self.start)
        if self.picked_after[-1] > KL_SECONDS and len(self.picked_after) >= QUOTES:
            raise TimeoutError
        return super()._find_index_of_best_sentence(kls)


def count_words(sentences):
    return word_features(tokenize(sentences, ENGLISH), stop_words=False).counts


def ours(method, sentences):
    return select(method, count_words(sentences), QUOTES, idf=True)


def sumy_seconds(summarizer, sentences):
    summarizer.stop_words = ENGLISH.stop_words
    document = ObjectDocumentModel([Paragraph([Sentence(text, Words) for text in sentences])])
    return best_seconds(lambda: summarizer(document, QUOTES), repeats=1)


def peer_seconds(python, sentences):
    task = json.dumps([sentences, sorted(ENGLISH.stop_words), QUOTES])
    script = Path(__file__).with_name("lexrank_peer.py")
    return float(subprocess.check_output([python, "-I", script], input=task, text=True))


def beside_sumy(sentences):
    lexrank, kl = (best_seconds(partial(ours, method, sentences)) for method in ("lexrank", "kl"))
    peer = TimedKL(Stemmer("english"))
    stopped = sumy_seconds(peer, sentences)
    results = [
        ("LexRank", lexrank, sumy_seconds(LexRankSummarizer(Stemmer("english")), sentences)),
        (f"KL, a lower bound: sumy stopped at {len(peer.picked_after)} ranked", kl, stopped),
        (f"KL, had sumy returned after its first {QUOTES}", kl, peer.picked_after[QUOTES - 1]),
    ]
    if python := os.environ.get("LEXRANK_PYTHON"):
        results.append(
            ("LexRank, beside the lexrank package", lexrank, peer_seconds(python, sentences))
        )
    print_table(
        f"{QUOTES} of {len(sentences):,} sentences",
        [
            {"Method": name, "Dissoi, s": own, "Peer, s": theirs, "Ratio": round(theirs / own)}
            for name, own, theirs in results
        ],
    )


def scaling(counts, sides):
    """Past the size of the corpus, each sentence is the sum of two drawn from one side."""
    random, rows = np.random.default_rng(0), []
    for size in (len(sides), 100_000, 1_000_000):
        X, labels = counts, sides
        if size > len(sides):
            first = random.integers(len(sides), size=size)
            second, labels = first.copy(), sides[first]
            for side in (0, 1):
                second[labels == side] = random.permutation(first[labels == side])
            X = counts[first] + counts[second]
        model = ComparativeLexRank()
        steps = {
            "Walk, s": partial(model.fit, X, labels),
            "Macro, s": partial(model.macro, QUOTES),
            "Micro, s": partial(model.micro, QUOTES),
        }
        rows.append({"Sentences": size} | {k: best_seconds(work, 1) for k, work in steps.items()})
    print_table("Comparative LexRank", rows)


def main():
    table = bitterlemons()
    texts = table["text"].tolist()
    spans = split_sentences(texts, ENGLISH)
    sentences = spans.cut_from(texts)
    beside_sumy(sentences[:SENTENCES])
    scaling(count_words(sentences), table["label"].factorize()[0][spans.document])


if __name__ == "__main__":
    main()
