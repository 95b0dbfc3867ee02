"""How well the sides are found with no labels and with a few, beside k-means and regression.

python -m benchmarks.discovery [TABLE ...] [--seeds N] [--embeddings MODEL]
"""

import argparse
from unittest import mock

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.common import DATA, argkp, bitterlemons, convote, print_table
from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.row_table import per_row
from dissoi.pipeline.suggest import suggest
from dissoi.settings import ModelSettings, Resources
from dissoi.sides import sample
from dissoi.sides.finding import find_sides
from dissoi.tables.table import read_table
from evaluation.clustering import CONFIDENT, best_matching, clustering_scores

LABELS_PER_SIDE = 15
# Scouts see no labels, so fits of one corpus and seed share them.
FINISHED = {}


def table(texts, truth, **columns):
    codes = np.unique(np.asarray(truth), return_inverse=True)[1]
    return pd.DataFrame({"text": list(texts), "truth": codes, **columns})


def corpora():
    """Each entry is a list of tables, whose scores are averaged."""
    editorials, speakers = bitterlemons(), convote()
    by_role = dict(list(editorials.groupby("role")))
    columns = {"text": "Please explain why", "truth": "Do you believe"}
    survey = read_table(DATA / "remesh_export.csv", columns)
    survey = survey[survey["truth"].isin(["Yes", "No"]) & (survey["text"] != "--")]
    return {
        "Bitterlemons": [table(editorials["text"], editorials["label"])],
        "Guests": [table(by_role["guest"]["text"], by_role["guest"]["label"])],
        "Editors": [table(by_role["editor"]["text"], by_role["editor"]["label"])],
        "ArgKP": [table(m["argument"], m["stance"]) for _, m in argkp()[0].groupby("topic")],
        "Convote": [table(speakers["text"], speakers["label"])],
        "Remesh": [table(survey["text"], survey["truth"])],
    }


def run(rows, seed, options, *, side=None, group=None):
    """The corpus, what was found, and P(side | row). True labels are never read."""
    corpus = build_corpus(read_responses(rows, text="text", side=side, group=group), "en")
    settings = ModelSettings(
        seed=seed,
        infer=side is not None,
        viewpoints=max(2, rows["truth"].nunique()),
        embeddings=options.embeddings,
    )
    found = find_sides(corpus, settings, Resources(checkpoints=FINISHED))
    order = np.argsort(found.assignment.names)
    return corpus, found, per_row(corpus, found.assignment.documents[:, order])


def tf_idf(rows):
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    return vectorizer.fit_transform(rows["text"])


def unlabelled(rows, seed, options, *, score="accuracy", group=None):
    truth = rows["truth"].to_numpy()
    _, found, probabilities = run(rows, seed, options, group=group)
    clusters = KMeans(truth.max() + 1, n_init=3, random_state=seed).fit_predict(tf_idf(rows))
    return {
        "Dissoi": getattr(clustering_scores(truth, probabilities), score),
        "k-means": getattr(clustering_scores(truth, clusters), score),
        "agreement": found.discovery.agreement,
        "called stable": float(found.discovery.stable),
    }


def labelled(rows, seed, options, chosen=None):
    truth, rng = rows["truth"].to_numpy(), np.random.default_rng(seed)
    if chosen is None:
        members = (np.flatnonzero(truth == side) for side in np.unique(truth))
        chosen = np.concatenate([rng.choice(each, LABELS_PER_SIDE, False) for each in members])
    is_labelled = np.isin(np.arange(len(rows)), chosen)
    rows = rows.assign(side=np.where(is_labelled, truth.astype(str), ""))
    _, found, probabilities = run(rows, seed, options, side="side")
    vectors = tf_idf(rows)
    peer = LogisticRegression(C=10, class_weight="balanced").fit(vectors[chosen], truth[chosen])

    def scores(found, among):
        return clustering_scores(truth[among], found[among], matching=np.unique(truth))

    rest = scores(probabilities, ~is_labelled)
    return {
        "Dissoi": rest.balanced_accuracy,
        "logistic": scores(peer.predict(vectors), ~is_labelled).balanced_accuracy,
        "Dissoi, all rows": scores(probabilities, slice(None)).balanced_accuracy,
        "own estimate": found.inference.accuracy,
        "right at 0.8": rest.confident_accuracy,
        "share at 0.8": rest.coverage,
    }


def summary(name, tables, options, measure, **settings):
    """Means over tables and seeds, and the worst seed."""
    by_seed = pd.DataFrame(
        pd.DataFrame(measure(rows, seed, options, **settings) for rows in tables).mean()
        for seed in range(options.seeds)
    )
    means = by_seed.mean().to_dict()
    return {"corpus": name, "Dissoi": means["Dissoi"], "worst": by_seed["Dissoi"].min()} | means


def no_labels(data, options):
    return [summary(name, tables, options, unlabelled) for name, tables in data.items()]


def few_labels(data, options):
    return [summary(name, data[name], options, labelled) for name in data if name != "Editors"]


