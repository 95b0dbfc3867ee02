"""What differs between languages: the stemmer, the function words and the negations."""

import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

import regex
import Stemmer

# Snowball's algorithm is named after the language; these four have none.
_UNSTEMMED = {"ja": "japanese", "ko": "korean", "th": "thai", "zh": "chinese"}
_NAMES = _UNSTEMMED | {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "es": "spanish", "eu": "basque", "fi": "finnish", "fr": "french",
    "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian",
    "it": "italian", "lt": "lithuanian", "ne": "nepali", "nl": "dutch", "no": "norwegian",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish",
    "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip
_VOTER = regex.compile(r"\p{Han}|[^\W\p{Han}]+")
_VOTING_TEXTS = 300
_VOTING_CHARACTERS = 300
_LEAST_SHARE = 0.08  # under this, a few words are in another language's list by chance


class Language(NamedTuple):
    code: str
    stop_words: frozenset[str]
    negations: frozenset[str]

    def stem(self, words: Sequence[str]) -> list[str]:
        if self.code in _UNSTEMMED:
            return list(words)
        algorithm = "porter" if self.code == "en" else _NAMES[self.code]
        stems = Stemmer.Stemmer(algorithm, 0).stemWords(words)
        # Snowball's Porter cuts "s" to nothing and "us" to "u"; the original spares short words.
        return [
            stem if len(word) > 2 and stem else word
            for word, stem in zip(words, stems, strict=True)
        ]


def fold(text: str) -> str:
    """One spelling for upper and lower case and for composed and decomposed letters."""
    return unicodedata.normalize("NFKC", text).lower().replace("i̇", "i")


@cache
def _function_words() -> dict[str, dict[str, str]]:
    return tomllib.loads((resources.files("features") / "function_words.toml").read_text("utf-8"))


@cache
def get_language(name: str) -> Language:
    """Look a language up by ISO 639-1 code, locale (`de-AT`) or English name."""
    wanted = name.strip().lower().replace("_", "-").partition("-")[0]
    code = next((code for code, full in _NAMES.items() if wanted in (code, full)), None)
    if code is None:
        raise ValueError(f"Unknown language {name!r}. Use one of: {', '.join(sorted(_NAMES))}.")
    words = _function_words().get(code, {"stop": "", "negations": ""})
    return Language(code, frozenset(words["stop"].split()), frozenset(words["negations"].split()))


def guess_language(texts: Sequence[str]) -> Language:
    """The language whose function words are most frequent; English unless another is clearly so."""
    step = max(1, len(texts) // _VOTING_TEXTS)
    words = _VOTER.findall(fold(" ".join(text[:_VOTING_CHARACTERS] for text in texts[::step])))

    def votes(language: Language) -> float:
        found = sum(map((language.stop_words | language.negations).__contains__, words))
        return max(found, _LEAST_SHARE * len(words)) if language.code == "en" else found

    return max(map(get_language, _function_words()), key=votes)
