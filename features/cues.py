"""The model-written word lists of cues.toml, by language."""

import tomllib
from functools import cache
from importlib import resources

from features.language import Language


@cache
def cues_of(language: Language) -> dict[str, str]:
    lists = tomllib.loads((resources.files("features") / "cues.toml").read_text("utf-8"))
    return lists.get(language.code, {})


def light_stems(language: Language) -> list[str]:
    """Stems that fit any subject, such as those of "people" and "think"."""
    return language.stem(cues_of(language).get("light", "").split())


def abbreviations(language: Language) -> tuple[str, ...]:
    """Endings after which a sentence goes on, each from the space or bracket before it."""
    words = cues_of(language).get("abbreviations", "").split()
    return tuple(f"{before}{word}." for word in words for before in " (")
