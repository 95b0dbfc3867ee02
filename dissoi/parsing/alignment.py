"""Find each answer's parse, and for each parsed word the sentence of ours that holds it.

Parsers rewrite white space, quotes and case, so texts are compared by their letters and digits.
"""

import html
import re
from collections.abc import Iterator
from itertools import pairwise, takewhile, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError
from dissoi.parsing.conllu import Parses
from features.dependency.trees import Trees
from features.markup import REMOVED, blank_tags, plain

_PENN_BRACKET = r"-[lr][rsc]b-"
_SHOWN_LETTERS = 30


def align(corpus: Corpus, parses: Parses) -> tuple[Trees, np.ndarray]:
    """The trees of the corpus's documents, in order, and the sentence of each of their words."""
    letters = _letters(parses.surface.values).take(parses.surface.ids)
    parsed = _joined(letters, parses.offsets)
    # A parse belongs to a text, so one filed under another id serves as well.
    by_text = {text: at for at, text in enumerate(parsed)}
    by_id = {key: at for at, key in enumerate(zip(parses.ids, parsed, strict=True))}

    pieces, sentence_of_piece, is_removed = _pieces(corpus)
    documents = corpus.sentences.document[sentence_of_piece]
    bounds = np.searchsorted(documents, np.arange(corpus.n_documents + 1))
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
    piece = np.searchsorted(np.cumsum(sizes), last_letter, side="right")
    # Punctuation goes with the letter before it, which may lie in the previous document.
    piece = np.maximum(piece, np.repeat(bounds[:-1], lengths))
    trees, private = parses.trees.take(words), np.flatnonzero(is_removed[piece])
    if len(private):
        trees = trees._replace(form=trees.form.put(private, ""), lemma=trees.lemma.put(private, ""))
    return trees, sentence_of_piece[piece]


def _pieces(corpus: Corpus) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The cells as typed, cut at sentences and around contact details.

    With each piece comes its sentence, and whether it is one of those details.
    """
    first = np.searchsorted(corpus.sentences.document, np.arange(corpus.n_documents + 1)).tolist()
    cells, starts = corpus.responses.typed.take(corpus.rows).to_pylist(), corpus.sentences.start
    pieces, sentences, is_removed = [], [], []
    for document, (row, cell) in enumerate(zip(corpus.rows.tolist(), cells, strict=True)):
        shown, typed = _edges_of_removals(corpus.responses.texts[row], cell)
        later = np.interp(starts[first[document] + 1 : first[document + 1]], shown, typed)
        cuts = sorted({*typed, *later.astype(int).tolist()})
        pieces += [cell[start:end] for start, end in pairwise(cuts)]
        sentences.append(first[document] + np.searchsorted(later.astype(int), cuts[:-1], "right"))
        is_removed.append(np.searchsorted(typed, cuts[:-1], "right") % 2 == 0)
    return pieces, np.concatenate(sentences), np.concatenate(is_removed)


def _edges_of_removals(text: str, cell: str) -> tuple[list[int], list[int]]:
    """The start, both ends of each removal, and the end: in the masked text and in its cell."""
    shown, typed = [0], [0]
    notes = list(re.finditer(REMOVED, text)) if text != cell else []
    for note, following in zip_longest(notes, notes[1:]):
        start = typed[-1] + note.start() - shown[-1]
        rest = text[note.end() : following.start() if following else len(text)]
        shown += note.span()
        typed += (start, cell.index(rest, start + 1) if following else len(cell) - len(rest))
    return [*shown, len(text)], [*typed, len(cell)]


def _without_markup(pieces: list[str]) -> Iterator[list[str]]:
    """The letters that a parser saw if tags, entities or both were dealt with first."""
    for clean in (plain, html.unescape, blank_tags):
        yield _letters(list(map(clean, pieces))).to_pylist()


def _letters(texts: list[str]) -> pa.Array:
    folded = pc.utf8_lower(pc.utf8_normalize(pa.array(texts, pa.large_string()), "NFKD"))
    return pc.replace_substring_regex(folded, rf"{_PENN_BRACKET}|[^\pL\pN]", "")


def _joined(strings: pa.Array, offsets: np.ndarray) -> list[str]:
    groups = pa.LargeListArray.from_arrays(offsets, strings)
    return pc.binary_join(groups, pa.scalar("", pa.large_string())).to_pylist()


def _mismatch(corpus: Corpus, row: int, parses: Parses, parsed: list[str]) -> str:
    row_id, cell = corpus.respondents.ids[row], corpus.responses.typed[row].as_py()
    problem = f"it has no parse of {plain(cell)[: 2 * _SHOWN_LETTERS]!r}"
    if row_id in parses.ids:
        theirs, ours = parsed[parses.ids.index(row_id)], _letters([plain(cell)])[0].as_py()
        agreeing = sum(takewhile(bool, map(str.__eq__, theirs, ours, strict=False)))
        start = max(0, agreeing - _SHOWN_LETTERS // 3)
        span = slice(start, start + _SHOWN_LETTERS)
        problem = f"the table's letters are {ours[span]!r} where the parse has {theirs[span]!r}"
    return (
        f"{parses.source} does not match the table at row {row + 1} (id {row_id!r}): {problem}. "
        "Check --text, or parse the table again with dissoi parse."
    )
