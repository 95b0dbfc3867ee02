"""Results as plain text, for terminals and for `print`."""

from collections.abc import Iterator

import pandas as pd

from dissoi.results.findings import Quote
from dissoi.results.fit import FitRecord
from dissoi.results.sides import Discovery, Inference
from dissoi.results.summary import SummaryRecord
from dissoi.tables.output import terminal_text
from dissoi.writers.text import QUOTE, cut_short, percent
from dissoi.writers.wording import NOT_SIDES, UNSTABLE, Wording
from features.markup import plain


def describe_summary(summary: SummaryRecord) -> str:
    say = Wording(summary)
    lines = [*_verdict(summary.discovery, summary.inference), say.who, ""]
    for side in summary.sides:
        lines.append(f"{side.name}: {say.people(side.rows)} ({percent(side.share)})")
        if side.words:
            lines.append(f"  Marked by: {', '.join(side.words)}")
        lines += [f"  {p.number}. {_quoted(p.quote, say.making(p))}" for p in side.points]
        lines.append("")
    names = [say.briefly(side.name) for side in summary.sides]
    sections = {
        say.pairs_heading: [
            f"{f'{number}.' * (at == 0):3} {say.briefly(quote.side)}: {_quoted(quote)}"
            for number, pair in enumerate(summary.pairs, 1)
            for at, quote in enumerate(pair.quotes)
        ],
        "Points left unanswered": [
            f"{say.briefly(point.quote.side)}: {_quoted(point.quote)}" for point in say.unanswered
        ],
        "Themes": [f"{theme.number}. {theme.label}" for theme in summary.themes],
        say.subgroups_heading: [
            f"{name}: " + ", ".join(map(" ".join, zip(names, shares, strict=True)))
            for name, *shares in say.subgroups
        ],
        "Largest form letters": [
            _quoted(letter.quote, f"{letter.people:,} people") for letter in summary.campaigns[:5]
        ],
    }
    for heading, items in sections.items():
        if items:
            lines += [heading, *(f"  {item}" for item in items), ""]
    return _joined([*lines, _statuses(summary.rows), *summary.notes])


def describe_fit(fit: FitRecord, kept: str | None) -> str:
    lines = [*_verdict(fit.discovery, fit.inference), describe_rows(fit.rows)]
    for name, point in fit.grid.items():
        measure = "fitted" if point.accuracy is None else f"accuracy {point.accuracy:.2f}"
        measure = f"agreement {point.discovery.agreement:.2f}" if point.discovery else measure
        lines.append(f"{name}: {measure}{' (kept)' if name == kept else ''}")
    return _joined([*lines, *fit.notes])


def describe_rows(rows: pd.DataFrame) -> str:
    sizes = rows["side"][rows["status"].isin(["given", "estimated"])].value_counts()
    return _joined([*(f"{name}: {size:,} rows" for name, size in sizes.items()), _statuses(rows)])


def _verdict(discovery: Discovery | None, inference: Inference | None) -> Iterator[str]:
    if discovery:
        if not discovery.stable:
            yield f"{UNSTABLE}. {NOT_SIDES}"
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
    shown = cut_short(plain(quote.text), QUOTE)
    return f'"{shown}" ({"; ".join([f"row {quote.row}", *remarks])})'


def _statuses(rows: pd.DataFrame) -> str:
    counts = rows["status"].value_counts()
    return f"{len(rows):,} rows: " + ", ".join(f"{n:,} {status}" for status, n in counts.items())


def _joined(lines: list[str]) -> str:
    return terminal_text("\n".join(lines))
