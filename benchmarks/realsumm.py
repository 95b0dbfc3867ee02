"""REALSumm (Bhandari et al. 2020): 25 systems' summaries of 100 articles, with human scores."""

import pandas as pd

from benchmarks.common import DATA


def realsumm_summaries():
    """A row per summary, with its published scores, source and reference; a sentence a line."""
    documents, summaries = (
        pd.read_json(DATA / "realsumm" / f"{name}.jsonl", lines=True)
        for name in ("documents", "summaries")
    )
    table = summaries.join(pd.DataFrame(summaries.pop("scores").tolist())).merge(documents)
    for column in ("text", "source", "reference"):
        table[column] = table[column].str.replace(r"(\s*</?t>\s*)+", "\n", regex=True).str.strip()
    # One file name occurs among both the abstractive and the extractive systems.
    return table.assign(system=table["label"] + "/" + table["system"])
