"""The records of a public docket: its campaigns, and the comments to answer or to fetch."""

from typing import Any

import numpy as np
import pandas as pd

from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import Status
from dissoi.answers.substance import needing_an_answer
from dissoi.results.findings import FormLetter, Quote
from features.language import language_name


def docket_records(corpus: Corpus, sides: pd.Series) -> dict[str, Any]:
    """Fields of a summary, given the name of each row's side."""
    responses, names = corpus.responses, sides.fillna("").to_numpy(dtype=object)

    def quote(row: int, text: str | None = None) -> Quote:
        return Quote(row + 1, corpus.respondents.ids[row], names[row], text or responses.texts[row])

    attached = np.flatnonzero(responses.status == Status.ATTACHMENT_ONLY)
    return {
        "campaigns": [
            FormLetter(number, quote(one.row, one.text), len(one.rows), one.with_own_words)
            for number, one in enumerate(corpus.campaigns, 1)
        ],
        "needs_answer": list(map(quote, needing_an_answer(corpus).tolist())),
        "attachment_only": list(map(quote, attached.tolist())),
    }


def language_notes(corpus: Corpus) -> list[str]:
    if len(corpus.languages) < 2:
        return []
    mix = ", ".join(
        f"{language_name(code)} {share:.0%}" for code, share in corpus.languages.items()
    )
    return [f"The answers are in a mix of languages: about {mix}."]
