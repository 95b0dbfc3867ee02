"""Users' text, made fit to show. Escaping is left to each format."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from features.markup import blank_tags, unescape

NAME, QUOTE = 200, 600  # characters shown
SHORT_ID = 24  # a longer id would crowd a quote, and is left to the list of answers
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CUT = "\ufdd0"  # a noncharacter, which keeps a place in a text while it is tidied
# Markdown's *emphasis*, and the half of **one** that a quote's edge cut off. "f**k" is neither.
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3})(?=[^\s*])([^*\n]*[^\s*])\1(?![\w*])|^\*\*(?=\w)|(?<=[.!?:])\*\*$"
)


class Piece(NamedTuple):
    text: str
    marks: list[int]  # of the spans that cover it


def cut_short(text: str, length: int) -> str:
    """At the end of a word, unless that would lose most of the text."""
    if len(text) <= length:
        return text
    end = text.rfind(" ", length // 2, length + 1)
    return text[: length if end < 0 else end].rstrip() + "…"


def name(text: str, length: int = NAME) -> str:
    """A side, column, id or word as typed, on one line."""
    return _spelt_out(" ".join(cut_short(text, length).split()))


def tidy(text: str, length: int = QUOTE) -> str:
    """An answer with its line breaks, and without the markup that a web form left in it."""
    lines = (" ".join(line.split()) for line in unescape(blank_tags(text)).splitlines())
    shown = "\n".join(filter(None, lines))
    if "*" in shown:
        shown = _EMPHASIS.sub(r"\2", shown)
    return _spelt_out(cut_short(shown, length))


def label(text: str) -> str:
    """A point's or a theme's label, which may be a whole sentence of an answer."""
    return name(tidy(text, NAME))


def pieces(text: str, spans: list[tuple[int, int, int]], length: int) -> list[Piece]:
    """The tidied text, cut wherever one of the (start, end, mark) spans starts or ends."""
    text = blank_tags(text).replace(_CUT, "\ufffd")
    cuts = sorted({0, len(text), *(at for start, end, _ in spans for at in (start, end))})
    stretches = list(pairwise(cuts))
    shown = tidy(_CUT.join(text[start:end] for start, end in stretches), length).split(_CUT)
    return [
        Piece(part, [mark for first, last, mark in spans if first <= start and end <= last])
        for part, (start, end) in zip(shown, stretches, strict=False)
        if part
    ]


def in_context(quote: str, answer: str, reach: int = 300) -> tuple[str, str, str]:
    """The words before, of and after a quote, with "…" where the answer goes on."""
    start = answer.find(quote)
    spans = [(start, start + len(quote), 1)] if start >= 0 else []
    before, own, after = "", "", ""
    for text, marks in pieces(answer, spans, 2 * len(answer)):
        if marks:
            own = text
        elif own:
            after = text
        else:
            before = text
    return cut_short(before[::-1], reach)[::-1], cut_short(own, QUOTE), cut_short(after, reach)


def percent(share: float) -> str:
    """Rounding never turns a few people into nobody, or most into all."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"1 {one}" if count == 1 else f"{count:,} {many or one + 's'}"


def in_a_row(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _spelt_out(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
