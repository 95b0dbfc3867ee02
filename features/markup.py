"""The layout that web forms leave in text: tags, entities and hard line wraps."""

import html
import re

# Named tags only, so that "x < y and y > z" stays text.
_ATTRIBUTES = r"""(?:\s+[a-z-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>"""
_BLOCK_TAG = rf"</?(?:p|div|li|ul|ol){_ATTRIBUTES}"
_INLINE_TAG = rf"</?(?:a|b|i|u|em|strong|span|font){_ATTRIBUTES}"
_BREAK_TAG = r"</?br\s*/?>"
TAG = rf"(?i){_BLOCK_TAG}|{_INLINE_TAG}|{_BREAK_TAG}"

_ENTITY = re.compile(r"&#?\w+;")
_LINE_END = rf"(?:\r\n|\r(?!\n)|\n|{_BREAK_TAG}(?:\r?\n)?+)"
_LAYOUT = re.compile(
    rf"(?P<paragraph>{_LINE_END}(?:[ \t]*+{_LINE_END})+|{_BLOCK_TAG})"
    rf"|(?P<bullet>(?:^|{_LINE_END})[ \t]*+(?:[-*•]|\d\d?[.)])[ \t])"
    rf"|{_LINE_END}|{_INLINE_TAG}",
    re.IGNORECASE,
)


def blank_layout(text: str) -> str:
    """Turn layout into white space of the same length, so that offsets still fit the original.

    Paragraphs and list items are left apart by an empty line; any other line end is a space.
    """
    if "\n" not in text and "<" not in text and "\r" not in text:
        return text
    return _LAYOUT.sub(lambda found: ("\n\n" if found.lastgroup else "").ljust(len(found[0])), text)


def unescape(text: str) -> str:
    """Only whole entities: the "&sect" of "?page=1&section=2" is text."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def plain(text: str) -> str:
    """The text on one line as a reader would see it, for display."""
    return " ".join(unescape(re.sub(TAG, " ", text)).split())
