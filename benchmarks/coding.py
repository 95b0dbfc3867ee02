"""Teaching, auditing and significance, against people's codes of the ANES 2008 answers.

python -m benchmarks.coding teach|audit|differences [--half chosen|held-out|german] [--draws N]
"""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.common import DATA
from dissoi.answers.corpus import Corpus, build_corpus
from dissoi.answers.reading import read_responses
from dissoi.coding.codes import Codes
from dissoi.coding.describing import Proposals
from dissoi.coding.teaching import Teaching, teach
from dissoi.models.choosing import choose_models
from dissoi.models.encoder import Encoder
from dissoi.results.coding import Frame, Matches
from evaluation.agreement import micro_agreement
from evaluation.shares import corrected_shares, significantly_higher, weighted_shares

ROWS, AUDITED, RARE = 700, 150, 0.03
CHOSEN_ON = ("Democratic Party", "election issue 1")
NO_FRAME = Proposals(Frame([], []), Matches(*np.zeros((6, 0), dtype=int)))


class Topic(NamedTuple):
    name: str
    corpus: Corpus
    labels: list[str]
    truth: np.ndarray
    encoder: Encoder | None

    def taught(self, rows: np.ndarray, *, words_alone: bool = False) -> Teaching:
        seen = self.truth[rows].any(axis=0)
        labels = np.array(self.labels)[seen].tolist()
        codes = Codes(
            labels, rows, self.truth[rows][:, seen], np.ones(len(self.truth), bool), False
        )
        return teach(self.corpus, codes, NO_FRAME, None if words_alone else self.encoder, seed=0)

    def columns(self, teaching: Teaching) -> np.ndarray:
        return pd.Index(self.labels).get_indexer(teaching.frame.labels)


def topics(half: str) -> Iterator[Topic]:
    if half == "german":
        table = pd.read_csv(DATA / "cycling_de.csv.gz").query("topic == 'Bonn'").assign(side="")
    else:
        table = pd.read_csv(DATA / "anes2008.csv.gz", dtype=str, keep_default_na=False)
        table = table[table["topic"].isin(CHOSEN_ON) == (half == "chosen")]
    for (topic, side), rows in table.groupby(["topic", "side"]):
        rows = rows.sample(ROWS, random_state=0)
        truth = rows["codes"].str.get_dummies("|")
        corpus = build_corpus(read_responses(rows["text"]))
        encoder = choose_models(judge="none", languages=corpus.languages).encoder
        yield Topic(f"{topic} {side}", corpus, list(truth), truth.to_numpy(bool), encoder)


def teaching_curve(half: str, draws: int) -> pd.DataFrame:
    """Micro F1 on the rest, over all codes, also those that no coded row has."""
    lines = []
    for topic in topics(half):
        texts = topic.corpus.responses.texts
        tfidf = TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(3, 5))
        vectors = tfidf.fit_transform(texts)
        for draw in range(draws):
            order = np.random.default_rng(draw).permutation(ROWS) if draw else np.arange(ROWS)
            for size in (30, 75, 150, 300, 500):
                coded, rest = order[:size], order[size:]
                found = {name: np.zeros_like(topic.truth) for name in ("dissoi", "words alone")}
                for name, made in found.items():
                    teaching = topic.taught(coded, words_alone=name != "dissoi")
                    made[
                        teaching.matches.rows, topic.columns(teaching)[teaching.matches.points]
                    ] = 1
                    if name == "dissoi":
                        lines.append((size, "as reported", topic.name, teaching.accuracy.f1))
                for name, intercept in (("tf-idf", True), ("tf-idf, no intercept", False)):
                    found[name] = np.zeros_like(topic.truth)
                    peer = LogisticRegression(class_weight="balanced", fit_intercept=intercept)
                    for code in np.flatnonzero(topic.truth[coded].any(axis=0)):
                        peer.fit(vectors[coded], topic.truth[coded, code])
                        found[name][:, code] = peer.predict(vectors)
                found["commonest code"] = np.zeros_like(topic.truth)
                found["commonest code"][:, topic.truth[coded].sum(axis=0).argmax()] = 1
                common = np.ix_(rest, topic.truth.mean(axis=0) >= RARE)
                score = micro_agreement(topic.truth[common], found["dissoi"][common]).f1
                lines.append((size, "dissoi, common codes", topic.name, score))
                lines += [
                    (size, name, topic.name, micro_agreement(topic.truth[rest], made[rest]).f1)
                    for name, made in found.items()
                ]
    table = pd.DataFrame(lines, columns=["coded", "method", "topic", "f1"])
    print(table.query("coded == 150").pivot_table("f1", "topic", "method").round(3).to_string())
    return table.pivot_table("f1", "method", "coded")


