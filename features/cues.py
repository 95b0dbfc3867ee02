"""The model-written word lists of cues.toml, by language."""

import tomllib
from functools import cache
from importlib import resources

import numpy as np

from features.language import Language
from features.tokens import Tokens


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


def abbreviations(language: Language) -> tuple[str, ...]:
    """Endings after which a sentence goes on, each from the space or bracket before it."""
    words = cues_of(language).get("abbreviations", "").split()
    return tuple(f"{before}{word}." for word in words for before in " (")
