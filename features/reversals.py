"""Whether an edit turns a letter against itself."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from features.language import Language
from features.verdicts import STANCES, VERDICTS, first_sign, polarities

_SMALL_EDIT, _RESTATED = 3, 15
_EDITS_PER_TURN = 3
_LONGEST_VERDICT, _SUBJECT_WORDS = 10, 2
_URGING = frozenset({"should", "must", "urge", "ask", "please"})


def reverses(letter: Sequence[str], edited: Sequence[str], language: Language) -> bool:
    """A turned stance does. Any other turned word does if the sender changed little else."""
    negations, edits, turns = language.negations, 0, 0
    for start, end, new in _edits(letter, edited):
        old, edits = letter[start:end], edits + 1
        changed = {*old, *new}
        is_neutral = negations.isdisjoint(changed) and polarities().keys().isdisjoint(changed)
        if is_neutral or max(len(old), len(new)) > _RESTATED:
            continue
        lead = letter[max(0, start - 2) : start]
        said, says = (first_sign([*lead, *part], STANCES, negations) for part in (old, new))
        if said * says < 0:
            return True
        if max(len(old), len(new)) > _SMALL_EDIT or said * says:
            continue
        said, says = (first_sign(part, polarities(), negations) for part in (old, new))
        if said * says:
            turns += said != says
        elif sum(word in negations for word in (*old, *new)) % 2:
            is_clean = all(
                word in negations or word in language.stop_words for word in (*old, *new)
            )
            at_stance = not STANCES.keys().isdisjoint(letter[end : end + 2])
            if at_stance or (is_clean and not _URGING.isdisjoint(lead)):
                return True
            turns += is_clean
    return turns * _EDITS_PER_TURN >= edits > 0


def contradicts(letter: Sequence[str], added: Sequence[str], language: Language) -> bool:
    """Whether an added sentence is little but a verdict, and the opposite of the letter's."""
    if len(added) > _LONGEST_VERDICT:
        return False
    empty = language.stop_words | language.negations
    if sum(word not in empty and word not in VERDICTS for word in added) > _SUBJECT_WORDS:
        return False
    verdict = first_sign(added, VERDICTS, language.negations)
    return bool(verdict) and first_sign(letter, STANCES, language.negations) == -verdict


def _edits(
    letter: Sequence[str], edited: Sequence[str]
) -> Iterator[tuple[int, int, Sequence[str]]]:
    """Each stretch of the letter that was changed, and the words in its place."""
    matching = Indel.editops(letter, edited).as_matching_blocks()
    blocks = [(0, 0, 0), *((block.a, block.b, block.size) for block in matching)]
    for (left, right, size), (next_left, next_right, _) in pairwise(blocks):
        if left + size < next_left or right + size < next_right:
            yield left + size, next_left, edited[right + size : next_right]
