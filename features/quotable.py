"""Whether a sentence can be quoted without the text around it."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.cues import cues_of, is_light
from features.language import Language
from features.markup import plain
from features.tokens import Tokens

_BROKEN_OFF = r"[:,;–—-]$|^[,;:)\]]|^[^(]*\)[^(]*\p{L}|\([^)]*$"
_ODD_QUOTE = r'^[^"]*("[^"]*"[^"]*)*"[^"]*$|^[^“„«»]*”|“[^”“]*$'
_INTERVIEWER = r"^(q|question) ?:"
_ADDRESS = r"https?://|www\.|\w@\w| removed\]"
_MARKER = re.compile(r"^(?:A:|[-*•]|\d{1,2}[.)])\s+(?=\S)")
_DOUBT = 0.4


def without_marker(sentence: str) -> str:
    """The sentence less a bullet, a list number or an interview's "A:"."""
    return _MARKER.sub("", sentence)


def without_opener(sentence: str, language: Language) -> str:
    """The sentence less a first "And" or "Because"."""
    cues = cues_of(language)
    openers = "|".join(f"{cues.get('joiners', '')} {cues.get('openers', '')}".split()) or "(?!)"
    return re.sub(rf"(?i)^(?:(?:{openers}),? (?!of )(?=\w))+", "", sentence)


def is_fragment(clause: str, language: Language) -> bool:
    return clause.lower().partition(" ")[0] in cues_of(language).get("fragments", "").split()


def standing(
    texts: Sequence[str], tokens: Tokens, opens_text: np.ndarray, language: Language
) -> np.ndarray:
    """From 1 for a sentence that stands alone to 0 for one that cannot.

    Length is judged against the other sentences, so two words will do where all are that short.
    """
    shown = [plain(without_marker(text)) for text in texts]
    lowered = pa.array([text.lower().replace("’", "'") for text in shown], pa.large_string())
    cues = cues_of(language)

    def has(pattern: str) -> np.ndarray:
        return pc.match_substring_regex(lowered, pattern).to_numpy(zero_copy_only=False)

    def cued(kind: str, *, words_before: int = 0) -> np.ndarray:
        if kind not in cues:
            return np.zeros(len(texts), dtype=bool)
        phrases = cues[kind].split("|" if "|" in cues[kind] else None)
        before = rf"^\PL*(\pL+\PL+){{0,{words_before}}}"
        return has(rf"{before}({'|'.join(map(str.strip, phrases))})(\PL|$)")

    subject = tokens.without(tokens.is_stop_word | is_light(tokens, language)).lengths
    leans_back = ~opens_text & (cued("links") | cued("pointers"))
    unfit = cued("dangling") | cued("courtesies") | leans_back | has(_BROKEN_OFF)
    unfit |= has(_INTERVIEWER) | (subject == 0)
    is_short = subject < np.median(subject) / 2
    doubts = [
        ~opens_text & cued("pointers", words_before=8),
        cued("fragments") & ~has(","),
        has(r"[?？؟]\PL*$"),
        has(_ODD_QUOTE),
        has(_ADDRESS),
    ]
    return ~(unfit | (is_short & ~opens_text)) * _DOUBT ** np.sum(doubts, axis=0)
