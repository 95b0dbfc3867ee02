"""Whether the answers are in English, which decides the default models."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from dissoi.models.cache import remembered

_TEXTS = 200
_CHARACTERS = 200
_SURE = 25  # log odds against English; a short English answer can reach 15
_FEW = 0.05

Languages = Literal["english", "mixed", "other"]


def languages_of(texts: Sequence[str]) -> Languages:
    places = np.linspace(0, len(texts) - 1, min(len(texts), _TEXTS)).astype(int).tolist()
    sample = [texts[at][:_CHARACTERS] for at in places]
    # Answers of a word or two show their language only together.
    together, *odds = remembered("langid", [" ".join(sample), *sample], _against_english)[:, 0]
    foreign = sum(one > _SURE for one in odds)
    if together <= _SURE and foreign <= _FEW * len(odds):
        return "english"
    english = sum(one < -_SURE for one in odds)
    return "mixed" if together <= _SURE or english > _FEW * len(odds) else "other"


def _against_english(texts: list[str]) -> np.ndarray:
    import py3langid

    def odds(text: str) -> float:
        scores = dict(py3langid.rank(text.lower()))
        english = scores.pop("en")
        return max(scores.values()) - english

    return np.clip([[odds(text)] for text in texts], -1000, 1000)
