"""Unicode word tokens and their stems."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from icu4py.breakers import WordBreaker

from features.language import Language, fold
from features.markup import unescape, untagged

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]"
_WORD = regex.compile(
    rf"([{_UNSPACED}]+)|((?:\p{{Latin}}\.){{2,}}|\p{{N}}+(?:[.,]\p{{N}}+)+"
    rf"|(?=[\p{{L}}\p{{N}}]){_LETTER}+)",
    regex.VERSION1,
)
_SAME_MARK = str.maketrans("’‘ʼ`´", "'''''", "\u00ad\u200b\u200c\u200d\ufeff")
_IRREGULAR_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_ENGLISH_NOT = regex.compile(
    r"\b(?:(\w+)n't|(can)not|(do|does|did|is|are|was|were|ca|wo|has|have|[cw]ould|should)nt)\b"
)
_ENGLISH_CLITIC = regex.compile(r"(?<=\w)'(?:s|re|ve|ll|d|m)\b")


class Tokens(NamedTuple):
    """Text i is the words `words[ids[offsets[i]:offsets[i + 1]]]`, in lower case."""

    ids: np.ndarray
    offsets: np.ndarray
    words: list[str]
    stems: list[str]
    stem_of_word: np.ndarray
    is_stop_word: np.ndarray
    is_negation: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def to_lists(self, *, stem: bool = False, stop_words: bool = True) -> list[list[str]]:
        tokens = self if stop_words else self.without(self.is_stop_word)
        names = np.array(self.stems if stem else self.words, dtype=object)
        flat = names[self.stem_of_word[tokens.ids] if stem else tokens.ids].tolist()
        return [flat[start:end] for start, end in pairwise(tokens.offsets.tolist())]

    def without(self, unwanted_words: np.ndarray) -> Tokens:
        """The same texts less the words that a mask over `words` marks."""
        kept = np.flatnonzero(~unwanted_words[self.ids])
        return self._replace(ids=self.ids[kept], offsets=np.searchsorted(kept, self.offsets))

    def take(self, texts: np.ndarray) -> Tokens:
        """The texts at these positions, over the same vocabulary."""
        ids, offsets = _take_runs(self.ids, self.offsets, texts)
        return self._replace(ids=ids, offsets=offsets)


def tokenize(texts: Sequence[str], language: Language) -> Tokens:
    # Arrow cuts at white space without making Python objects; only the distinct pieces, which
    # are few, go through the slower rules.
    split = pc.utf8_split_whitespace(untagged(pa.array(texts, pa.large_string())))
    pieces = split.values.dictionary_encode()
    piece_words = [_words_in(piece, language) for piece in pieces.dictionary.to_pylist()]
    piece_ids, words = _number(list(chain.from_iterable(piece_words)))
    piece_offsets = np.cumsum([0, *map(len, piece_words)])
    ids, offsets = _take_runs(piece_ids, piece_offsets, pieces.indices.to_numpy())
    stem_of_word, stems = _number(language.stem(words))
    return Tokens(
        ids,
        offsets[split.offsets.to_numpy()],
        words,
        stems,
        stem_of_word,
        is_stop_word=np.array([_is_stop_word(word, language) for word in words], dtype=bool),
        is_negation=np.array([word in language.negations for word in words], dtype=bool),
    )


def _is_stop_word(word: str, language: Language) -> bool:
    """Japanese writes its particles and endings in hiragana, and its subjects in other scripts."""
    is_kana = language.segmented and "ぁ" <= word < "ゟ" and max(word) < "ゟ"
    return word in language.stop_words or (is_kana and word not in ("ない", "なく", "ません"))


def _words_in(piece: str, language: Language) -> list[str]:
    if piece.isascii() and piece.isalpha() and not piece.endswith(("t", "T")):
        return [piece.lower()]
    piece = fold(unescape(piece).translate(_SAME_MARK))
    if language.code == "en":
        piece = _ENGLISH_CLITIC.sub("", _ENGLISH_NOT.sub(_spell_out_not, piece))
    words: list[str] = []
    for unspaced, word in _WORD.findall(piece):
        if not unspaced:
            words.append(word)
        elif language.segmented:
            words += WordBreaker(unspaced, "")
        else:
            words += _character_pairs(unspaced, language)
    return words


def _spell_out_not(found: regex.Match[str]) -> str:
    verb = found[1] or found[2] or found[3]
    return f"{_IRREGULAR_NOT.get(verb, verb)} not"


def _character_pairs(run: str, language: Language) -> list[str]:
    """Overlapping pairs stand in for words in scripts without spaces; particles stand alone."""
    particles = language.stop_words | language.negations
    words = []
    for at, character in enumerate(run):
        joins_next = at + 1 < len(run) and run[at + 1] not in particles
        joins_previous = at > 0 and run[at - 1] not in particles
        if character in particles or not (joins_next or joins_previous):
            words.append(character)
        elif joins_next:
            words.append(run[at : at + 2])
    return words


def _number(strings: list[str]) -> tuple[np.ndarray, list[str]]:
    encoded = pa.array(strings, pa.large_string()).dictionary_encode()
    return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()


def _take_runs(
    values: np.ndarray, offsets: np.ndarray, runs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Concatenate `values[offsets[r]:offsets[r + 1]]` for each r."""
    taken = pa.LargeListArray.from_arrays(offsets, values).take(runs)
    return taken.values.to_numpy(), taken.offsets.to_numpy()
