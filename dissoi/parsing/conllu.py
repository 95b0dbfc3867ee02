"""CoNLL-U text to trees, by column operations."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError
from features.dependency.trees import ROOT, Column, Trees

_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL = range(8)
_NEWDOC = r"^#\s*newdoc\b(?:\s*id\s*=)?\s*"


class Parses(NamedTuple):
    """Document i is the words `offsets[i]:offsets[i + 1]`."""

    trees: Trees
    surface: Column  # per word: its text; that of a multiword token is all on its last word
    ids: list[str]
    offsets: np.ndarray
    source: str  # for messages


def parse_conllu(text: str, source: str) -> Parses:
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").values
    lines = pc.utf8_trim_whitespace(lines)
    is_comment = _mask(pc.starts_with(lines, "#"))
    at = np.flatnonzero(~is_comment & _mask(pc.not_equal(lines, "")))
    fields = pc.split_pattern(lines.take(at), "\t")

    def require(valid: np.ndarray, line_numbers: np.ndarray, expected: str) -> None:
        if not valid.all():
            line = line_numbers[valid.argmin()] + 1
            raise InputError(f"{source} is not CoNLL-U: line {line} should have {expected}.")

    require(pc.list_value_length(fields).to_numpy() == 10, at, "ten fields with tabs between")
    kind = Column.of(pc.list_element(fields, _ID))
    require(_matches(kind, r"^\d{1,9}([-.]\d{1,9})?$"), at, "a word number in its first field")
    is_word, is_range = kind.test(str.isdigit), kind.test(lambda number: "-" in number)
    words, word_lines = fields.filter(is_word), at[is_word]
    form, lemma, upos, xpos, morphology, heads, relation = (
        Column.of(pc.list_element(words, field))
        for field in (_FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL)
    )
    require(_matches(heads, r"^\d{1,9}$"), word_lines, "its head's number in its seventh field")
    number, head = _integers(kind.take(is_word)), _integers(heads)
    require((number == 1) | (np.diff(number, prepend=-1) == 1), word_lines, "the next word number")
    starts = np.flatnonzero(number == 1)
    lengths = np.diff(starts, append=len(number))
    in_sentence = (head <= np.repeat(lengths, lengths)) & (head != number)
    require(in_sentence, word_lines, "another word of its sentence as head")
    head = np.where(head == 0, ROOT, head + np.repeat(starts, lengths) - 1)

    comments = np.flatnonzero(is_comment)
    headers = comments[_mask(pc.match_substring_regex(lines.take(comments), _NEWDOC))]
    if not len(headers):
        raise InputError(f'{source} needs a line "# newdoc id = ID" before the parse of each row.')
    offsets = np.append(np.searchsorted(word_lines, headers), len(number))
    continues = np.append(number, 1)[offsets[:-1]] == 1
    require(continues, headers, 'a word, as "# newdoc" cannot stand inside a sentence')
    ids = pc.replace_substring_regex(lines.take(headers), _NEWDOC, "").to_pylist()

    untagged = np.flatnonzero(upos.among({"_"}))
    trees = Trees(form, lemma, upos.put(untagged, xpos.take(untagged)), morphology, head, relation)
    first = np.searchsorted(word_lines, at[is_range])
    ranges = kind.take(is_range)
    last = first + _integers(ranges.map(_words_after_first))
    require((first <= last) & (last < len(number)), at[is_range], "a range of words that follow")
    spellings = Column.of(pc.list_element(fields.filter(is_range), _FORM))
    return Parses(trees, _surface(form, first, last, spellings), ids, offsets, source)


def _surface(form: Column, first: np.ndarray, last: np.ndarray, spellings: Column) -> Column:
    """The words of "zum" are "zu" and "dem", which the text does not have."""
    size = len(form.ids) + 1
    inside = np.cumsum(np.bincount(first, minlength=size) - np.bincount(last, minlength=size))
    return form.put(np.flatnonzero(inside), "").put(last, spellings)


def _words_after_first(span: str) -> str:
    first, _, last = span.partition("-")
    return str(int(last) - int(first)) if last else "0"


def _mask(flags: pa.Array) -> np.ndarray:
    return flags.to_numpy(zero_copy_only=False)


def _matches(column: Column, pattern: str) -> np.ndarray:
    return _mask(pc.match_substring_regex(pa.array(column.values, pa.string()), pattern))[
        column.ids
    ]


def _integers(column: Column) -> np.ndarray:
    numbers = [int(value) if value.lstrip("-").isdigit() else 0 for value in column.values]
    return np.array(numbers, dtype=np.int64)[column.ids]
