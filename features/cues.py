"""The model-written word lists of cues.toml, by language."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.language import Language
from features.tokens import Tokens

_BRIEF = 200  # characters


@cache
def cues_of(language: Language) -> dict[str, str]:
    lists = tomllib.loads((resources.files("features") / "cues.toml").read_text("utf-8"))
    return lists.get(language.code, {})


def light_stems(language: Language) -> list[str]:
    """Stems that fit any subject, such as those of "people" and "think"."""
    return language.stem(cues_of(language).get("light", "").split())


def is_light(tokens: Tokens, language: Language) -> np.ndarray:
    """Per word of `tokens`, whether it is light or a negation, and so names no subject."""
    listed = set(light_stems(language))
    stems = np.array([stem in listed for stem in tokens.stems], dtype=bool)
    return stems[tokens.stem_of_word] | tokens.is_negation


def takes_no_side(texts: Sequence[str], language: Language) -> np.ndarray:
    """Per text, whether it is brief and says that its writer has no position, with no "but"."""
    cues = cues_of(language)
    if "undecided" not in cues:
        return np.zeros(len(texts), dtype=bool)
    cells = pa.array(texts, pa.large_string())
    says, goes_on = (
        pc.match_substring_regex(cells, rf"\b({cues[kind]})\b".replace("\n", ""), ignore_case=True)
        for kind in ("undecided", "turns")
    )
    return np.array(says) & ~np.array(goes_on) & (np.array(pc.utf8_length(cells)) <= _BRIEF)


def abbreviations(language: Language) -> tuple[str, ...]:
    """Endings after which a sentence goes on, each from the space or bracket before it."""
    words = cues_of(language).get("abbreviations", "").split()
    return tuple(f"{before}{word}." for word in words for before in " (")
