"""`--claim`: the judge reads answers against a statement, and like answers correct each other."""

import re

import numpy as np
from scipy import special

from dissoi.models.judge import Judge
from dissoi.sides.linear import Likeness, Ridge
from dissoi.sides.sample import Sample
from features.tokens import tokenize

NAMES = ["For", "Against"]
_MOST_SENTENCES, _SENTENCES_PER_ANSWER = 400, 3
_BLANKS, _WORDS_IN_A_BLANK = 32, 10
_PENALTY, _ROUNDS, _PULL, _PULL_OF_THE_MAJORITY = 0.5, 8, 1.5, 0.7
_SURENESS = 1.3
LEAST_PROBABILITY = 0.55
_AUXILIARY = re.compile(
    r"\b(should|must|is|are|was|were|will|would|could|can|does|do)(n['’]t| ?not)?\b", re.IGNORECASE
)


def denial(claim: str) -> str:
    """The opposite statement, in English."""
    claim = re.sub(r"\b(can|won)['’]t\b", lambda m: m[1].replace("won", "will") + " not", claim)
    denied, n = _AUXILIARY.subn(lambda found: found[1] + ("" if found[2] else " not"), claim, 1)
    return denied if n else f"It is not true that {claim}"


def stances(sample: Sample, opposites: tuple[str, str], judge: Judge, seed: int) -> np.ndarray:
    """Per answer, above 0 where it contradicts the second statement more than the first.

    The unit is the stances' standard deviation. An answer that was not read has NaN.
    """

    def read(texts: list[str]) -> np.ndarray:
        against, denying = (
            judge.verdicts(texts, [one] * len(texts)).contradiction.astype(float).clip(1e-4, 0.9999)
            for one in opposites
        )
        return special.logit(denying) - special.logit(against)

    rng = np.random.default_rng(seed)
    chosen = _most_relevant(sample, opposites[0], rng)
    texts = sample.sentence_texts(chosen)
    scores = read(texts)
    # The judge leans one way or the other with the claim's wording. Jumbled words from both ends
    # take no position, so they show where its zero lies, however uneven the sides are.
    order, n = np.argsort(scores, kind="stable"), max(5, len(texts) // 10)
    ends = [" ".join(texts[at] for at in end).split() for end in (order[:n], order[-n:])]
    words = np.hstack([rng.choice(end, (_BLANKS, _WORDS_IN_A_BLANK // 2)) for end in ends])
    scores -= read([" ".join(blank) for blank in rng.permuted(words, axis=1)]).mean()
    sizes = np.bincount(sample.owner[chosen], minlength=len(sample))
    sums = np.bincount(sample.owner[chosen], scores, len(sample))
    found = sums / np.sqrt(np.where(sizes, sizes, np.nan))
    return found / (np.nanstd(found) + 1e-9)


def spread(stance: np.ndarray, likeness: Likeness, places: np.ndarray) -> np.ndarray:
    """Logits of two sides: an answer's own stance, plus that predicted from all others."""
    products = likeness.products + places @ places.T
    ridge, is_read, own = Ridge.of(products, _PENALTY), ~np.isnan(stance), stance[:, None]
    guessed = ridge.among(is_read).predict(products[:, is_read], is_read, own[is_read])
    leaning = own = np.where(is_read[:, None], own, guessed)
    for _ in range(_ROUNDS):
        sides = np.tanh(leaning)
        others = likeness.sample.groups.levelled(ridge.held_out(sides))
        leaning = own + _PULL * (others - (1 - _PULL_OF_THE_MAJORITY) * sides.mean())
    return _SURENESS * leaning * [0.5, -0.5]


def _most_relevant(sample: Sample, claim: str, rng: np.random.Generator) -> np.ndarray:
    """Of random answers, the few sentences with most of the claim's words; the first on a tie."""
    tokens, owner = sample.tokens, sample.owner
    asked = tokenize([claim], sample.corpus.language).to_lists(stem=True, stop_words=False)[0]
    hits = np.isin(tokens.stems, asked)[tokens.stem_of_word][tokens.ids]
    shared = np.diff(np.append(0, hits.cumsum())[tokens.offsets])
    order = np.lexsort((-shared, owner))
    chosen = order[np.arange(len(order)) - np.searchsorted(owner, owner) < _SENTENCES_PER_ANSWER]
    turns = rng.permutation(len(sample))[owner[chosen]]
    return chosen[np.argsort(turns, kind="stable")[:_MOST_SENTENCES]]
