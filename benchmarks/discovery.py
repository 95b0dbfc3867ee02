"""How well the sides are found with no labels, a claim or a few labels, beside simple peers.

python -m benchmarks.discovery [TABLE ...] [--half chosen|other] [--seeds N] [--embeddings none]

The constants were chosen on `--half chosen`: every other topic of ArgKP and Perspectrum, and the
corpora that have one topic.
"""

import argparse
from contextlib import ExitStack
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
from dissoi.models.choosing import Models, choose_models
from dissoi.pipeline.suggest import suggest
from dissoi.settings import ModelSettings, Resources
from dissoi.sides import claim, discovery, method, restarts
from dissoi.sides.finding import find_sides
from dissoi.tables.table import read_table
from evaluation.clustering import best_matching

LABELS_PER_SIDE, SURE = 15, 0.9
PERSPECTRUM_CLAIMS, FURTHER_CLAIMS = 24, 12  # the largest, and the next
# Scouts see no labels, so fits of one corpus and seed share them.
FINISHED = {}


def table(texts, is_for, claim=None):
    return pd.DataFrame({"text": list(texts), "truth": np.where(is_for, 0, 1), "claim": claim})


def corpora(half):
    """Each entry is a list of tables, whose scores are averaged. Side 0 is for the claim."""
    editorials, speakers = bitterlemons(), convote()
    guests = editorials[editorials["role"] == "guest"]
    columns = {"text": "Please explain why", "truth": "Do you believe"}
    survey = read_table(DATA / "remesh_export.csv", columns)
    survey = survey[survey["truth"].isin(["Yes", "No"]) & (survey["text"] != "--")]
    rights = "Defending human rights globally should be a goal of American policy"
    claims = pd.read_csv(DATA / "perspectrum.csv.gz")
    largest = claims.groupby("topic").size().sort_values(ascending=False, kind="stable").index
    claims = [claims[claims["topic"] == topic] for topic in largest]
    claims = [table(c["text"], c["side"] == "support", c["topic"].iloc[0]) for c in claims]
    motions = [table(m["argument"], m["stance"] == 1, t) for t, m in argkp()[0].groupby("topic")]
    part = {"chosen": slice(0, None, 2), "other": slice(1, None, 2), None: slice(None)}[half]
    whole = {
        "Bitterlemons": [table(editorials["text"], editorials["label"] == "israeli")],
        "Guests": [table(guests["text"], guests["label"] == "israeli")],
        "Convote": [table(speakers["text"], speakers["label"] == "D")],
        "Remesh": [table(survey["text"], survey["truth"] == "Yes", rights)],
    }
    return ({} if half == "other" else whole) | {
        "ArgKP": motions[part],
        "Perspectrum": claims[:PERSPECTRUM_CLAIMS][part],
        "Perspectrum, further claims": claims[PERSPECTRUM_CLAIMS:][:FURTHER_CLAIMS],
    }


