"""Table 1 of Paul, Zhai and Girju (2010): clustering accuracy by feature set.

    python -m benchmarks.paper_table1 --cache FOLDER [--argkp-parses FILE] [--workers 2]

Every finished block of restarts is kept in the cache, so the same command resumes a stopped run.
"""

import argparse
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event

import pandas as pd

from benchmarks.common import DATA, argkp, bitterlemons, print_table
from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.row_table import per_row
from dissoi.models.choosing import Models
from dissoi.research.scoring.restarts import restart_scores
from dissoi.saved.checkpoints import CheckpointFolder
from dissoi.settings import ModelSettings, Resources
from dissoi.sides.finding import find_sides
from evaluation.clustering import clustering_scores, restart_statistics
from tam.scheduling import usable_cores

# The paper's Bitterlemons half: mean, half of the interval, median, max, MaxLL, correlation.
PUBLISHED = {
    "words": (68.22, 3.31, 69.26, 88.27, 84.94, 0.39),
    "words-nostop": (61.29, 3.05, 57.69, 91.34, 82.91, 0.33),
    "full-tuples": (80.89, 3.45, 85.40, 94.07, 92.10, 0.34),
    "full-tuples-neg": (80.60, 3.88, 88.07, 95.61, 91.32, 0.66),
    "full-tuples-neg-pol": (82.53, 3.55, 86.64, 94.44, 91.16, 0.31),
    "full-tuples-gen": (76.62, 4.09, 84.56, 94.53, 84.56, 0.25),
    "split-tuples": (77.14, 3.64, 81.29, 92.99, 88.13, 0.30),
    "split-tuples-neg": (83.53, 3.05, 87.71, 95.00, 95.00, 0.12),
    "split-tuples-neg-pol": (81.24, 3.37, 83.44, 95.03, 88.55, 0.08),
    "split-tuples-gen": (76.69, 4.36, 83.78, 93.60, 91.67, 0.09),
}
COLUMNS = ("mean", "±", "median", "max", "MaxLL", "corr")
FIFTY_RESTARTS = ("words", "split-tuples-neg")
SURVEY_TOPICS = 5  # the paper's choice for its survey, for which ArgKP stands in
TABLES = ("paper", "defaults", "argkp-paper", "argkp-defaults")
stopping = Event()


def stop_if_asked(stage, done):
    if stopping.is_set():
        raise CancelledError


def labelled_corpus(table, text, id, label, paper):
    """The corpus holds no labels; they are returned beside it, one per row."""
    responses = read_responses(table[[id, text]], text=text, id=id)
    return build_corpus(responses, paper=paper), table[label].to_numpy()


def settings_for(table, features, options):
    on_argkp, paper = table.startswith("argkp"), table.endswith("paper")
    restarts = 50 if features in FIFTY_RESTARTS and not on_argkp else 16
    return ModelSettings(
        features=features,
        parses=options.argkp_parses if on_argkp else DATA / "bitterlemons.conllu.gz",
        lexicon=DATA / "subjectivity_clues.tff" if paper else None,
        topics=SURVEY_TOPICS if on_argkp and paper else None,
        restarts=options.restarts or (restarts if paper else None),
        sweeps=options.sweeps,
        paper=paper,
    )


def score(corpus, truth, settings, resources):
    found = find_sides(corpus, settings, Models(), resources)
    outcome = found.model.tam.first_round
    restarts = restart_scores(corpus, found, pd.factorize(truth)[0]) * 100
    fitted = clustering_scores(truth, per_row(corpus, found.assignment.documents))
    row = restart_statistics(restarts["confident_accuracy"], outcome.log_likelihoods)
    values = (row.mean, row.high - row.mean, row.median, row.max, row.max_ll, row.correlation)
    return dict(zip(COLUMNS, values, strict=True)) | {
        "coverage": restarts["coverage"].mean(),
        "all documents, mean": restarts["accuracy"].mean(),
        "all documents, as fitted": 100 * fitted.accuracy,
        "restarts": len(restarts),
    }


def table_row(table, corpora, options, features):
    cache = CheckpointFolder(options.cache / table / features)
    resources = Resources(workers=1, checkpoints=cache, progress=stop_if_asked)
    settings = settings_for(table, features, options)
    scores = pd.DataFrame([score(*labelled, settings, resources) for labelled in corpora]).mean()
    row = {"features": features, **scores, "restarts": int(scores["restarts"])}
    if table == "paper":
        row["gap in mean"] = scores["mean"] - PUBLISHED[features][0]
        for column, theirs in zip(COLUMNS, PUBLISHED[features], strict=True):
            row[column] = f"{scores[column]:.2f} ({theirs:.2f})"
    print(f"{table}: {features} done", flush=True)
    return row


def run_table(table, options, pool):
    paper = table.endswith("paper")
    if table.startswith("argkp"):
        motions = [motion for _, motion in argkp()[0].groupby("topic")][: options.motions]
        corpora = [labelled_corpus(rows, "argument", "arg_id", "stance", paper) for rows in motions]
        title = f"ArgKP, mean of {len(corpora)} motions"
    else:
        corpora = [labelled_corpus(bitterlemons(), "text", "id", "label", paper)]
        title = "Bitterlemons" + " (the paper's figures in brackets)" * (table == "paper")
    names = options.features or [*PUBLISHED, *["ngrams"] * table.endswith("defaults")]
    longest_first = sorted(names, key=lambda name: name not in FIFTY_RESTARTS)
    rows = pool.map(partial(table_row, table, corpora, options), longest_first)
    used = "the paper's settings" if paper else "Dissoi's defaults"
    cut = f", cut to {options.sweeps} sweeps" if options.sweeps else ""
    print_table(f"{title}, {used}{cut}", sorted(rows, key=lambda r: names.index(r["features"])), 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--cache", type=Path, required=True, help="folder for finished blocks")
    parser.add_argument("--tables", nargs="+", choices=TABLES, help="default: all that can run")
    parser.add_argument("--argkp-parses", type=Path, help="from benchmarks/spacy_parses.py")
    parser.add_argument("--workers", type=int, default=usable_cores(), help="rows run at once")
    parser.add_argument(
        "--features", nargs="+", choices=list(PUBLISHED), help="only these of the ten"
    )
    for name in ("sweeps", "restarts", "motions"):
        parser.add_argument(f"--{name}", type=int, help="fewer, for a smoke run")
    options = parser.parse_args()
    runnable = [name for name in TABLES if options.argkp_parses or not name.startswith("argkp")]
    if set(options.tables or ()) - set(runnable):
        parser.error("the ArgKP tables need --argkp-parses")
    with ThreadPoolExecutor(options.workers) as pool:
        try:
            for table in options.tables or runnable:
                run_table(table, options, pool)
        finally:
            stopping.set()


if __name__ == "__main__":
    main()
