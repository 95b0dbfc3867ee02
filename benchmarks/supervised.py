"""The supervised selector beside lead-3, LexRank and KL, on articles it was not trained on.

Five folds of REALSumm's 100 articles (Bhandari et al. 2020), three sentences an article.
"""

import numpy as np
import pandas as pd
from scipy.stats import ttest_rel

from benchmarks.common import print_table
from benchmarks.realsumm import realsumm_summaries
from dissoi.research.extraction.extracts import extract
from dissoi.research.extraction.selector import train_selector
from dissoi.research.scoring.rouge import score_rouge

FOLDS = 5


def held_out_summaries(articles):
    fold, summaries = np.arange(len(articles)) % FOLDS, np.empty(len(articles), dtype=object)
    for k in range(FOLDS):
        model = train_selector(articles[fold != k], text="source", references="reference")
        summaries[fold == k] = extract(articles[fold == k], text="source", model=model).rows.summary
    return summaries


def main():
    articles = realsumm_summaries().drop_duplicates("doc_id").sort_values("doc_id")
    articles = articles[["source", "reference"]].reset_index(drop=True)
    # The articles come tokenized in lower case, where a splitter finds few sentence ends.
    articles["source"] = articles["source"].str.replace(r" ([.!?]) ", " \\1\n\n", regex=True)
    summaries = {
        method: extract(articles, text="source", method=method).rows.summary
        for method in ("lead", "lexrank", "kl", "model-based")
    }
    summaries["supervised"] = held_out_summaries(articles)
    scores = {
        method: score_rouge(texts, articles["reference"], metrics="1,2,Lsum", stem=True)
        for method, texts in summaries.items()
    }
    rows = []
    for method, score in scores.items():
        ours, theirs = scores["supervised"].rows["rouge2_f"], score.rows["rouge2_f"]
        low, high = ttest_rel(ours, theirs).confidence_interval()
        gain = f"{(ours - theirs).mean():+.3f} ({low:+.3f} to {high:+.3f})"
        rows.append(
            {"Method": method}
            | {f"ROUGE-{name} F": score[f"rouge{name}_f"] for name in ("1", "2", "Lsum")}
            | {"Words": round(pd.Series(summaries[method]).str.count(r"\w+").mean())}
            | {"Supervised less this, ROUGE-2 (95% interval)": gain * (method != "supervised")}
        )
    print_table(f"{len(articles)} articles; {scores['lead'].signature}", rows)


if __name__ == "__main__":
    main()
