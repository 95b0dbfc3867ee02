"""Users' text, made fit to show. Escaping is left to each format."""

import re

from features.markup import plain

_LINE_END = re.compile(r"(?i)\r\n?|\n|</?br\s*/?>|</(?:p|div|li)>")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
NAME, QUOTE = 200, 600  # characters shown


def cut_short(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


def name(text: str, length: int = NAME) -> str:
    """A side, column, id or word as typed, on one line."""
    return _spelt_out(" ".join(cut_short(text, length).split()))


def tidy(text: str, length: int) -> str:
    """An answer with its line breaks, and without the tags that a web form left in it."""
    lines = _LINE_END.split(cut_short(text, length))
    return _spelt_out("\n".join(filter(None, map(plain, lines))))


def percent(share: float) -> str:
    """Rounding never turns a few people into nobody, or most into all."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"1 {one}" if count == 1 else f"{count:,} {many or one + 's'}"


def _spelt_out(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
