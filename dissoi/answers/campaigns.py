"""Campaigns among the answers, and which answers one document can stand for."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from features.families import MIN_SENDERS, Families

_SHORTEST_COPIED = 80  # characters; many people write "Too expensive" by themselves


@dataclass(frozen=True)
class Campaign:
    """A form letter. Rows are positions, from 0."""

    row: int  # the sender whose text is most like the letter
    rows: np.ndarray
    text: str  # the letter, from that row
    with_own_words: int  # how many senders


class Voices(NamedTuple):
    """Per answer. Answers are named by their position among the answers."""

    campaign: np.ndarray  # from 1, the largest first; 0 for none
    original: np.ndarray  # the answer that is modelled in its place; often itself
    leads: np.ndarray  # whether it speaks for its campaign on its side


def with_exact_copies(
    families: Families, texts: pa.Array, text_of_sentence: np.ndarray, senders: np.ndarray
) -> Families:
    """A long text that several sent is a family even if nobody changed it."""
    # Between characters and bytes, since a character says more in scripts that need more bytes.
    lengths = (pc.utf8_length(texts).to_numpy() + pc.binary_length(texts).to_numpy()) / 2
    copied = (families.family < 0) & (senders >= MIN_SENDERS) & (lengths >= _SHORTEST_COPIED)
    return Families(
        np.where(copied, families.family.max() + np.cumsum(copied), families.family),
        np.where(copied, 1.0, families.likeness),
        families.is_letter | copied[text_of_sentence],
        families.adds_nothing | copied,
    )


def find_voices(
    families: Families, text_of_answer: np.ndarray, sides: np.ndarray, *, merge_edited: bool
) -> Voices:
    """A campaign spans the sides, but answers on two sides never share a document."""
    family, positions = families.family[text_of_answer], np.arange(len(sides))
    sides = sides.astype(np.int64) + 1
    original = _first_alike(text_of_answer.astype(np.int64) << 8 | sides)

    sent = np.flatnonzero(family >= 0)
    adds_nothing = families.adds_nothing[text_of_answer]
    sent = sent[np.lexsort((-families.likeness[text_of_answer[sent]], ~adds_nothing[sent]))]
    leader = sent[_first_alike(family[sent] << 8 | sides[sent])]
    if merge_edited:
        original[sent] = np.where(adds_nothing[sent], leader, original[sent])

    by_appearance = pd.factorize(family[family >= 0])[0]
    ranks = np.argsort(np.argsort(-np.bincount(by_appearance), kind="stable"))
    campaign = np.zeros(len(sides), int)
    campaign[family >= 0] = ranks[by_appearance] + 1
    return Voices(campaign, original, np.isin(positions, leader))


def _first_alike(keys: np.ndarray) -> np.ndarray:
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return first[which]
