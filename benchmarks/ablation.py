"""What is lost without each of the frame's constants, on the topics that they were chosen on.

python -m benchmarks.ablation subjects|stances
"""

import argparse
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.common import DATA, print_table
from benchmarks.summaries import (
    best_match,
    coded_tables,
    coverage_scores,
    frame_members,
    motions_in,
    stance_tally,
)
from dissoi.frame import constants

# The value that switches each off.
OF_SUBJECTS = {
    "LETTERS": 99,
    "SPELLING": 0,
    "WORDS": 0,
    "NEAR": 0,
    "WOBBLE": 0,
    "SAME_SUBJECT": 0,
    "SAME_POINT": 2,
}
OF_STANCES = {
    "HIDDEN": 0,
    "SURE": 0,
    "ON_SUBJECT": -1,
    "NAMING_WORDS": 0,
    "SHORTLIST": 1,
    "FULLNESS": 0,
    "BREVITY": 0,
    "COVERED": 1,
}


def without_each(switches, measure):
    rows = [{"without": "nothing"} | measure()]
    for name, value in switches.items():
        with patch.object(constants, name, value):
            rows.append({"without": name} | measure())
    return rows


def coded_corpora():
    """Tables of texts and codes. The last two mix 44 debates, as an open consultation does."""
    corpora = {name: list(own.values()) for (name, _), own in coded_tables("chosen").items()}
    corpora["ArgKP"] = [
        pd.DataFrame({"text": one.arguments["argument"]}).assign(
            codes=one.arguments["arg_id"].map(one.points_of).str.join("|")
        )
        for one in motions_in("chosen")
    ]
    debates = pd.read_csv(DATA / "perspectrum.csv.gz").assign(codes=lambda rows: rows["topic"])
    mixed = debates[debates["topic"].isin(debates["topic"].unique()[::2])]
    small = [mixed.sample(40, random_state=seed) for seed in range(5)]
    return corpora | {"Mixed": [mixed.sample(700, random_state=0)], "Mixed, small": small}


def subjects():
    """Without the judge. A frame varies by chance, so each table is drawn three times."""
    drawn = [
        (name, table.sample(frac=0.85, random_state=seed, ignore_index=True))
        for name, tables in coded_corpora().items()
        for table in tables
        for seed in range(3)
    ]

    def measure():
        scores = pd.DataFrame(
            {"corpus": name} | best_match(table["codes"], frame_members(table, judge="none"))
            for name, table in drawn
        ).groupby("corpus", sort=False)
        return dict(scores["F1"].mean()) | dict(
            scores["precision"].mean().add_suffix(": precision")
        )

    print_table("Best-match F1 of 12 points", without_each(OF_SUBJECTS, measure))


def stances():
    def measure():
        motions, surveys = motions_in("chosen"), coded_tables("chosen")["ANES", "en"].values()
        tally = pd.DataFrame(stance_tally(one.arguments) for one in motions).sum()
        return {
            "ANES counted": np.mean([frame_members(one).any(axis=1).mean() for one in surveys]),
            "counted": tally["counted"] / tally["rows"],
            "opposite": tally["opposite"] / tally["beside a quote"],
            "pairs": tally["pairs"] / len(motions),
            "that oppose": tally["pairs opposed"] / max(tally["pairs"], 1),
            "coverage at 3": np.mean([coverage_scores(one)["coverage at 3"] for one in motions]),
        }

    print_table("ANES and ArgKP with the judge", without_each(OF_STANCES, measure))


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (subjects, stances)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for name in parser.parse_args().parts:
        PARTS[name]()
