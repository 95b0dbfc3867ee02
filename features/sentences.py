"""Sentence splitting that keeps offsets, so that every sentence is a substring of its text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import sentencex

from features.cues import abbreviations
from features.language import Language
from features.letters import body_spans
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
    unfinished = abbreviations(language)
    reach = max(map(len, unfinished), default=0)
    for document, text in enumerate(texts):
        flat = blank_layout(text)
        end = 0
        for segment in sentencex.segment(language.code, flat):
            if sentence := segment.strip():
                start = flat.index(sentence, end)
                carries_on = end and f" {flat[max(0, end - reach) : end]}".endswith(unfinished)
                if carries_on and "\n" not in flat[end:start]:
                    spans[-1] = end = start + len(sentence)
                else:
                    end = start + len(sentence)
                    spans += (document, start, end)
    return Sentences(*np.array(spans, dtype=np.int32).reshape(-1, 3).T.copy())


def split_bodies(texts: Sequence[str], language: Language) -> Sentences:
    """The sentences between a letter's greeting and its signature."""
    starts, ends = body_spans(texts).T
    bodies = [text[a:b] for text, a, b in zip(texts, starts.tolist(), ends.tolist(), strict=True)]
    document, start, end = split_sentences(bodies, language)
    shift = starts[document].astype(np.int32)
    return Sentences(document, start + shift, end + shift)
