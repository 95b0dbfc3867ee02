"""Results as plain text, for terminals and for `print`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from dissoi.errors import InputError
from dissoi.findings.records import Quote
from dissoi.output import terminal_text
from dissoi.report.text import QUOTE, clipped, percent
from dissoi.report.wording import NOT_SIDES, UNSTABLE, Wording
from dissoi.sides.records import Discovery, Inference
from features.markup import plain

if TYPE_CHECKING:
    from dissoi.fitting import Fit
    from dissoi.model import Model
    from dissoi.summary import Summary


def describe_summary(summary: "Summary") -> str:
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


def describe_fit(fit: "Fit") -> str:
    lines = [*_verdict(fit.discovery, fit.inference), describe_rows(fit.rows)]
    for name, point in fit.grid.items():
        measure = "fitted" if point.accuracy is None else f"accuracy {point.accuracy:.2f}"
        measure = f"agreement {point.discovery.agreement:.2f}" if point.discovery else measure
        lines.append(f"{name}: {measure}{' (kept)' if point.model is fit.model else ''}")
    return _joined([*lines, *fit.notes])


def describe_rows(rows: pd.DataFrame) -> str:
    sizes = rows["side"][rows["status"].isin(["given", "estimated"])].value_counts()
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
    shown = clipped(plain(quote.text), QUOTE)
    return f'"{shown}" ({"; ".join([f"row {quote.row}", *remarks])})'


def _statuses(rows: pd.DataFrame) -> str:
    counts = rows["status"].value_counts()
    return f"{len(rows):,} rows: " + ", ".join(f"{n:,} {status}" for status, n in counts.items())


def _joined(lines: list[str]) -> str:
    return terminal_text("\n".join(lines))
