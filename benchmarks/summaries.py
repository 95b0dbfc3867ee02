"""The quality of points, counts and pairs, against people's codes and stances.

python -m benchmarks.summaries codes|stances|coverage|sampling [--half chosen|other|all]
"""

import argparse
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.argkp_pairs import motions
from benchmarks.bertopic_peer import run_bertopic
from benchmarks.common import DATA, print_table
from dissoi import summarize
from dissoi.frame import constants
from features.language import get_language

ROWS, POINTS, COMMON = 700, 12, 0.03
CHOSEN_ON = ("Democratic Party like", "Obama dislike", "election issue 1", "Moers", "Ehrenfeld")


def in_half(is_chosen, half):
    return half == "all" or is_chosen == (half == "chosen")


def coded_tables(half):
    """By corpus and language, then by topic."""
    anes = pd.read_csv(DATA / "anes2008.csv.gz")
    anes["topic"] = (anes["topic"] + " " + anes["side"].fillna("")).str.strip()
    corpora = {("ANES", "en"): anes, ("Cycling", "de"): pd.read_csv(DATA / "cycling_de.csv.gz")}
    return {
        corpus: {
            topic: rows.sample(min(ROWS, len(rows)), random_state=0, ignore_index=True)
            for topic, rows in table.groupby("topic")
            if in_half(topic in CHOSEN_ON, half)
        }
        for corpus, table in corpora.items()
    }


def members_of(summary):
    """Rows by points."""
    lines = summary.point_rows.dropna(subset="point")
    members = np.zeros((len(summary.rows), len(summary.points)), dtype=bool)
    members[lines["row"] - 1, lines["point"].astype(int) - 1] = True
    return members


def best_match(codes, members):
    """Each common code's best F1 with any one point, weighted by the codes' sizes.

    Precision is the share of the coded rows' matches that have their point's commonest code.
    """
    coded = codes.dropna().str.get_dummies("|").reindex(codes.index, fill_value=0).to_numpy(float)
    truth = coded[:, coded.mean(axis=0) >= COMMON]
    f1 = 2 * (truth.T @ members) / (truth.sum(axis=0)[:, None] + members.sum(axis=0))
    return {
        "F1": np.average(f1.max(axis=1), weights=truth.sum(axis=0)),
        "counted": members.any(axis=1).mean(),
        "precision": (coded.T @ members).max(axis=0).sum() / members[coded.any(axis=1)].sum(),
    }


def largest(clusters):
    kept = pd.Series(clusters[clusters >= 0]).value_counts().index[:POINTS]
    return clusters[:, None] == kept.to_numpy()


def frame_members(table, **options):
    options |= {"text": "text", "viewpoints": 1, "points": POINTS, "themes": 0}
    return members_of(summarize(table[["text"]], **options))


def codes(half):
    rows = []
    for (corpus, language), tables in coded_tables(half).items():
        peer = bertopic_topics(tables.values(), "english" if language == "en" else "multilingual")
        words = TfidfVectorizer(stop_words=list(get_language(language).stop_words), min_df=2)
        for at, (topic, table) in enumerate(tables.items()):
            means = KMeans(POINTS, n_init=10, random_state=0).fit(
                words.fit_transform(table["text"])
            )
            systems = {
                "Default": frame_members(table),
                "Words alone": frame_members(table, embeddings="none"),
                "k-means on tf-idf": largest(means.labels_),
                "Random": largest(np.random.default_rng(0).integers(POINTS, size=len(table))),
            } | ({"BERTopic": largest(peer[at])} if peer else {})
            rows += [
                {"corpus": corpus, "topic": topic, "system": name} | best_match(table["codes"], one)
                for name, one in systems.items()
            ]
    table = pd.DataFrame(rows)
    print_table("By topic", table[table["system"] == "Default"])
    means = table.groupby(["corpus", "system"], sort=False)[["F1", "counted", "precision"]].mean()
    print_table(f"Best-match F1 of {POINTS} points", means.reset_index())


def bertopic_topics(tables, language):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{at}.csv") for at in range(len(tables))]
        for table, file in zip(tables, files, strict=True):
            table[["text"]].to_csv(file, index=False)
        ran = run_bertopic(files, language)
        return ran and [pd.read_csv(file)["topic"].to_numpy() for file in files]


def motions_in(half):
    return [motion for at, motion in enumerate(motions()) if in_half(at % 2 == 0, half)]


def rows_and_quotes(summary):
    """Each counted row beside the row of its side's quote for that point, both from 0."""
    quoted = {(p.number, s.name): s.quote for p in summary.points for s in p.sides if s.quote}
    lines = summary.point_rows.dropna(subset="point")
    found = [(line.row, quoted.get((line.point, line.side))) for line in lines.itertuples()]
    return [(row - 1, quote.row - 1) for row, quote in found if quote]


