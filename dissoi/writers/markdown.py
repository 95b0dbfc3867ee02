"""summary.md: the report as plain text, to paste into a document or a wiki."""

import re
from collections.abc import Iterable, Iterator

from dissoi.results.findings import Pair, Quote, SidePoint
from dissoi.results.summary import SummaryRecord
from dissoi.tables.output import terminal_text
from dissoi.writers.text import QUOTE, counted, name, percent, tidy
from dissoi.writers.wording import Wording

_FORM_LETTERS = 64
_SENTENCES = 2_000  # characters of a verdict or note
# Inline markup, what would start a list, and what would make an address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|#~${}@]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=//)|(?<=www)\.")


def render_markdown(summary: SummaryRecord) -> bytes:
    return ("\n\n".join(filter(None, _blocks(summary, Wording(summary)))) + "\n").encode()


def _blocks(summary: SummaryRecord, say: Wording) -> Iterator[str]:
    if say.verdict:
        yield f"> **{say.verdict.heading}.** {_text(say.verdict.text)}"
    yield f"# {_text(say.title)}"
    yield from map(_text, [*say.questions[1:], say.who])
    yield _table(
        [say.side.capitalize(), "People", "Share", "Likely range"],
        (
            [
                name(side.name),
                say.people(side.rows),
                percent(side.share),
                say.interval(side.interval),
            ]
            for side in summary.sides
        ),
    )
    yield from ("## Main points", say.points_note)
    for side in summary.sides:
        yield f"### {_name(side.name)}"
        yield "\n".join(f"{point.number}. {_point(point, say)}" for point in side.points)
        if rest := side.unmatched.people:
            share = percent(side.unmatched.share)
            yield _text(f"Under none of these points: {say.people(rest)} ({share}).")
    if summary.pairs:
        yield from (f"## {say.pairs_heading}", _pairs(summary.pairs, say))
    if say.unanswered:
        yield "## Points left unanswered"
        yield "\n".join(f"- {_named(point.quote, say)}" for point in say.unanswered)
    yield from _themes(summary, say)
    if marked := [side for side in summary.sides if side.words]:
        yield f"## Words that mark each {say.side}"
        yield "\n".join(f"- **{_name(side.name)}**: {_words(side.words)}" for side in marked)
    if say.subgroups:
        yield f"## {_text(say.subgroups_heading)}"
        yield _table(["Subgroup", *(_name(side.name) for side in summary.sides)], say.subgroups)
    if summary.campaigns:
        yield "## Form letters"
        yield "\n".join(
            f"- Sent by {counted(letter.people, 'person', 'people')}: {_quoted(letter.quote)}"
            for letter in summary.campaigns[:_FORM_LETTERS]
        )
        if len(summary.campaigns) > _FORM_LETTERS:
            yield f"Showing {_FORM_LETTERS} of {len(summary.campaigns):,}. All are in summary.json."
    if say.set_aside:
        lines = ([reason, f"{rows:,}", which] for reason, rows, which in say.set_aside)
        yield from ("## Rows set aside", _table(["Reason", "Rows", "Which"], lines))
    yield "## How this report was made"
    yield from map(_text, [*say.method, *summary.notes])
    yield _table(["Read as", "Column"], map(list, say.columns.items()))
    yield _text(f"Signature: {summary.signature}")


def _themes(summary: SummaryRecord, say: Wording) -> Iterator[str]:
    if summary.themes:
        yield "## Themes"
        yield f"The estimated share of each {say.side} whose answer is mainly about the theme."
    for theme in summary.themes:
        yield f"### {_text(say.theme(theme.number))}"
        yield "\n".join(
            f"- **{_name(say.briefly(side.name))}**: {_text(percent(side.share))},"
            + f" {say.people(side.people)}."
            + (f" Often says: {_words(side.words)}." if side.words else "")
            + "".join(f"\n  - {_quoted(quote)}" for quote in side.quotes)
            for side in theme.sides
        )
        yield _pairs(theme.pairs, say)


def _pairs(pairs: list[Pair], say: Wording) -> str:
    return "\n".join(
        f"{number}. " + f"\\\n{' ' * len(f'{number}. ')}".join(_named(q, say) for q in pair.quotes)
        for number, pair in enumerate(pairs, 1)
    )


def _point(point: SidePoint, say: Wording) -> str:
    count = f"{say.making(point)}, {percent(point.share)}"
    copies = f", of whom {point.copies:,} repeating another’s answer" if point.copies else ""
    return f"{_quoted(point.quote)}: **{_text(count)}**{copies}"


def _named(quote: Quote, say: Wording) -> str:
    return f"**{_name(say.briefly(quote.side))}**: {_quoted(quote)}"


def _quoted(quote: Quote) -> str:
    return f"“{_text(tidy(quote.text, QUOTE))}” (row {quote.row})"


def _words(words: list[str]) -> str:
    return ", ".join(map(_name, words))


def _table(headers: list[str], lines: Iterable[list[str]]) -> str:
    rows = [headers, ["---"] * len(headers), *(list(map(_text, line)) for line in lines)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _name(text: str) -> str:
    return _text(name(text))


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", terminal_text(name(text, _SENTENCES)))
