"""The paper's Table 3 on ArgKP: key points are the reference, their share the prominence."""

import argparse
from itertools import product

import numpy as np
import pandas as pd

from benchmarks.argkp_pairs import motions
from benchmarks.common import print_table
from evaluation.significance import half_subsets, paired_t_test
from features.language import get_language
from features.matrices import word_features
from features.tokens import tokenize
from lexrank.comparative import ComparativeLexRank
from lexrank.selectors import select

LENGTH = 6
LAMBDAS = (0.0, 0.2, 0.5, 0.8, 1.0)
DELTAS = (0.01, 0.05, 0.1, 0.2)
MODEL_BASED = {"MB": "model-based", "MC": "contrastive"}
BASELINES = ("1.0", "MB", "MC")
SCORES = ["s_rep_1", "s_opp_1", "s_rep_2", "s_opp_2", "s_p_1", "s_p_2"]


class Arguments:
    """One motion's arguments as the paper's vectors: stems, no stop words, no idf."""

    def __init__(self, motion):
        table = motion.arguments
        tokens = tokenize(table["argument"].tolist(), get_language("en"))
        self.motion, self.ids = motion, table["arg_id"].to_numpy()
        self.counts = word_features(tokens, stop_words=False).counts
        self.sides = (table["stance"] > 0).to_numpy().astype(int)

    def walk(self, rows, same_side):
        return ComparativeLexRank(same_side, self_loops=True).fit(
            self.counts[rows], self.sides[rows]
        )

    def quotes(self, rows, picks):
        chosen = self.ids[rows][np.concatenate(picks)].tolist()
        return self.motion.score_quotes(chosen) | {"quotes a side": len(chosen) / 2}

    def pairs(self, rows, picks):
        chosen = [self.ids[rows][list(pair[:2])].tolist() for pair in picks]
        return self.motion.score_pairs(chosen) | {"pairs": len(chosen)}

    def lexrank(self, rows, model, quote_delta, pair_delta):
        model.redundancy = quote_delta
        quotes = self.quotes(rows, model.macro(LENGTH))
        model.redundancy = pair_delta
        return quotes | self.pairs(rows, model.micro(LENGTH))


def tuned_deltas(corpora, deltas):
    """As in the paper: per λ, the δ that is best on all the data by S_rep × S_opp, and by S_p."""
    everything, results = slice(None), []
    for arguments, same_side in product(corpora, LAMBDAS):
        model = arguments.walk(everything, same_side)
        for delta in deltas:
            scores = arguments.lexrank(everything, model, delta, delta)
            results.append({"λ": same_side, "δ": delta, **scores})
    means = pd.DataFrame(results).groupby(["λ", "δ"]).mean()
    macro, micro = means["s_rep_1"] * means["s_opp_1"], means["s_p_1"]
    return {value: (macro[value].idxmax(), micro[value].idxmax()) for value in LAMBDAS}


def trial(arguments, rows, deltas, rng):
    for same_side in LAMBDAS:
        model = arguments.walk(rows, same_side)
        yield str(same_side), arguments.lexrank(rows, model, *deltas[same_side])
    counts, sides = arguments.counts[rows], arguments.sides[rows]
    for name, method in MODEL_BASED.items():
        yield name, arguments.quotes(rows, select(method, counts, LENGTH, sides))
    drawn = [rng.choice(np.flatnonzero(sides == side), LENGTH, replace=False) for side in (0, 1)]
    yield "random", arguments.quotes(rows, drawn) | arguments.pairs(rows, np.transpose(drawn))


def differences(by_motion):
    """Motions are the units of the test: subsets of one motion overlap, so are not independent."""
    for first, second in [*product(("0.0", "0.5"), (*BASELINES, "random")), ("MC", "MB")]:
        row = {"difference": f"{first} − {second}"}
        for score in SCORES:
            ours, theirs = by_motion.loc[first, score], by_motion.loc[second, score]
            if theirs.notna().all():
                test = paired_t_test(ours, theirs)
                row[score] = f"{test.difference:+.3f}{'*' * (test.p < 0.05)}"
        yield dict.fromkeys(["difference", *SCORES], "") | row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10, help="half-size subsets per motion")
    parser.add_argument("--deltas", type=float, nargs="+", default=DELTAS)
    options = parser.parse_args()
    corpora, rng = list(map(Arguments, motions())), np.random.default_rng(0)
    deltas = tuned_deltas(corpora, options.deltas)
    results = pd.DataFrame(
        {"method": method, "motion": number, **scores}
        for number, arguments in enumerate(corpora)
        for rows in half_subsets(len(arguments.ids), options.trials, seed=number)
        for method, scores in trial(arguments, rows, deltas, rng)
    )
    by_motion = results.groupby(["method", "motion"]).mean()
    means = by_motion.groupby("method").mean()
    means = means[[*SCORES, "coverage", "hit_rate", "quotes a side", "pairs"]]
    means["δ quotes, pairs"] = {str(value): f"{a}, {b}" for value, (a, b) in deltas.items()}
    title = f"{len(corpora)} motions, {options.trials} half-size subsets each; λ or baseline"
    print_table(title, means.astype(object).fillna("").reset_index())
    print_table("Paired t-tests over motions; * is p < 0.05", differences(by_motion))


if __name__ == "__main__":
    main()