def cut(tables, percent):
    """Each side in turn cut to this share of the rows."""
    return [
        pd.concat([many, few.sample(len(many) * percent // (100 - percent), random_state=0)])
        for rows in tables
        for side in (0, 1)
        for many, few in [(rows[rows["truth"] != side], rows[rows["truth"] == side])]
    ]


def run(rows, seed, options, *, side=None, group=None, claim=None):
    """What was found, and P(side | row). True labels are never read."""
    corpus = build_corpus(read_responses(rows, text="text", side=side, group=group), "en")
    n_sides = max(2, rows["truth"].nunique())
    settings = ModelSettings(seed=seed, infer=side is not None, viewpoints=n_sides, claim=claim)
    # The topics that describe the sides have no part in finding them.
    with mock.patch.object(restarts, "describe", describe_briefly):
        found = find_sides(corpus, settings, options.models, Resources(checkpoints=FINISHED))
    order = np.argsort(found.assignment.names) if side else slice(None)
    return found, per_row(corpus, found.assignment.documents[:, order])


def describe_briefly(sample, sides, tam, settings, resources):
    tam.set_params(n_sweeps=1, consensus=False).fit(sample.counts[:, :50] + 0, sides)


def scores(truth, probabilities, *, matched=False):
    """A row with no side counts as wrong."""
    sides = np.where(probabilities.any(axis=1), probabilities.argmax(axis=1), -1)
    if matched:
        sides = np.append(best_matching(truth, sides), -1)[sides]
    is_right, is_sure = pd.Series(sides == truth), probabilities.max(axis=1) >= SURE
    return {
        "accuracy": is_right.mean(),
        "balanced": is_right.groupby(truth).mean().mean(),
        "no side": (sides < 0).mean(),
        "sure": is_sure.mean(),
        "sure and right": (is_right & is_sure).mean(),
    }


def tf_idf(rows):
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    return vectorizer.fit_transform(rows["text"])


def unlabelled(rows, seed, options, group=None):
    """Where no split recurs everyone is one group, as in a summary."""
    truth = rows["truth"].to_numpy()
    found, probabilities = run(rows, seed, options, group=group)
    record, n_sides = found.discovery, probabilities.shape[1]
    result = scores(truth, probabilities, matched=True)
    majority = np.bincount(truth).max() / len(truth)
    if not record.stable:
        result |= {"accuracy": majority, "balanced": 1 / n_sides, "sure": 0, "sure and right": 0}
    vectors = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True)
    clusters = KMeans(n_sides, n_init=10, random_state=seed).fit(
        vectors.fit_transform(rows["text"])
    )
    peer = scores(truth, np.eye(n_sides)[clusters.labels_], matched=True)["accuracy"]
    verdicts = {"recurs": float(record.stable), "opposed": float(record.opposed)}
    return result | {"k-means": peer, "majority": majority} | verdicts


def claimed(rows, seed, options):
    truth = rows["truth"].to_numpy()
    probabilities = run(rows, seed, options, claim=rows["claim"].iloc[0])[1]
    shown = (probabilities[:, 0] > 0.5).sum() / probabilities.any(axis=1).sum()
    return scores(truth, probabilities) | {"share off by": abs(shown - (truth == 0).mean())}


def labelled(rows, seed, options, chosen=None, claim=False):
    """The seed draws the labels."""
    truth, rng = rows["truth"].to_numpy(), np.random.default_rng(seed)
    if chosen is None:
        members = (np.flatnonzero(truth == side) for side in np.unique(truth))
        chosen = np.concatenate([rng.choice(each, LABELS_PER_SIDE, False) for each in members])
    rest = ~np.isin(np.arange(len(rows)), chosen)
    rows = rows.assign(side=np.where(rest, "", truth.astype(str)))
    statement = rows["claim"].iloc[0] if claim else None
    found, probabilities = run(rows, 0, options, side="side", claim=statement)
    vectors = tf_idf(rows)
    peer = LogisticRegression(alpha=0.1, class_weight="balanced").fit(
        vectors[chosen], truth[chosen]
    )
    return scores(truth[rest], probabilities[rest]) | {
        "shown accuracy": found.inference.accuracy,
        "logistic": scores(truth[rest], peer.predict_proba(vectors[rest]))["balanced"],
    }


def line(name, tables, options, measure, **settings):
    """Means over tables and seeds."""
    means = pd.DataFrame(
        measure(rows, seed, options, **settings) for rows in tables for seed in range(options.seeds)
    ).mean()
    means[f"right at {SURE}"] = means.pop("sure and right") / (means["sure"] or np.nan)
    return {"corpus": name, "tables": len(tables)} | means.to_dict()


def no_labels(data, options):
    return [line(name, tables, options, unlabelled) for name, tables in data.items()]


def false_alarms(data, options):
    """Tables in which everyone is on one side, words dealt at random, and one with no camps."""
    anes = pd.read_csv(DATA / "anes2008.csv.gz").dropna(subset="side")
    comments = read_table(DATA / "polis_comments.csv", {"text": "comment-body"})["text"]

    def shuffled(rows):
        words = rows["text"].str.split().explode()
        dealt = pd.Series(np.random.default_rng(0).permutation(words), words.index)
        return rows.assign(text=dealt.groupby(level=0).agg(" ".join))

    sets = {
        "ArgKP, one side": cut(data["ArgKP"], 0),
        "ANES, one side": [table(one["text"], True) for _, one in anes.groupby(["topic", "side"])],
        "ArgKP, words shuffled": list(map(shuffled, data["ArgKP"])),
        "Polis": [table(comments, True)],
    }
    found = {name: [run(rows, 0, options)[0].discovery for rows in sets[name]] for name in sets}
    return [
        {"corpus": name, "tables": len(records)}
        | {kind: sum(getattr(one, kind) for one in records) for kind in ("stable", "opposed")}
        for name, records in found.items()
    ]


def long_comments(motions):
    """Five arguments of one side to a comment."""
    return [
        rows.groupby(["truth", rows.groupby("truth").cumcount() // 5], as_index=False).agg(
            text=("text", lambda texts: " ".join(f"{t.rstrip('.').capitalize()}." for t in texts)),
            claim=("claim", "first"),
        )
        for rows in motions
    ]


def claims(data, options):
    sets = {name: tables for name, tables in data.items() if tables[0]["claim"].notna().all()}
    sets |= {f"ArgKP, {100 - share}/{share}": cut(data["ArgKP"], share) for share in (15, 5)}
    sets |= {"ArgKP, five to a comment": long_comments(data["ArgKP"][:3])}
    return [line(name, tables, options, claimed) for name, tables in sets.items()]


def few_labels(data, options):
    enough = [rows for rows in data["Perspectrum"] if rows["truth"].value_counts().min() >= 25]
    sets = data | {"Perspectrum": enough}
    del sets["Perspectrum, further claims"]  # too small to label 30 rows of
    lines = [line(name, tables, options, labelled) for name, tables in sets.items()]
    if options.models.judge:
        lines.append(line("ArgKP, with the claim", data["ArgKP"], options, labelled, claim=True))
    return lines


def ablation(data, options):
    """Accuracy with no labels and with a few, as each part in turn is taken away."""

    def at_random(sample, kept, tam, **schedule):
        outcome = scout(sample, kept, tam, **schedule)
        order = np.random.default_rng(0).permutation(outcome.viewpoints.shape[1])
        return outcome._replace(viewpoints=outcome.viewpoints[:, order])

    scout, models = restarts.scout, options.models
    no_judge = (options, "models", Models(models.encoder))
    parts = {
        "nothing": [],
        "like answers correcting the judge": [(claim, "_PULL", 0)],
        "the judge": [no_judge],
        "the judge and TAM's restarts": [no_judge, (restarts, "scout", at_random)],
        "the judge and thinning": [no_judge, (restarts, "_COMMON_SHARE", 1)],
        "the judge and the choice among proposals": [no_judge, (discovery, "_SPARE_AXES", 0)],
        "the judge and the main axes": [
            no_judge,
            (method, "main_axes", lambda alike: alike.products[:, :0]),
        ],
        "the judge and the encoder": [(options, "models", Models())],
    }
    sets = {"ArgKP": data["ArgKP"], "Guests": corpora(None)["Guests"]}

    def forced(rows, seed, options):
        return scores(rows["truth"].to_numpy(), run(rows, seed, options)[1], matched=True)

    lines = []
    for part, patches in parts.items():
        with ExitStack() as stack:
            for patch in patches:
                stack.enter_context(mock.patch.object(*patch))
            lines.append({"without": part})
            for name, tables in sets.items():
                lines[-1][name] = np.mean([forced(rows, 0, options)["accuracy"] for rows in tables])
                lines[-1][f"{name}, labels"] = line(name, tables, options, labelled)["balanced"]
    return lines


def harder(data, options):
    """Uneven sides, a third side from the next motion, and three motions in one table."""
    motions = data["ArgKP"]
    thirds = [
        pd.concat([rows, other[other["truth"] == 0].assign(truth=2)], ignore_index=True)
        for rows, other in zip(motions[::2], motions[1::2], strict=True)
    ]
    pooled = [
        pd.concat(motions[at : at + 3], ignore_index=True) for at in range(0, len(motions), 3)
    ]

    def within(rows, seed, options, group):
        sides, truth = run(rows, seed, options, group=group)[1], rows["truth"].to_numpy()
        parts = rows.groupby("claim").indices.values()
        return pd.DataFrame(scores(truth[at], sides[at], matched=True) for at in parts).mean()

    lines = [
        line("ArgKP, 85/15", cut(motions[:4], 15), options, unlabelled),
        line("ArgKP, three sides", thirds, options, unlabelled),
        line("Three motions", pooled, options, within, group=None),
        line("Three motions, --group", pooled, options, within, group="claim"),
    ]
    return pd.DataFrame(lines)[["corpus", "tables", "accuracy", "balanced"]]


def suggestions(data, options):
    """Thirty labels: drawn at random, or in two rounds of `suggest`."""

    def drawn(rows, seed, options):
        chosen = np.random.default_rng(seed).permutation(len(rows))[:30]
        return labelled(rows, seed, options, chosen)

    def suggested(rows, seed, options):
        side = pd.Series("", index=rows.index)
        for _ in range(2):
            given = rows[["text"]].assign(side=side)
            settings = {"rows": 15, "seed": seed, "embeddings": options.embeddings}
            chosen = suggest(given, text="text", side="side", **settings).suggested["row"] - 1
            side.iloc[chosen] = rows["truth"].iloc[chosen].astype(str)
        return labelled(rows, seed, options, np.flatnonzero(side != ""))

    return [
        line(f"{name}, {measure.__name__}", data[name], options, measure)
        for name in ("Guests", "ArgKP")
        if name in data
        for measure in (drawn, suggested)
    ]


TABLES = (no_labels, false_alarms, claims, few_labels, ablation, harder, suggestions)

if __name__ == "__main__":
    by_name = {make.__name__: make for make in TABLES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tables", nargs="*", help=f"Default: the first four of {', '.join(by_name)}"
    )
    parser.add_argument("--half", choices=["chosen", "other"])
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--embeddings")
    arguments = parser.parse_args()
    arguments.models = choose_models(arguments.embeddings)
    loaded = corpora(arguments.half)
    for title in arguments.tables or list(by_name)[:4]:
        print_table(title, by_name[title](loaded, arguments))
