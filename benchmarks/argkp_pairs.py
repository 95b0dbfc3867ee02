"""ArgKP's motions as references, with model-labelled contrastive pairs of key points.

Other benchmarks import `motions` and score their quotes, given as `arg_id`s, with its methods.
Run on its own, this prints what randomly drawn quotes and pairs score.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import argkp, print_table
from dissoi.research.scoring.viewpoints import score_coverage, score_viewpoints

STANCES = (-1, 1)


@dataclass(frozen=True)
class Motion:
    topic: str
    arguments: pd.DataFrame  # arg_id, argument, topic, stance
    text: dict  # arg_id or key_point_id -> text
    stance: dict  # arg_id or key_point_id -> -1 or 1
    points_of: dict  # arg_id -> the key_point_ids that it makes
    key_points: dict  # stance -> {text: the share of that side's arguments that make it}
    contrasts: list  # (key_point_id against, key_point_id for)

    def score_quotes(self, arg_ids):
        """Coverage, S_rep and S_opp of the quotes of both sides, in one list."""
        chosen = {s: [arg for arg in arg_ids if self.stance[arg] == s] for s in STANCES}
        matches = {stance: [] for stance in STANCES}
        for arg, points in self.points_of.items():
            matches[self.stance[arg]] += product([arg], points)
        quotes = {stance: self._texts(args) for stance, args in chosen.items()}
        rouge = score_viewpoints(quotes, self.key_points, language="en")
        return {**score_coverage(chosen, matches), **rouge}

    def score_pairs(self, pairs):
        """S_p of (arg_id, arg_id) pairs, in either order, and the share that hit a contrast."""
        rouge = score_viewpoints(
            {},
            self.key_points,
            pairs=[self._texts(pair) for pair in pairs],
            contrasts=[self._texts(pair) for pair in self.contrasts],
            language="en",
        )
        return {**rouge, "hit_rate": sum(map(self.hits, pairs)) / max(len(pairs), 1)}

    def hits(self, pair):
        """Whether the two arguments make the two points of some contrast."""
        against, in_favour = (self.points_of.get(a, ()) for a in sorted(pair, key=self.stance.get))
        return any(points in self.contrasts for points in product(against, in_favour))

    def _texts(self, ids):
        return [self.text[name] for name in ids]


@cache
def motions():
    arguments, key_points, matches = argkp()
    labelled = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["pairs"]
    made_by = matches["key_point_id"].value_counts()
    points_of = matches.groupby("arg_id")["key_point_id"].agg(list).to_dict()
    text = dict(arguments[["arg_id", "argument"]].values)
    text |= dict(key_points[["key_point_id", "key_point"]].values)
    stance = dict(arguments[["arg_id", "stance"]].values)
    stance |= dict(key_points[["key_point_id", "stance"]].values)
    found = []
    for topic, rows in arguments.groupby("topic", sort=False):
        points = key_points.loc[key_points["topic"] == topic, "key_point_id"].tolist()
        number, sizes = points[0].split("_")[1], rows["stance"].value_counts()
        prominence = {
            side: {text[p]: made_by.get(p, 0) / sizes[side] for p in points if stance[p] == side}
            for side in STANCES
        }
        contrasts = [(f"kp_{number}_{a}", f"kp_{number}_{b}") for a, b in labelled[number]]
        makes = {arg: points_of[arg] for arg in rows["arg_id"] if arg in points_of}
        found.append(
            Motion(topic, rows.reset_index(drop=True), text, stance, makes, prominence, contrasts)
        )
    return found


def main():
    rng, rows = np.random.default_rng(0), []
    for motion, size, _ in product(motions(), (3, 6), range(20)):
        sides = motion.arguments.groupby("stance")["arg_id"]
        drawn = [rng.choice(ids, size, replace=False).tolist() for _, ids in sides]
        pairs = list(zip(*drawn, strict=True))
        scores = motion.score_quotes(drawn[0] + drawn[1]) | motion.score_pairs(pairs)
        rows.append({"quotes a side": size, **scores})
    n_pairs = sum(len(motion.contrasts) for motion in motions())
    print_table(
        f"Random quotes on {len(motions())} motions, {n_pairs} model-labelled contrasts",
        pd.DataFrame(rows).groupby("quotes a side").mean().reset_index(),
    )


if __name__ == "__main__":
    main()