def audits(half: str, draws: int) -> pd.DataFrame:
    """The same rows teach and audit. The true share is that of the people's codes on all rows."""
    parts = []
    for topic in topics(half):
        answered = np.flatnonzero(topic.corpus.document_of_row >= 0)
        groups = np.where(topic.corpus.document_of_row >= 0, 0, -1)
        # Long answers weigh more, so the weights bear on the codes.
        lengths = np.array([len(text) for text in topic.corpus.responses.texts])
        uneven = np.random.default_rng(0).lognormal(0, 0.5, ROWS) * lengths**0.25
        for draw in range(draws):
            rng = np.random.default_rng(draw)
            teaching = topic.taught(rng.choice(answered, AUDITED, replace=False))
            assert teaching.audit
            predicted, sample, _ = teaching.audit
            # A code that the sample misses still gets an interval, as it would in a given frame.
            everything = np.zeros(topic.truth.shape, dtype=np.float32)
            everything[:, topic.columns(teaching)] = predicted[:, :-1]
            for name, weights in (("equal", np.ones(ROWS)), ("uneven", uneven)):
                true = weighted_shares(topic.truth, weights, groups).share[0]
                found = corrected_shares(everything, sample, topic.truth[sample], weights, groups)
                alone = weighted_shares(topic.truth[sample], weights[sample])
                (low,), (high,) = found.interval
                columns = {
                    "weights": name,
                    "point": f"{topic.name} " + pd.Series(topic.labels),
                    "codes": np.where(true < RARE, "rare", "common"),
                    "held": (low <= true + 1e-9) & (true <= high + 1e-9),
                    "width": (high - low) / np.subtract(*alone.interval[::-1])[0],
                    "error": abs(found.share[0] - true),
                    "sample's error": abs(alone.share[0] - true),
                }
                parts.append(pd.DataFrame(columns))
    table = pd.concat(parts)
    table = pd.concat([table, table.assign(codes="all")])
    by = table.groupby(["weights", "codes"])
    found = by.agg({"held": "mean", "width": "median", "error": "mean", "sample's error": "mean"})
    each = table.groupby(["weights", "codes", "point"])["held"].mean()
    return found.assign(**{"held, worst code": each.groupby(["weights", "codes"]).min()})


def differences(half: str, draws: int) -> pd.DataFrame:
    """The share of tables with any significant difference, when groups are dealt at random."""
    lines = []
    for topic in topics(half):
        rng = np.random.default_rng(0)
        weights = {"equal": np.ones(ROWS), "uneven": rng.lognormal(0, 0.6, ROWS)}
        audit = topic.taught(rng.choice(ROWS, AUDITED, replace=False)).audit
        assert audit
        for parts in ([50, 50], [10, 90], [3, 7, 30, 60], [10] * 10):
            for _ in range(draws):
                groups = rng.choice(len(parts), ROWS, p=np.divide(parts, 100))
                for name, own in weights.items():
                    tables = {
                        name: weighted_shares(topic.truth, own, groups, len(parts)),
                        f"{name}, audited": corrected_shares(*audit, own, groups, len(parts)),
                    }
                    for kind, shares in tables.items():
                        lines.append((str(parts), kind, significantly_higher(shares).any()))
    table = pd.DataFrame(lines, columns=["groups (%)", "weights", "any"])
    return table.pivot_table("any", "groups (%)", "weights")


def main() -> None:
    parts = {
        "teach": (teaching_curve, 3),
        "audit": (audits, 200),
        "differences": (differences, 200),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--half", choices=["chosen", "held-out", "german"], default="held-out")
    parser.add_argument("--draws", type=int)
    options = parser.parse_args()
    run, draws = parts[options.part]
    print(run(options.half, options.draws or draws).round(3).to_string())


if __name__ == "__main__":
    main()
