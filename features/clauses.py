"""Sentences cut where a writer may move from one point to the next."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from features.cues import cues_of, is_light
from features.language import Language
from features.markup import blank_layout
from features.tokens import Tokens, tokenize

_PUNCTUATION = r"[,;/.!?]+(?!\d)|[、，；،؛—–]|\s&\s|\s-+|-+\s|--"
_LEAST_SHARE = 0.1  # of the sentence's subject words
_ENTITY = r"&#?\w+;"


class ClauseSpans(NamedTuple):
    """Clause i is `sentences[sentence[i]][start[i]:end[i]]`. Each sentence has at least one."""

    sentence: np.ndarray
    start: np.ndarray
    end: np.ndarray
    texts: list[str]
    tokens: Tokens


def split_clauses(sentences: Sequence[str], language: Language) -> ClauseSpans:
    """Pieces with no subject, such as "in my view", and scraps of a long sentence are left out."""
    joiners = "|".join(cues_of(language).get("joiners", "").split()) or "(?!)"
    boundary = re.compile(rf"(?P<kept>{_ENTITY})|{_PUNCTUATION}|\b(?:{joiners})\b|$", re.IGNORECASE)
    spans = []
    for at, sentence in enumerate(sentences):
        flat, start = blank_layout(sentence), 0
        for cut in boundary.finditer(flat):
            if not cut["kept"]:
                piece = flat[start : cut.start()]
                if piece.strip():
                    spans.append(
                        (at, start + piece.index(piece.strip()), start + len(piece.rstrip()))
                    )
                start = cut.end()
    pieces = tokenize([sentences[at][start:end] for at, start, end in spans], language)
    subjects = pieces.without(pieces.is_stop_word | is_light(pieces, language)).lengths
    owners = np.array([at for at, _, _ in spans], dtype=int)
    has_subject = subjects > _LEAST_SHARE * np.bincount(owners, subjects)[owners]
    spans = [span for span, kept in zip(spans, has_subject.tolist(), strict=True) if kept]
    uncut = set(range(len(sentences))) - {at for at, _, _ in spans}
    spans = sorted(spans + [(at, 0, len(sentences[at])) for at in uncut])
    texts = [sentences[at][start:end] for at, start, end in spans]
    sentence_of, starts, ends = np.array(spans, dtype=np.int64).reshape(-1, 3).T
    return ClauseSpans(sentence_of, starts, ends, texts, tokenize(texts, language))
