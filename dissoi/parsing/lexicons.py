"""Polarity lexicons: VADER's from its package, or a file in the Subjectivity Clues format."""

import hashlib
import re
from importlib import resources
from pathlib import Path

from dissoi.errors import InputError
from dissoi.parsing.files import read_text
from features.dependency.polarity import ANY_CLASS, Lexicon
from features.language import fold

_SIGNS = {
    "positive": 1, "weakpos": 1, "strongpos": 1, "negative": -1, "weakneg": -1, "strongneg": -1,
    "neutral": 0, "both": 0,
}  # fmt: skip
_CLASSES = ("noun", "verb", "adj", "adverb", ANY_CLASS)
_FIELD = re.compile(r"(\w+)=(\S+)")
# VADER's raters scored from -4 to 4; a mean that rounds to 0 is neutral.
_MIN_VALENCE = 0.5


def load_lexicon(path: str | Path | None = None) -> Lexicon:
    return _vader() if path is None else _clues(path)


def lexicon_digest(path: str | Path | None = None) -> str:
    """Identifies a lexicon by its entries, wherever the file lies and however it was saved."""
    entries = [sorted(part.items()) for part in load_lexicon(path)]
    return hashlib.sha256(repr(entries).encode()).hexdigest()[:16]


def _vader() -> Lexicon:
    text = (resources.files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8")
    rows = (line.split("\t") for line in text.splitlines() if line)
    signs = {
        (word, ANY_CLASS): 1 if float(valence) > 0 else -1
        for word, valence, *_ in rows
        if abs(float(valence)) >= _MIN_VALENCE
    }
    return Lexicon(signs, {})


def _clues(path: str | Path) -> Lexicon:
    lexicon = Lexicon({}, {})
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        fields = dict(_FIELD.findall(fold(line)))
        sign, word_class = (
            _SIGNS.get(fields.get("priorpolarity", "")),
            fields.get("pos1", ANY_CLASS),
        )
        if "word1" not in fields or sign is None or word_class not in _CLASSES:
            raise InputError(
                f"Line {number} of {path} is not in the Subjectivity Clues format, such as: "
                "word1=good pos1=adj stemmed1=n priorpolarity=positive"
            )
        lexicon.forms.setdefault((fields["word1"], word_class), sign)
        if fields.get("stemmed1") == "y":
            lexicon.lemmas.setdefault((fields["word1"], word_class), sign)
    if not lexicon.forms:
        raise InputError(f"The lexicon {path} has no entries.")
    return lexicon
