"""summary.md: the report as plain text, to paste into a document or a wiki."""

import re

from dissoi.tables.output import terminal_text
from dissoi.writers.outline import Block, Entry, Heading, Items, TextTable, outline
from dissoi.writers.text import name
from dissoi.writers.wording import Notice, Result

_PARAGRAPH = 2_000  # characters
# Inline markup, what would start a list, and what would make an address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|#~${}@]|^[-+=]|:(?=//)|(?<=www)\.")


def render_markdown(result: Result) -> bytes:
    blocks = map(_block, outline(result, brief=False))
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_inline(text)}"
        case Notice(heading, text):
            return f"> **{heading}.** {_inline(text)}"
        case TextTable([header, *lines]):
            rows = [header, *lines]
            written = [f"| {' | '.join(map(_inline, row))} |" for row in rows]
            return "\n".join([written[0], "|" + " --- |" * len(header), *written[1:]])
        case Items(items, numbered):
            bullets = (f"{at}. " if numbered else "- " for at in range(1, len(items) + 1))
            return "\n".join(
                bullet + f"\\\n{' ' * len(bullet)}".join(map(_entry, item))
                for bullet, item in zip(bullets, items, strict=True)
            )
    return _start(str(block))


def _entry(entry: Entry) -> str:
    if not entry.lead:
        return _start(entry.text)
    return ": ".join(filter(None, [f"**{_inline(entry.lead)}**", _inline(entry.text)]))


def _start(text: str) -> str:
    """At the start of a line, where "1. " would begin a list."""
    return re.sub(r"^\d+(?=[.)]( |$))", r"\g<0>\\", _inline(text))


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", terminal_text(name(text, _PARAGRAPH)))
