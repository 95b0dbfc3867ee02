"""Results as plain text, for terminals and for `print`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from dissoi.errors import InputError
from dissoi.findings.records import Quote
from dissoi.output import terminal_text
from dissoi.sides.records import Discovery, Inference
from features.markup import plain

if TYPE_CHECKING:
    from dissoi.fitting import Fit
    from dissoi.model import Model
    from dissoi.summary import Summary

_LONGEST_QUOTE = 600


def describe_summary(summary: "Summary") -> str:
    lines = list(_verdict(summary.discovery, summary.inference))
    about = "about " if summary.estimated else ""
    for side in summary.sides:
        lines.append(f"{side.name}: {about}{_people(side.rows)} ({side.share:.0%})")
        if side.words:
            lines.append(f"  Marked by: {', '.join(side.words)}")
        for point in side.points:
            lines.append(f"  {point.number}. {_quoted(point.quote, _people(point.people))}")
        lines.append("")
    if summary.pairs:
        lines.append("Where they answer each other")
    for number, pair in enumerate(summary.pairs, 1):
        for lead, quote in zip((f"{number}.", ""), pair.quotes, strict=True):
            lines.append(f"  {lead:{len(str(number)) + 1}} {quote.side}: {_quoted(quote)}")
    if summary.pairs:
        lines.append("")
    lines += [
        f"Form letter from {_people(letter.people)}: {_quoted(letter.quote)}"
        for letter in summary.campaigns[:5]
    ]
    return _joined([*lines, _statuses(summary.rows), *summary.notes])


def describe_fit(fit: "Fit") -> str:
    lines = [*_verdict(fit.discovery, fit.inference), describe_rows(fit.rows)]
    for name, point in fit.grid.items():
        agreement = f"agreement {point.discovery.agreement:.2f}" if point.discovery else "fitted"
        lines.append(f"{name}: {agreement}{' (kept)' if point.model is fit.model else ''}")
    return _joined([*lines, *fit.notes])


def describe_rows(rows: pd.DataFrame) -> str:
    sizes = rows["side"].value_counts()
    return _joined([*(f"{name}: {size:,} rows" for name, size in sizes.items()), _statuses(rows)])


def describe_model(model: "Model", top: int = 10) -> str:
    if top < 1:
        raise InputError("--top must be at least 1.")
    lines = [model.signature]
    words = model.top_words(top).fillna({"topic": 0, "side": ""})
    for topic, of_topic in words.groupby("topic"):
        lines += ["", f"Topic {topic}" if topic else "Background"]
        for side, cell in of_topic.groupby("side", sort=False):
            lines.append(f"  {side or 'All sides'}: {', '.join(cell['feature'])}")
    return _joined(lines)


def _verdict(discovery: Discovery | None, inference: Inference | None) -> Iterator[str]:
    if discovery:
        yield f"{discovery.verdict} (Agreement between restarts: {discovery.agreement:.2f}.)"
        for split in discovery.splits if len(discovery.splits) > 1 else []:
            groups = zip(split.shares, split.words, strict=True)
            described = " | ".join(f"{share:.0%} {', '.join(words)}" for share, words in groups)
            shown = " (shown)" if split.number == discovery.split else ""
            yield f"  --split {split.number}{shown}: {described}"
        yield ""
    if inference:
        yield from (inference.verdict, "")


def _quoted(quote: Quote, *remarks: str) -> str:
    text = plain(quote.text)
    shown = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
    return f'"{shown}" ({"; ".join([f"row {quote.row}", *remarks])})'


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def _statuses(rows: pd.DataFrame) -> str:
    counts = rows["status"].value_counts()
    return f"{len(rows):,} rows: " + ", ".join(f"{n:,} {status}" for status, n in counts.items())


def _joined(lines: list[str]) -> str:
    return terminal_text("\n".join(lines))
