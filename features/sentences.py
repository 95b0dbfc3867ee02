"""Sentence splitting that keeps offsets, so that every sentence is a substring of its text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import sentencex

from features.language import Language
from features.markup import blank_layout


class Sentences(NamedTuple):
    """Sentence i is `texts[document[i]][start[i]:end[i]]`; documents are in order."""

    document: np.ndarray
    start: np.ndarray
    end: np.ndarray

    def cut_from(self, texts: Sequence[str]) -> list[str]:
        spans = zip(self.document.tolist(), self.start.tolist(), self.end.tolist(), strict=True)
        return [texts[document][start:end] for document, start, end in spans]


def split_sentences(texts: Sequence[str], language: Language) -> Sentences:
    spans: list[int] = []
    for document, text in enumerate(texts):
        flat = blank_layout(text)
        end = 0
        for segment in sentencex.segment(language.code, flat):
            if sentence := segment.strip():
                start = flat.index(sentence, end)
                end = start + len(sentence)
                spans += (document, start, end)
    return Sentences(*np.array(spans, dtype=np.int32).reshape(-1, 3).T.copy())
