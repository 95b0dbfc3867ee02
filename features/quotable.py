"""Whether a sentence can be quoted without the text around it."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.cues import cues_of
from features.language import Language
from features.markup import plain

_BROKEN_OFF = r"[:,;–—-]$|^[,;:)\]]|^[^(]*\)[^(]*\p{L}|\([^)]*$"
_ODD_QUOTE = r'^[^"]*("[^"]*"[^"]*)*"[^"]*$|^[^“„«»]*”|“[^”“]*$'
_INTERVIEWER = r"^(q|question) ?:"
_ADDRESS = r"https?://|www\.|\w@\w"
_MARKER = re.compile(r"^(?:A:|[-*•]|\d{1,2}[.)])\s+(?=\S)")
_LEAST_WORDS = 5
_CASUAL = 0.25  # where this share of sentences lacks a capital, one that does is no worse


def without_marker(sentence: str) -> str:
    """The sentence less a bullet, a list number or an interview's "A:"."""
    return _MARKER.sub("", sentence)


def old_standing(
    texts: Sequence[str],
    lengths: np.ndarray,
    substance: np.ndarray,
    subject: np.ndarray,
    opens_text: np.ndarray,
    language: Language,
) -> np.ndarray:
    """From 1 for a sentence that stands alone to 0 for one that cannot.

    `lengths` counts words, `substance` those that go beyond the question, and `subject` those of
    them that are not light. Each is judged against the other sentences, so that three words will
    do where all answers are that short.
    """
    shown = [plain(without_marker(text)) for text in texts]
    no_capital = np.array([text[:1].islower() for text in shown])
    lowered = pa.array([text.lower().replace("’", "'") for text in shown], pa.large_string())
    cues = cues_of(language)

    def has(pattern: str) -> np.ndarray:
        return pc.match_substring_regex(lowered, pattern).to_numpy(zero_copy_only=False)

    def cued(kind: str, *, words_before: int = 0) -> np.ndarray:
        if kind not in cues:
            return np.zeros(len(texts), dtype=bool)
        phrases = cues[kind].split() if kind == "pointers" else cues[kind].split("|")
        before = rf"^\PL*(\pL+\PL+){{0,{words_before}}}"
        return has(rf"{before}({'|'.join(map(str.strip, phrases))})(\PL|$)")

    leans_back = ~opens_text & (cued("links") | cued("pointers"))
    unfit = cued("dangling") | cued("courtesies") | leans_back | has(_BROKEN_OFF)
    unfit |= has(_INTERVIEWER) | (~opens_text & np.array(list(map(_is_signature, shown))))
    unfit |= lengths < min(_LEAST_WORDS, np.median(lengths) / 2)
    unfit |= substance < min(2, max(1, np.median(substance) / 2))
    doubts = (
        (~opens_text & cued("pointers", words_before=8)).astype(int)
        + has(r"[?？؟]\PL*$")
        + has(_ODD_QUOTE)
        + has(_ADDRESS)
        + (no_capital & (no_capital.mean() < _CASUAL))
        + (subject < np.median(subject) / 2)
    )
    return ~unfit * 0.4**doubts


def _is_signature(text: str) -> bool:
    """A name or an address: nearly every word has a capital, though not every letter."""
    initials = [word[0] for word in text.split() if word[0].isalpha()]
    return 3 * sum(map(str.isupper, initials)) > 2 * len(initials) and not text.isupper()


def standing(texts, tokens, opens_text, language):
    from features.cues import is_light

    content = tokens.without(tokens.is_stop_word | tokens.is_negation).lengths
    subject = tokens.without(tokens.is_stop_word | is_light(tokens, language)).lengths
    return old_standing(texts, tokens.lengths, content, subject, opens_text, language)
