"""Find each answer's parse, and for each parsed word the sentence of ours that holds it.

Parsers rewrite white space, quotes and case, so texts are compared by their letters and digits.
"""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError
from dissoi.parsing.conllu import Parses
from features.dependency.trees import Trees
from features.markup import TAG, plain

_PENN_BRACKET = r"-[lr][rsc]b-"
_SHOWN_LETTERS = 30


def align(corpus: Corpus, parses: Parses) -> tuple[Trees, np.ndarray]:
    """The trees of the corpus's documents, in order, and the sentence of each of their words."""
    letters = _letters(parses.surface.values).take(parses.surface.ids)
    parsed = _joined(letters, parses.offsets)
    # A parse belongs to a text, so one filed under another id serves as well.
    by_text = {text: at for at, text in enumerate(parsed)}
    by_id = {key: at for at, key in enumerate(zip(parses.ids, parsed, strict=True))}

    bounds = np.searchsorted(corpus.sentences.document, np.arange(corpus.n_documents + 1))
    pieces = _pieces(corpus)
    piece_letters = _letters(pieces)
    sizes = pc.utf8_length(piece_letters).to_numpy().copy()
    chosen = np.empty(corpus.n_documents, dtype=np.int64)
    for document, text in enumerate(_joined(piece_letters, bounds)):
        row = int(corpus.rows[document])
        if text not in by_text:
            span = slice(*bounds[document : document + 2])
            fitting = (way for way in _without_markup(pieces[span]) if "".join(way) in by_text)
            if (way := next(fitting, None)) is None:
                raise InputError(_mismatch(corpus, row, parses, parsed))
            text, sizes[span] = "".join(way), list(map(len, way))
        chosen[document] = by_id.get((corpus.respondents.ids[row], text), by_text[text])

    lengths = np.diff(parses.offsets)[chosen]
    shift = parses.offsets[chosen] - (np.cumsum(lengths) - lengths)
    words = np.repeat(shift, lengths) + np.arange(lengths.sum())
    last_letter = np.cumsum(pc.utf8_length(letters).to_numpy()[words]) - 1
    sentence = np.searchsorted(np.cumsum(sizes), last_letter, side="right")
    # Punctuation goes with the letter before it, which may lie in the previous document.
    sentence = np.maximum(sentence, np.repeat(bounds[:-1], lengths))
    return parses.trees.take(words), sentence


def _pieces(corpus: Corpus) -> list[str]:
    """The sentences, widened so that together they cover their cells."""
    sentences = corpus.sentences
    opens = np.diff(sentences.document, prepend=-1) != 0
    start = np.where(opens, 0, sentences.start)
    end = np.where(np.roll(opens, -1), np.iinfo(np.int32).max, np.roll(start, -1))
    texts = [corpus.responses.texts[row] for row in corpus.rows.tolist()]
    return sentences._replace(start=start, end=end).cut_from(texts)


def _without_markup(pieces: list[str]) -> Iterator[list[str]]:
    """The letters that a parser saw if tags, entities or both were dealt with first."""
    for clean in (plain, html.unescape, lambda piece: re.sub(TAG, " ", piece)):
        yield _letters(list(map(clean, pieces))).to_pylist()


def _letters(texts: list[str]) -> pa.Array:
    folded = pc.utf8_lower(pc.utf8_normalize(pa.array(texts, pa.large_string()), "NFKD"))
    return pc.replace_substring_regex(folded, rf"{_PENN_BRACKET}|[^\pL\pN]", "")


def _joined(strings: pa.Array, offsets: np.ndarray) -> list[str]:
    groups = pa.LargeListArray.from_arrays(offsets, strings)
    return pc.binary_join(groups, pa.scalar("", pa.large_string())).to_pylist()


def _mismatch(corpus: Corpus, row: int, parses: Parses, parsed: list[str]) -> str:
    row_id, cell = corpus.respondents.ids[row], corpus.responses.texts[row]
    problem = f"it has no parse of {plain(cell)[: 2 * _SHOWN_LETTERS]!r}"
    if row_id in parses.ids:
        theirs, ours = parsed[parses.ids.index(row_id)], _letters([plain(cell)])[0].as_py()
        agreeing = sum(takewhile(bool, map(str.__eq__, theirs, ours)))
        start = max(0, agreeing - _SHOWN_LETTERS // 3)
        span = slice(start, start + _SHOWN_LETTERS)
        problem = f"the table's letters are {ours[span]!r} where the parse has {theirs[span]!r}"
    return (
        f"{parses.source} does not match the table at row {row + 1} (id {row_id!r}): {problem}. "
        "Check --text, or parse the table again with dissoi parse."
    )
