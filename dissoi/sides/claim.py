"""`--claim`: the judge reads answers against a statement, and like answers correct each other."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from dissoi.models.judge import Judge
from dissoi.sides.linear import Likeness, Ridge
from dissoi.sides.sample import Sample
from features.tokens import tokenize

NAMES = ["For", "Against"]
_MOST_SENTENCES, _SENTENCES_PER_ANSWER = 400, 3
_BLANKS, _WORDS_IN_A_BLANK, _TRUST_IN_BLANKS = 32, 10, 0.6
_PENALTY, _ROUNDS, _PULL, _PULL_OF_THE_MAJORITY = 0.5, 8, 1.5, 0.7
_FAINT = 5  # log odds
_SURENESS = 1.4
LEAST_PROBABILITY = 0.55
_AUXILIARY = re.compile(
    r"\b(should|must|ought|is|are|was|were|will|would|could|can|does|do)(n['’]t| ?not)?\b",
    re.IGNORECASE,
)


def denial(claim: str) -> str:
    """The opposite statement, in English."""
    claim = re.sub(r"\b(can|won)['’]t\b", lambda m: m[1].replace("won", "will") + " not", claim)
    denied, n = _AUXILIARY.subn(lambda found: found[1] + ("" if found[2] else " not"), claim, 1)
    return denied if n else f"It is not true that {claim}"


def read_claim(sample: Sample, claim: str, judge: Judge, seed: int) -> tuple[np.ndarray, bool]:
    """Each answer's stance on the claim, and whether the answers speak of the claim itself."""
    direct, is_understood = read_against(sample, (claim, denial(claim)), judge, seed)
    # "It is not true that" is itself hard on the judge, and says nothing about the answers.
    if is_understood or not _AUXILIARY.search(claim):
        return direct, True

    def support(texts: list[str]) -> np.ndarray:
        comments = [f"Proposal: {claim.rstrip('.')}. Comment: {text}" for text in texts]
        found = judge.verdicts(comments, ["The comment supports the proposal."] * len(texts))
        return _log_odds([found.entailment, found.contradiction])

    return _stances(sample, claim, support, seed)[0], False


def read_against(
    sample: Sample, opposites: tuple[str, str], judge: Judge, seed: int
) -> tuple[np.ndarray, bool]:
    """Stances above 0 where an answer contradicts the second statement more than the first."""

    def signs(texts: list[str]) -> np.ndarray:
        found = (judge.verdicts(texts, [one] * len(texts)) for one in reversed(opposites))
        return _log_odds([one.contradiction for one in found])

    return _stances(sample, opposites[0], signs, seed)


def spread(
    stance: np.ndarray, likeness: Likeness, places: np.ndarray, *, is_direct: bool = True
) -> np.ndarray:
    """Logits of two sides: an answer's own stance, plus that predicted from all others.

    Indirect stances are less sure, and so is their zero, so their majority has no pull.
    """
    resistance = 1 - _PULL_OF_THE_MAJORITY * is_direct
    products = likeness.products + places @ places.T
    ridge, is_read, own = Ridge.of(products, _PENALTY), ~np.isnan(stance), stance[:, None]
    guessed = ridge.among(is_read).predict(products[:, is_read], is_read, own[is_read])
    leaning = own = np.where(is_read[:, None], own, guessed)
    for _ in range(_ROUNDS):
        sides = np.tanh(leaning)
        others = likeness.sample.groups.levelled(ridge.held_out(sides))
        leaning = own + _PULL * (others - resistance * sides.mean())
    return (_SURENESS if is_direct else _SURENESS / 2) * leaning * [0.5, -0.5]


def _stances(
    sample: Sample, claim: str, signs: Callable[[list[str]], np.ndarray], seed: int
) -> tuple[np.ndarray, bool]:
    """Per answer in standard deviations, NaN where not read; and whether the judge understood.

    `signs` gives two rows of log odds, which speak for the claim and against it.
    """
    rng = np.random.default_rng(seed)
    chosen = _most_relevant(sample, claim, rng)
    texts = sample.sentence_texts(chosen)
    pro, contra = signs(texts)
    scores = pro - contra
    # The judge leans one way or the other with the claim's wording. Jumbled words from both ends
    # take no position, so they show where its zero lies, however uneven the sides are.
    order, n = np.argsort(scores, kind="stable"), max(5, len(texts) // 10)
    ends = [" ".join(texts[at] for at in end).split() for end in (order[:n], order[-n:])]
    words = np.hstack([rng.choice(end or [""], (_BLANKS, _WORDS_IN_A_BLANK // 2)) for end in ends])
    blanks = signs([" ".join(blank) for blank in rng.permuted(words, axis=1)])
    scores -= _TRUST_IN_BLANKS * (blanks[0] - blanks[1]).mean()
    # A judge that sees no link finds both signs faint, and weighs them alike.
    is_lost = (scores**2).mean() < _FAINT**2 and (pro + contra).var() > scores.var()
    sizes = np.bincount(sample.owner[chosen], minlength=len(sample))
    sums = np.bincount(sample.owner[chosen], scores, len(sample))
    found = sums / np.sqrt(np.where(sizes, sizes, np.nan))
    return found / max(float(np.nanstd(found)), 1), not is_lost


def _log_odds(probabilities: ArrayLike) -> np.ndarray:
    return special.logit(np.array(probabilities, float).clip(1e-4, 1 - 1e-4))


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
