"""Words that take a stance. They are never part of a name, and an edit to one can turn a letter.

The lists are model-written, and fullest for English.
"""

from collections.abc import Sequence
from functools import cache
from importlib import resources


def _signed(positive: str, negative: str) -> dict[str, int]:
    return dict.fromkeys(positive.split(), 1) | dict.fromkeys(negative.split(), -1)


STANCES = _signed(
    """support supports supporting supportive favor favour agree approve approval accept endorse
    welcome adopt yes dafür befürworte unterstütze zustimmen oui soutiens favorable approuve sí
    apoyo apoio favorevole steun да поддерживаю ναι υπέρ 支持 赞成 賛成""",
    """oppose opposes opposing opposed opposition against disagree disapprove reject rejection
    refuse deny object objection withdraw veto repeal dagegen gegen ablehnen lehne nein contre
    défavorable rejette opongo contra rechazo contro contrario tegen против κατά 反对 反対""",
)
VERDICTS = STANCES | _signed(
    """good great excellent brilliant wonderful fantastic superb sensible fair gut super bien
    génial excelente buena""",
    """bad terrible awful dreadful horrible stupid ridiculous absurd nonsense madness waste
    disaster disgrace disgraceful shame shameful unfair unacceptable rubbish schlecht unsinn
    mauvaise mala""",
)
_OPPOSITES = _signed(
    """for raise rise increase more higher open keep allow permit extend expand pass build start
    continue strengthen legal""",
    """lower fall decrease reduce cut less fewer close scrap ban prohibit cancel abolish block stop
    end weaken illegal""",
)
_NEGATION_REACH = 3


@cache
def polarities() -> dict[str, int]:
    """The sign of each word that has an opposite, with VADER's sentiment words for English."""
    lines = (resources.files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8")
    rated = (line.split("\t")[:2] for line in lines.splitlines())
    return {word: 1 if float(mean) > 0 else -1 for word, mean in rated} | _OPPOSITES | VERDICTS


def first_sign(words: Sequence[str], signs: dict[str, int], negations: frozenset[str]) -> int:
    """The sign of the first listed word, turned by a negation before it; 0 if there is none."""
    for at, word in enumerate(words):
        if word in signs and word not in negations:
            is_negated = not negations.isdisjoint(words[max(0, at - _NEGATION_REACH) : at])
            return -signs[word] if is_negated else signs[word]
    return 0
