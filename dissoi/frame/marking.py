"""The words that mark a side, and those that name a subject."""

import re
from collections import Counter

import numpy as np
from scipy import sparse

from dissoi.frame.reading import Reading
from dissoi.frame.space import is_function_word, subject_words
from features.marking import marking_scores
from features.matrices import Features, sum_rows
from features.names import capitalised, respelled
from features.tokens import Tokens

_SIDE_WORDS, _KEY_WORDS = 10, 3


def marking_words(reading: Reading, document_sides: np.ndarray, n_sides: int) -> list[list[str]]:
    """Those that significantly more of each side use. A campaign's letter has one voice."""
    words = _readable_words(reading, reading.tokens)
    voices = np.where(reading.is_voice, reading.documents, -1)
    documents = np.unique(voices[voices >= 0])
    used = sum_rows(words.counts, voices, reading.corpus.n_documents)[documents] > 0
    return [
        _best(words, _scores(used, document_sides[documents] == side), _SIDE_WORDS)
        for side in range(n_sides)
    ]


def key_words(reading: Reading, members: list[np.ndarray]) -> list[list[str]]:
    """For each set of clauses, the words that many of them have and few others."""
    words = _readable_words(reading, reading.clauses.tokens)
    everywhere, found = words.counts.sum(axis=0), []
    for clauses in members:
        own = words.counts[clauses].sum(axis=0)
        is_shared = own >= min(2, own.max(initial=0))
        best = _best(words, is_shared * own**2 / everywhere, _KEY_WORDS)
        found.append(_with_phrase(best, [reading.clauses.texts[at] for at in clauses.tolist()]))
    return found


def _with_phrase(words: list[str], texts: list[str]) -> list[str]:
    """Words that mostly stand together, as in "West Bank", become one."""
    word = "|".join(map(re.escape, words)) or "(?!)"
    run = re.compile(rf"(?<![a-z])(?:{word})(?: ?(?:{word}))+[a-z]*", re.IGNORECASE)
    runs = [found for text in texts for found in run.findall(text)]
    for phrase, n in Counter(map(str.lower, runs)).most_common(1):
        inside = [one for one in words if one.lower() in phrase]
        uses = [sum(one.lower() in text.lower() for text in texts) for one in inside]
        if len(inside) > 1 and n > max(min(uses) / 2, 1):
            spelt = Counter(found for found in runs if found.lower() == phrase).most_common(1)[0][0]
            return list(dict.fromkeys(spelt if one in inside else one for one in words))
    return words


def _readable_words(reading: Reading, tokens: Tokens) -> Features:
    """Spelt as people do, and without numbers, initials and abbreviations."""
    words, capitals = subject_words(tokens, reading.corpus.language), capitalised(reading.texts)
    is_word = [
        "." not in word and any(map(str.isalpha, word)) and not (word.isascii() and len(word) == 1)
        for word in words.labels
    ]
    words = words.select(
        np.flatnonzero(~is_function_word(words.labels, reading.corpus) & np.array(is_word, bool))
    )
    return words._replace(labels=[respelled(word, capitals) for word in words.labels])


def _scores(used: sparse.csr_array, inside: np.ndarray) -> np.ndarray:
    own, others = used[inside].sum(axis=0), used[~inside].sum(axis=0)
    return marking_scores(own, int(inside.sum()), others, int((~inside).sum()))


def _best(words: Features, scores: np.ndarray, n: int) -> list[str]:
    return [words.labels[at] for at in np.argsort(-scores, kind="stable")[:n] if scores[at] > 0]