def stance_tally(arguments, **options):
    """With the rows dealt at random into two groups, so that each holds both stances."""
    dealt = arguments.assign(group=np.random.default_rng(0).choice(["A", "B"], len(arguments)))
    summary = summarize(dealt, text="argument", side="group", themes=0, **options)
    stance = arguments["stance"].to_numpy()

    def opposed(pairs):
        return sum(stance[a.row - 1] != stance[b.row - 1] for a, b in (p.quotes for p in pairs))

    beside = [(row, quote) for row, quote in rows_and_quotes(summary) if row != quote]
    return {
        "rows": len(arguments),
        "counted": members_of(summary).any(axis=1).sum(),
        "beside a quote": len(beside),
        "opposite": sum(stance[row] != stance[quote] for row, quote in beside),
        "pairs": len(summary.pairs),
        "pairs opposed": opposed(summary.pairs),
        "common": len(summary.common_ground),
        "common opposed": opposed(summary.common_ground),
        "by chance": (stance[:, None] != stance).mean(),
    }


def stances(half):
    rows = []
    for name, options, judged in [
        ("Default", {}, constants.ALL_JUDGED),
        ("The judge reads a tenth", {}, 27),
        ("--judge none", {"judge": "none"}, 0),
    ]:
        with patch.multiple(constants, ALL_JUDGED=0, FEWEST_JUDGED=judged):
            tally = pd.DataFrame(stance_tally(one.arguments, **options) for one in motions_in(half))
        total = tally.sum().replace(0, np.nan)
        rows.append(
            {
                "system": name,
                "rows counted": total["counted"] / total["rows"],
                "opposite to their quote": total["opposite"] / total["beside a quote"],
                "pairs a motion": tally["pairs"].mean(),
                "fewest": tally["pairs"].min(),
                "pairs that oppose": total["pairs opposed"] / total["pairs"],
                "common ground that agrees": 1 - tally["common opposed"].sum() / total["common"],
                "random pairs that oppose": tally["by chance"].mean(),
            }
        )
    print_table("ArgKP, dealt at random into two groups", rows)


def coverage_scores(motion, **options):
    summary = summarize(motion.arguments, text="argument", side="stance", themes=0, **options)
    ids = motion.arguments["arg_id"].tolist()
    scores = {
        f"coverage at {n}": motion.score_quotes(
            [ids[quote.row - 1] for side in summary.sides for quote in side.quotes[:n]]
        )["coverage"]
        for n in (3, 6)
    }
    made = [set(motion.points_of.get(name, ())) for name in ids]
    alike = [bool(made[row] & made[quote]) for row, quote in rows_and_quotes(summary) if made[row]]
    shown = [*summary.pairs, *summary.same_subject][:6]
    pairs = [[ids[quote.row - 1] for quote in pair.quotes] for pair in shown]
    return scores | {"share a key point": np.mean(alike)} | motion.score_pairs(pairs)


def coverage(half):
    systems = {"Default": {}, "Words alone": {"embeddings": "none"}, "--paper": {"paper": True}}
    rows = [
        {"system": name}
        | dict(pd.DataFrame(coverage_scores(one, **options) for one in motions_in(half)).mean())
        for name, options in systems.items()
    ]
    print_table("ArgKP with its true sides", rows)


def real_answers(n_rows):
    """Distinct answers of ANES, ArgKP and Perspectrum, joined in twos where those are too few."""
    texts = pd.concat(
        [
            pd.read_csv(DATA / "argkp" / "arguments.csv")["argument"],
            pd.read_csv(DATA / "anes2008.csv.gz")["text"],
            pd.read_csv(DATA / "perspectrum.csv.gz")["text"],
        ]
    ).drop_duplicates()
    rng, texts = np.random.default_rng(0), texts.dropna().to_numpy(object)
    joined = rng.choice(texts, n_rows) + ". " + rng.choice(texts, n_rows)
    chosen = rng.permutation(np.append(rng.permutation(texts), joined)[:n_rows])
    return pd.DataFrame({"text": chosen, "side": rng.choice(["A", "B"], n_rows)})


def sampling(_):
    """One frame, counted with the usual sample and with every row read."""
    table, options = real_answers(20_000), {"text": "text", "side": "side", "themes": 0}
    sampled = summarize(table, **options)
    with patch.object(constants, "MOST_WORDS", np.inf):
        whole = summarize(table, **options, frame=sampled.frame)
    place = {point.label: at for at, point in enumerate(whole.points)}
    ours, truth = (
        members_of(sampled),
        members_of(whole)[:, [place[p.label] for p in sampled.points]],
    )
    groups = {"Everyone": table["side"] != ""} | {side: table["side"] == side for side in "AB"}
    rows = [
        {
            "group": name,
            "largest share": truth[own].mean(axis=0).max(),
            "largest change": np.abs(ours[own].mean(axis=0) - truth[own].mean(axis=0)).max(),
            "F1 of rows": 2 * (ours & truth)[own].sum() / (ours[own].sum() + truth[own].sum()),
        }
        for name, own in groups.items()
    ]
    print_table(f"20,000 rows and {len(place)} points: what sampling changes", rows)


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (codes, stances, coverage, sampling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--half", choices=["chosen", "other", "all"], default="other")
    given = parser.parse_args()
    for name in given.parts:
        PARTS[name](given.half)
