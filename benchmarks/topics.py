"""Default topics beside tomotopy's LDA at its defaults, and how well the themes repeat.

python -m benchmarks.topics [quality [CORPUS ...] | curve FILE.png | themes | viewpoints]

Both get the stems that are no stop words and occur in 5 documents to half of them.
"""

import sys
import time
from itertools import combinations

import numpy as np
import pandas as pd
import tomotopy
from sklearn.metrics import adjusted_rand_score

from benchmarks.common import DATA, argkp, bitterlemons, convote, print_table
from dissoi import TAM, summarize
from evaluation.topics import diversity, npmi
from features.language import get_language
from features.matrices import word_features
from features.tokens import tokenize
from tam.estimates import most_relevant

TEXTS = {
    "bitterlemons": lambda: bitterlemons()["text"],
    "anes": lambda: pd.read_csv(DATA / "anes2008.csv.gz")["text"].dropna(),
    "convote": lambda: convote()["text"],
    "argkp": lambda: argkp()[0]["argument"],
}
SEEDS = range(3)


def counts_of(texts):
    counts = word_features(tokenize(list(texts), get_language("en")), stop_words=False).counts
    spread = (counts > 0).sum(axis=0)
    return counts[:, (spread >= 5) & (spread <= len(texts) / 2)]


def as_documents(counts):
    rng = np.random.default_rng(0)
    rows = (np.repeat(row.indices, row.data) for row in counts)
    return [rng.permutation(row).astype(str).tolist() for row in rows]


def new_peer(counts, topics):
    peer = tomotopy.LDAModel(k=topics, seed=0)
    for words in filter(None, as_documents(counts)):
        peer.add_doc(words)
    return peer


def peer_words(peer, n_words):
    """P(word | topic), by column."""
    words = np.zeros((peer.k, n_words))
    words[:, [*map(int, peer.used_vocabs)]] = [peer.get_topic_word_dist(k) for k in range(peer.k)]
    return words


def peer_top(peer, counts, relevance):
    tokens = peer_words(peer, counts.shape[1]) * peer.get_count_by_topics()[:, None]
    overall = tokens.max(axis=0), counts.sum(axis=0)
    return [most_relevant(own, *overall, 10, relevance) for own in tokens]


def peer_perplexity(peer, counts):
    """As `TAM.perplexity`: every other token is predicted from the rest."""
    words = peer_words(peer, counts.shape[1])
    predicted = counts.copy()
    predicted.data = np.diff(np.cumsum(counts.data) // 2, prepend=0)
    seen = [peer.make_doc(document) for document in as_documents(counts - predicted)]
    chances = np.array(peer.infer(seen, workers=1)[0]) @ words
    return np.exp(-(predicted * np.log(chances)).sum() / predicted.sum())


def top_words(tam):
    return [tam.top_words(topic) for topic in range(tam.n_topics)]


def scored(top, counts):
    return f"{np.nanmean(npmi(top, counts)):.3f} / {diversity(top):.2f}"


def quality(*corpora):
    """NPMI / diversity. The peer's words are ranked its own way, and Dissoi's way."""
    for name in corpora or TEXTS:
        counts = counts_of(TEXTS[name]())
        for topics in (10, 30):
            peer, rng = new_peer(counts, topics), np.random.default_rng(0)
            peer.train(500, workers=1)
            chance = [rng.choice(counts.shape[1], 10, replace=False) for _ in range(topics)]
            yield {
                "Corpus": name,
                "Topics": topics,
                "Dissoi": scored(top_words(TAM(topics).fit(counts)), counts),
                "One viewpoint": scored(top_words(TAM(topics, 1).fit(counts)), counts),
                "tomotopy": scored(peer_top(peer, counts, 1), counts),
                "tomotopy, by relevance": scored(peer_top(peer, counts, 0.5), counts),
                "Random words": scored(chance, counts),
            }


def curve(file="topics.png", topics=10):
    """Bitterlemons on all cores, with every tenth document held out."""
    from matplotlib import pyplot

    counts = counts_of(TEXTS["bitterlemons"]())
    is_held = np.arange(counts.shape[0]) % 10 == 0
    counts = counts[:, counts[~is_held].sum(axis=0) > 0]
    seen, held, lines = counts[~is_held], counts[is_held], []
    for viewpoints, lengths in ((1, (10, 20, 40, None)), (2, (10, 40, None))):
        TAM(topics, viewpoints, n_sweeps=1).fit(seen)
        for sweeps in lengths:
            start = time.perf_counter()
            tam = TAM(topics, viewpoints, n_sweeps=sweeps).fit(seen)
            seconds, name = time.perf_counter() - start, f"TAM({topics}, {viewpoints})"
            scores = npmi(top_words(tam), counts).mean(), tam.perplexity(held)
            lines.append((name, sweeps or "default", seconds, *scores))
    peer, seconds = new_peer(seen, topics), 0
    for sweeps in (20, 50, 100, 200, 500):
        start = time.perf_counter()
        peer.train(sweeps - peer.global_step)
        seconds += time.perf_counter() - start
        scores = npmi(peer_top(peer, counts, 1), counts).mean(), peer_perplexity(peer, held)
        lines.append(("tomotopy", sweeps, seconds, *scores))

    table = pd.DataFrame(lines, columns=["Model", "Sweeps", "Seconds", "NPMI", "Perplexity"])
    figure, panels = pyplot.subplots(1, 2, figsize=(8, 3), layout="constrained")
    for panel, score in zip(panels, ("NPMI", "Perplexity"), strict=True):
        for name, own in table.groupby("Model"):
            panel.plot(own["Seconds"], own[score], ".-", label=name)
        panel.set(xlabel="Seconds", ylabel=score)
    panels[1].legend(frameon=False)
    figure.savefig(file, dpi=100)
    return table


def themes():
    """The adjusted Rand index of two seeds, on all rows and on those with a theme in both."""
    for name, table in (("bitterlemons", bitterlemons()), ("convote", convote())):
        options = {"text": "text", "side": "label", "embeddings": "none"}
        runs = [summarize(table, **options, seed=seed).rows["theme"].fillna(0) for seed in SEEDS]
        for one, other in combinations(runs, 2):
            both = (one > 0) & (other > 0)
            yield {
                "Corpus": name,
                "All rows": adjusted_rand_score(one, other),
                "With a theme": adjusted_rand_score(one[both], other[both]),
                "Share with one": float(both.mean()),
            }


def viewpoints():
    """The accuracy of the default TAM's viewpoints, where chance is a little over 0.5."""
    table = bitterlemons()
    counts, truth = counts_of(table["text"]), pd.factorize(table["label"])[0]
    for seed in range(5):
        found = TAM(random_state=seed).fit(counts).viewpoints_.argmax(axis=1)
        yield {"Seed": seed, "Accuracy": max((found == truth).mean(), (found != truth).mean())}


if __name__ == "__main__":
    name, *arguments = sys.argv[1:] or ["curve"]
    measure = {each.__name__: each for each in (quality, curve, themes, viewpoints)}[name]
    print_table(measure.__doc__, pd.DataFrame(measure(*arguments)))
