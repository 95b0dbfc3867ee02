"""The quality of summaries: coverage, counts and pairs on ArgKP, and what sampling costs.

    python -m benchmarks.summaries [argkp] [folds] [peers] [sampling] [discovered]

Without a name it runs `argkp`. The embedding rows need the "embeddings" extra and a download.
"""

import sys
from importlib.util import find_spec
from itertools import product
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.argkp_pairs import STANCES, motions
from benchmarks.common import bitterlemons, print_table
from dissoi import summarize
from dissoi.answers import sampling
from dissoi.frame import pool
from evaluation.significance import paired_t_test
from features import vectors
from features.language import get_language
from lexrank import points

SIZES = (3, 6)
SYSTEMS = {"Default": {}, "--paper": {"paper": True}, "--method kl": {"method": "kl"}}
if find_spec("onnxruntime"):
    SYSTEMS["--embeddings english"] = {"embeddings": "english"}


def summary_of(arguments, **options):
    columns = {"text": "argument", "side": "stance", "id": "arg_id"}
    return summarize(arguments, **columns, language="en", themes=0, **options)


def quote_scores(motion, ids, texts):
    words = motion.arguments["argument"].str.split().str.len().mean()
    length = np.mean([len(text.split()) for text in texts]) / words
    return {"coverage": motion.score_quotes(ids)["coverage"], "length": length}


def scores_of(motion, summary):
    quotes = [quote for side in summary.sides for quote in side.quotes]
    quoted = {(s.name, p.number): p.quote.id for s in summary.sides for p in s.points}
    judged = summary.point_rows[summary.point_rows["id"].isin(motion.points_of)]
    counted = judged.dropna(subset="point")
    right = sum(
        not set(motion.points_of[row.id]).isdisjoint(
            motion.points_of.get(quoted[row.side, row.point], ())
        )
        for row in counted.itertuples()
    )
    pairs = [[quote.id for quote in pair.quotes] for pair in summary.pairs]
    return {
        **quote_scores(motion, [quote.id for quote in quotes], [quote.text for quote in quotes]),
        **{"judged": len(judged), "counted": len(counted), "right": right, "pairs": len(pairs)},
        **motion.score_pairs(pairs),
    }


def print_coverage(table):
    means = table.groupby(["system", "quotes"], sort=False)[["coverage", "length"]].mean()
    print_table(
        "Key-point coverage, and quote length over the mean argument's", means.reset_index()
    )


def argkp():
    table = pd.DataFrame(
        {"system": name, "quotes": size}
        | scores_of(motion, summary_of(motion.arguments, quotes=size, **options))
        for (name, options), size, motion in product(SYSTEMS.items(), SIZES, motions())
    )
    print_coverage(table)
    six = table[table["quotes"] == 6].groupby("system", sort=False)
    sums = six[["judged", "counted", "right"]].sum()
    shares = {"counted": sums.counted / sums.judged, "right": sums.right / sums.counted}
    print_table("Arguments with a key point, at 6 quotes", pd.DataFrame(shares).reset_index())
    ours, paper = six.get_group("Default"), six.get_group("--paper")
    print_table(
        "Up to 6 pairs, with a paired t-test over motions",
        [
            {"score": score, "Default": ours[score].mean(), "--paper": paper[score].mean()}
            | {"p": paired_t_test(ours[score], paper[score]).p}
            for score in ("s_p_1", "s_p_2", "hit_rate", "pairs")
        ],
        digits=4,
    )


def folds():
    """Coverage of each motion under the settings that do best on all the other motions."""
    scores = []
    for spread, leaning, repetition in product((0.6, 0.8, 1.0), (0.35, 0.7), (0.5, 1.25, 2.5)):
        with (
            patch.object(vectors, "_SPREAD", spread),
            patch.object(pool, "_LEANING", leaning),
            patch.object(points, "_REPETITION", repetition),
        ):
            scores.append([[coverage(motion, size) for size in SIZES] for motion in motions()])
    scores = np.array(scores)  # [setting, motion, size]
    best = (scores.sum(axis=(1, 2))[:, None] - scores.sum(axis=2)).argmax(axis=0)
    held_out, means = scores[best, np.arange(len(best))], scores.mean(axis=1)
    columns = {"quotes": SIZES, "held out": held_out.mean(axis=0)}
    columns |= {"standard error": held_out.std(axis=0, ddof=1) / np.sqrt(len(best))}
    columns |= {"worst setting": means.min(axis=0), "best setting": means.max(axis=0)}
    print_table(f"Leave one motion out, {len(scores)} settings", columns)


def coverage(motion, size):
    sides = summary_of(motion.arguments, quotes=size).sides
    return motion.score_quotes([quote.id for side in sides for quote in side.quotes])["coverage"]


def peers():
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.kl import KLSummarizer
    from sumy.summarizers.lex_rank import LexRankSummarizer

    from benchmarks.selection import Words

    rows = []
    for summarizer, size, motion in product((LexRankSummarizer, KLSummarizer), SIZES, motions()):
        peer, ids = summarizer(Stemmer("english")), []
        peer.stop_words = get_language("en").stop_words
        for stance in STANCES:
            own = motion.arguments[motion.arguments["stance"] == stance]
            id_of = dict(zip(own["argument"], own["arg_id"], strict=True))
            document = ObjectDocumentModel([Paragraph([Sentence(text, Words) for text in id_of])])
            by_text = {text.strip(): name for text, name in id_of.items()}
            ids += [by_text[str(sentence)] for sentence in peer(document, size)]
        scores = quote_scores(motion, ids, [motion.text[name] for name in ids])
        rows.append({"system": f"sumy {summarizer.__name__}", "quotes": size, **scores})
    print_coverage(pd.DataFrame(rows))


def sampled():
    """The share of people counted under a point, as less of Bitterlemons is used to choose."""
    table, rows = bitterlemons(), []
    for limit, seed in [(10**6, 0), *product((5000, 2000), range(3))]:
        with patch.object(sampling, "MAX_SENTENCES", limit):
            summary = summarize(table, text="text", side="label", themes=0, seed=seed)
        counted = summary.point_rows["point"].notna().mean()
        rows.append(
            {"sentences": min(limit, len(summary.corpus.tokens.lengths)), "counted": counted}
        )
    print_table("Sampling", pd.DataFrame(rows).groupby("sentences").mean().reset_index())


def discovered():
    """How many quotes are by an author of the side that they are shown under."""
    table, rows = bitterlemons(), []
    for seed in range(5):
        summary = summarize(table, text="text", seed=seed)
        label = pd.crosstab(summary.rows["side"].to_numpy(), table["label"]).idxmax(axis=1)
        groups = {
            "points": [side.quotes for side in summary.sides],
            "pairs": [pair.quotes for pair in summary.pairs],
            "themes": [part.quotes for t in summary.themes for part in (*t.sides, *t.pairs)],
        }
        rows += [
            {"quotes in": place, "right": table["label"][quote.row - 1] == label[quote.side]}
            for place, lists in groups.items()
            for quotes in lists
            for quote in quotes
        ]
    counts = pd.DataFrame(rows).groupby("quotes in", sort=False)["right"].agg(["size", "mean"])
    print_table("Bitterlemons without labels, five seeds", counts.reset_index())


if __name__ == "__main__":
    PARTS = {
        "argkp": argkp,
        "folds": folds,
        "peers": peers,
        "sampling": sampled,
        "discovered": discovered,
    }
    for part in sys.argv[1:] or ["argkp"]:
        PARTS[part]()
