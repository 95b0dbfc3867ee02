"""What a text holds besides its words: HTML, hard line wraps, and notes of what was removed."""

import html
import re
from collections.abc import Callable
from html.parser import HTMLParser

import pyarrow as pa
import pyarrow.compute as pc

REMOVED = r"\[(?:e-mail|phone|address|signature) removed\]"

# Only these are tags, so that "<Ana>" and "x <y and z> w" stay text.
_BLOCKS = """address article aside blockquote body caption center dd div dl dt figcaption figure
footer h1 h2 h3 h4 h5 h6 head header hr html li main nav ol p pre section table tbody tfoot thead
title tr ul"""
_INLINE = """a abbr b big cite code col colgroup del em font i img ins link mark meta o:p q s small
span strike strong style sub sup td th tt u wbr"""
_LAYOUT_OF = dict.fromkeys(_BLOCKS.split(), "\n\n") | dict.fromkeys(_INLINE.split(), "")
_LAYOUT_OF["br"] = "\n"

_ENTITY = re.compile(r"&#?\w+;")
_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_LINES = re.compile(
    rf"(?P<paragraph>{_LINE_END}(?:[ \t]*+{_LINE_END})+)"
    rf"|(?P<bullet>(?:^|{_LINE_END})[ \t]*+(?:[-*•]|\d\d?[.)])[ \t])|{_LINE_END}"
)


class _Blanker(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ("style",)  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        super().__init__(convert_charrefs=False)
        self.text, self.characters = text, list(text)
        # On one line, the parser's column is an offset. Entities are not its business here.
        self.feed(text.replace("\n", " ").replace("&", " "))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_prose = attrs and all(value is None for _, value in attrs)  # "a <b and c> d"
        if tag in _LAYOUT_OF and not is_prose:
            self._blank(len(self.get_starttag_text() or ""), _LAYOUT_OF[tag])

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag: str) -> None:
        if tag in _LAYOUT_OF:
            self._blank_through(">", _LAYOUT_OF[tag])

    def handle_decl(self, decl: str) -> None:
        self._blank_through(">")

    def handle_comment(self, data: str) -> None:
        if self.text.startswith("<!--", self.getpos()[1]):
            self._blank_through("-->")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:
            self._blank(len(data))

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        return i + 1  # "<![" is text; some versions of the parser raise on it

    def _blank_through(self, end: str, layout: str = "") -> None:
        start = self.getpos()[1]
        if (found := self.text.find(end, start)) >= 0:
            self._blank(found + len(end) - start, layout)

    def _blank(self, length: int, layout: str = "") -> None:
        start = self.getpos()[1]
        if layout == "\n" and self.text.startswith(("\n", "\r"), start + length):
            layout = ""  # "<br>" before a line end is that same line end
        self.characters[start : start + length] = layout.ljust(length)


def blank_tags(text: str) -> str:
    """Turn tags into the line ends that they stand for, padded so that offsets still fit."""
    return "".join(_Blanker(text).characters) if "<" in text and ">" in text else text


def blank_layout(text: str) -> str:
    """Turn layout into white space of the same length, so that offsets still fit the original.

    Paragraphs and list items are left apart by an empty line; any other line end is a space.
    """
    text = blank_tags(text)
    if "\n" not in text and "\r" not in text:
        return text
    return _LINES.sub(lambda found: ("\n\n" if found.lastgroup else "").ljust(len(found[0])), text)


def untagged(texts: pa.Array) -> pa.Array:
    """The texts without tags or notes of removal. Entities stay."""
    return rewritten(texts, rf"<|{REMOVED}", lambda text: re.sub(REMOVED, " ", blank_tags(text)))


def rewritten(texts: pa.Array, pattern: str, change: Callable[[str], str]) -> pa.Array:
    """Apply a slow change to just those texts that match a pattern."""
    among = pc.match_substring_regex(texts, pattern)
    if not among.true_count:
        return texts
    changed = pa.array(map(change, texts.filter(among).to_pylist()), texts.type)
    return pc.replace_with_mask(texts, among, changed)


def unescape(text: str) -> str:
    """Only whole entities: the "&sect" of "?page=1&section=2" is text."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def plain(text: str) -> str:
    """The text on one line as a reader would see it, for display."""
    return " ".join(unescape(blank_tags(text)).split())


def bare(text: str) -> str:
    """The writer's words alone, for a model: `plain`, less the notes of what was removed."""
    return plain(re.sub(REMOVED, " ", text))
