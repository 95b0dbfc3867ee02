"""Proper names, told by the capitals that writers give them within a sentence."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from features.language import fold

_NAME_SHARE = 0.6


def capitalised(sentences: Sequence[str]) -> dict[str, str]:
    """Each word that mostly has a capital after a sentence's first word, and its usual spelling."""
    texts = pa.array(sentences, pa.large_string())
    texts = texts.filter(pc.invert(pc.utf8_is_upper(texts)))
    words = pc.list_slice(pc.utf8_split_whitespace(texts), 1).flatten()
    spellings = pc.replace_substring_regex(words, r"^\PL+|(['’]s)?\PL*$", "").value_counts()
    uses: dict[str, dict[str, int]] = {}
    for spelling, count in zip(*(part.to_pylist() for part in spellings.flatten()), strict=True):
        uses.setdefault(fold(spelling), {})[spelling] = count
    return {
        word: max(counts, key=counts.__getitem__)
        for word, counts in uses.items()
        if word and counts.get(word, 0) <= (1 - _NAME_SHARE) * sum(counts.values())
    }


def respelled(phrase: str, capitals: dict[str, str]) -> str:
    """A lower-case phrase, with the capitals that its words usually have."""
    return " ".join(capitals.get(word, word) for word in phrase.split(" "))
