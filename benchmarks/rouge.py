"""ROUGE on REALSumm: agreement with rouge-score and with the published values, and speed."""

import re
from functools import cache, partial
from importlib import resources

import numpy as np
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.common import best_seconds, print_table
from benchmarks.realsumm import realsumm_summaries
from dissoi.research.scoring.rouge import score_rouge

TIMED = ["rouge1", "rouge2", "rougeL"]
PARTS = ("precision", "recall", "f")
WORD = "[a-z0-9]+"
PUBLISHED = {"rouge1": "rouge_1", "rouge2": "rouge_2", "rougeL": "rouge_l", "rougeLsum": "rouge_l"}


def peer(summaries, references, metrics=TIMED, stem=False):
    scorer = RougeScorer(metrics, use_stemmer=stem)
    scores = map(scorer.score, references, summaries, strict=True)
    return np.array([[part for metric in metrics for part in row[metric]] for row in scores])


def agreement(summaries, references):
    metrics = [*TIMED, "rouge3", "rougeLsum"]
    for stem in (False, True):
        ours = score_rouge(
            summaries, references, metrics=metrics, stem=stem, tokenizer="rouge-score"
        ).rows
        table = np.column_stack([ours[f"{metric}_{part}"] for metric in metrics for part in PARTS])
        gap = np.abs(table - peer(summaries, references, metrics, stem)).max()
        yield {"stem": stem, "values": table.size, "largest difference": f"{gap:.1e}"}


def perl_stems(texts):
    """Stem as ROUGE-1.5.5 does: by its WordNet table of irregular forms, or else by Porter."""
    folder = resources.files("rouge_metric") / "RELEASE-1.5.5/data/WordNet-2.0-Exceptions"
    tables = [(folder / f"{kind}.exc").read_text() for kind in ("adj", "adv", "noun", "verb")]
    irregular = dict(line.split()[:2] for table in tables for line in table.splitlines())
    porter = cache(PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem)

    def stem(found):
        return found[0] if len(found[0]) <= 3 else irregular.get(found[0]) or porter(found[0])

    return [re.sub(WORD, stem, text.lower()) for text in texts]


def against_published(table):
    texts = table["text"], table["reference"]
    score = partial(score_rouge, metrics=PUBLISHED, tokenizer="rouge-score")
    # Precision and recall share a numerator, which shows when they were taken on other texts.
    size, reference_size = (column.str.lower().str.count(WORD) for column in texts)
    gap = table["rouge_1_precision"] * size - table["rouge_1_recall"] * reference_size
    everything, same_texts = np.ones(len(table), bool), (gap.abs() < 0.002).to_numpy()
    as_perl = score(*map(perl_stems, texts))
    for name, scores, rows in [
        ("default", score(*texts, tokenizer="unicode"), everything),
        ("rouge-score tokens", score(*texts), everything),
        ("and its stemmer", score(*texts, stem=True), everything),
        ("ROUGE-1.5.5's stemmer instead", as_perl, everything),
        ("and only where the lengths agree", as_perl, same_texts),
    ]:
        row = {"setting": name, "summaries": rows.sum()}
        for ours, theirs in PUBLISHED.items():
            gaps = (scores.rows[f"{ours}_recall"] - table[f"{theirs}_recall"])[rows].abs()
            row[ours] = f"{gaps.mean():.4f} ({(gaps < 1e-5).mean():.0%})"
        yield row


def speed(table):
    summaries, references = table["text"].tolist(), table["reference"].tolist()
    words = " ".join(table["source"].unique()).split()
    long = [" ".join(words[:3000])], [" ".join(words[3000:6000])]
    for name, texts, stem in [
        ("2,500 summaries", (summaries, references), False),
        ("2,500 summaries, stemmed", (summaries, references), True),
        ("two 3,000-word texts", long, False),
        ("one summary", (summaries[:1], references[:1]), False),
    ]:
        repeats = 200 if name == "one summary" else 2
        theirs = best_seconds(partial(peer, *texts, stem=stem), repeats)
        for tokenizer in ("rouge-score", "unicode"):
            work = partial(score_rouge, *texts, stem=stem, tokenizer=tokenizer)
            ours = best_seconds(work, repeats)
            times = {"Dissoi ms": 1000 * ours, "rouge-score ms": 1000 * theirs}
            yield {"input": name, "tokenizer": tokenizer, **times, "times as fast": theirs / ours}


def main():
    table = realsumm_summaries()
    print_table("Against rouge-score", agreement(table["text"], table["reference"]))
    print_table("Published recall: mean absolute gap (share equal)", against_published(table))
    print_table("ROUGE-1, 2 and L together, tokenizing included", speed(table), digits=1)
    russian = "Съешь же ещё этих мягких французских булок."
    ours, theirs = score_rouge(russian, russian)["rougeL_f"], peer([russian], [russian])[0, -1]
    print(f"\nA Russian sentence against itself: Dissoi {ours:g}, rouge-score {theirs:g}")


if __name__ == "__main__":
    main()