def uneven(data, options):
    """Balanced accuracy with each side in turn cut to 15% of the rows."""

    def cut(rows, side):
        many, few = rows[rows["truth"] != side], rows[rows["truth"] == side]
        return pd.concat([many, few.sample(len(many) * 15 // 85, random_state=0)]).sort_index()

    cuts = {
        name: [cut(rows, side) for rows in data[name] for side in (0, 1)]
        for name in ("Bitterlemons", "Guests", "Editors", "ArgKP")
    }
    return [summary(*each, options, unlabelled, score="balanced_accuracy") for each in cuts.items()]


def three_sides(data, options):
    """Both sides of a corpus, and one side of another as the third."""

    def joined(rows, other, side=0):
        return pd.concat([rows, other[other["truth"] == side].assign(truth=2)], ignore_index=True)

    motions, editors, guests = data["ArgKP"], data["Editors"][0], data["Guests"][0]
    sets = {
        "Two editors and the Israeli guests": [joined(editors, guests)],
        "Two editors and the Palestinian guests": [joined(editors, guests, 1)],
        "ArgKP, a motion and one side of the next": list(map(joined, motions, motions[1:])),
    }
    return [summary(*each, options, unlabelled) for each in sets.items()]


def groups(data, options):
    """Three motions in one table. A split that follows the motions is at chance within them."""

    def within(rows, seed, options, group):
        sides = run(rows, seed, options, group=group)[2]
        parts = rows.groupby("motion").indices.values()
        scores = [clustering_scores(rows["truth"].iloc[part], sides[part]) for part in parts]
        return {"Dissoi": np.mean([score.accuracy for score in scores])}

    motions = [rows.assign(motion=at) for at, rows in enumerate(data["ArgKP"])]
    pooled = [pd.concat(motions[first::8], ignore_index=True) for first in range(8)]
    cases = {"without --group": None, "with --group": "motion"}
    return [summary(name, pooled, options, within, group=group) for name, group in cases.items()]


def stability(data, options):
    """Four runs per seed on sentences dealt at random, and a corpus with no camps."""

    def shuffled(rows, seed):
        corpus = build_corpus(read_responses(rows, text="text"), "en")
        texts = [corpus.text_of(at) for at in range(len(corpus.sentences.document))]
        dealt = pd.Series(np.random.default_rng(seed).permutation(np.array(texts, dtype=object)))
        texts = dealt.groupby(corpus.sentences.document).agg(" ".join)
        return table(texts, texts.index % 2)

    def line(name, tables):
        found = [run(rows, seed, options)[1].discovery for seed, rows in enumerate(tables)]
        return {
            "corpus": name,
            "runs": len(found),
            "called stable": sum(each.stable for each in found),
            "highest agreement": max(each.agreement for each in found),
        }

    comments = read_table(DATA / "polis_comments.csv", {"text": "comment-body"})["text"]
    return [
        *(
            line(
                f"{name}, shuffled", [shuffled(*data[name], at) for at in range(4 * options.seeds)]
            )
            for name in ("Bitterlemons", "Guests", "Remesh")
        ),
        line("Polis", [table(comments, comments.index % 2)] * options.seeds),
    ]


def sentences(data, options):
    def measure(rows, seed, options):
        corpus, found, _ = run(rows, seed, options)
        truth, assignment = rows["truth"].to_numpy()[corpus.rows], found.assignment
        matching = best_matching(truth, assignment.document_sides)
        authors = truth[corpus.sentences.document]
        scores = clustering_scores(authors, assignment.sentences, matching=matching)
        return {"Dissoi": scores.confident_accuracy, f"share over {CONFIDENT}": scores.coverage}

    return [summary(name, data[name], options, measure) for name in ("Bitterlemons", "Guests")]


def suggestions(data, options):
    """Thirty labels: drawn at random, or in two rounds of `suggest`."""

    def drawn(rows, seed, options):
        return labelled(
            rows, seed, options, np.random.default_rng(seed).permutation(len(rows))[:30]
        )

    def suggested(rows, seed, options):
        side = pd.Series("", index=rows.index)
        for _ in range(2):
            asked = suggest(
                rows[["text"]].assign(side=side), text="text", side="side", rows=15, seed=seed
            )
            chosen = asked.suggested["row"].to_numpy() - 1
            side.iloc[chosen] = rows["truth"].iloc[chosen].astype(str)
        return labelled(rows, seed, options, np.flatnonzero(side != ""))

    return [
        summary(f"{name}, {measure.__name__}", data[name], options, measure)
        for name in ("Guests", "ArgKP", "Convote")
        for measure in (drawn, suggested)
    ]


def sampling(data, options):
    """A fit on half of the rows, applied to all, against the fit on all."""

    def measure(rows, seed, options):
        exact = run(rows, seed, options)[2]
        with mock.patch.object(sample, "sample_size", return_value=len(rows) // 2):
            sampled = run(rows, seed, options)[2]
        return {
            "Dissoi": clustering_scores(rows["truth"], sampled).accuracy,
            "exact": clustering_scores(rows["truth"], exact).accuracy,
            "same side": clustering_scores(exact.argmax(axis=1), sampled).accuracy,
        }

    return [summary(name, data[name], options, measure) for name in ("Bitterlemons", "ArgKP")]


TABLES = (
    no_labels,
    few_labels,
    uneven,
    three_sides,
    groups,
    stability,
    sentences,
    suggestions,
    sampling,
)

if __name__ == "__main__":
    by_name = {make.__name__: make for make in TABLES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"Default: the first two of {', '.join(by_name)}")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--embeddings")
    arguments = parser.parse_args()
    loaded = corpora()
    for title in arguments.tables or list(by_name)[:2]:
        print_table(title, by_name[title](loaded, arguments))
