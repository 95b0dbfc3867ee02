"""Results as plain text, for terminals and for `print`."""

from collections.abc import Iterator

import pandas as pd
from rich.cells import cell_len

from dissoi.results.fit import FitRecord
from dissoi.results.sides import Discovery, Inference
from dissoi.tables.output import terminal_text
from dissoi.writers.outline import Block, Heading, Items, TextTable, outline
from dissoi.writers.text import cut_short
from dissoi.writers.wording import Notice, Result, discovery_heading, questions_of

_COLUMN, _LABEL = 24, 90  # characters


def describe_summary(result: Result) -> str:
    lines = [line for block in outline(result, brief=True) for line in _block(block)]
    questions = questions_of(result)
    for number, summary in enumerate(questions, 1):
        lines += ["", f"Question {number}: " * (len(questions) > 1) + _statuses(summary.rows)]
        if summary.discovery:
            lines += _splits(summary.discovery, in_use=len(summary.sides) > 1)
        lines += summary.notes
    return _joined(lines).lstrip("\n")


def describe_fit(fit: FitRecord) -> str:
    lines = [*_verdict(fit.discovery, fit.inference), describe_rows(fit.rows)]
    for (name, point), scores in zip(fit.grid.items(), fit.scores.to_dict("records"), strict=False):
        measures = {"accuracy": point.accuracy}
        measures["agreement"] = point.discovery.agreement if point.discovery else None
        measures |= {column: scores[column] for column in ("perplexity", "stability", "npmi")}
        known = (f"{what} {value:.2f}" for what, value in measures.items() if pd.notna(value))
        lines.append(
            f"{name}: {', '.join(known)}{' (recommended, and kept)' * scores['recommended']}"
        )
    topics = fit.topics.drop_duplicates("topic")
    lines += [f"Topic {line.topic}: {line.words}" for line in topics.itertuples() if line.words]
    return _joined([*lines, *fit.notes])


def describe_rows(rows: pd.DataFrame) -> str:
    sizes = rows["side"][rows["status"].isin(["given", "estimated"])].value_counts()
    return _joined([*(f"{name}: {size:,} rows" for name, size in sizes.items()), _statuses(rows)])


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading(level, text):
            yield from ("", text, *["=" * min(cell_len(text), 80)] * (level == 1))
        case Notice(heading, text):
            yield f"{heading}. {text}"
        case TextTable(lines):
            # The labels come last, where their length moves nothing.
            cells = [[_figure(cell) for cell in line[1:]] for line in lines]
            widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
            for line, figures in zip(lines, cells, strict=True):
                padded = (f + " " * (w - cell_len(f)) for f, w in zip(figures, widths, strict=True))
                yield "  ".join(["", *padded, cut_short(line[0], _LABEL)]).rstrip()
        case Items(items, numbered):
            for number, item in enumerate(items, 1):
                bullet = f"{number}." if numbered else "-"
                for at, entry in enumerate(item):
                    start = " " * len(bullet) if at else bullet
                    yield f"  {start} {': '.join(filter(None, entry))}"
        case _:
            yield str(block)


def _figure(cell: str) -> str:
    """Percentages line up at their sign."""
    number, sign, mark = cell.partition("%")
    return f"{number:>3}%{mark}" if sign else cut_short(cell, _COLUMN)


def _verdict(discovery: Discovery | None, inference: Inference | None) -> Iterator[str]:
    if discovery:
        yield from (f"{discovery_heading(discovery)}. {discovery.verdict}", *_splits(discovery), "")
    if inference:
        yield from (inference.verdict, "")


def _splits(discovery: Discovery, in_use: bool = True) -> Iterator[str]:
    """For the analyst, who has a command line."""
    yield f"Agreement between attempts: {discovery.agreement:.2f}. {discovery.advice}".strip()
    for split in discovery.splits if len(discovery.splits) > 1 else []:
        groups = zip(split.shares, split.words, strict=True)
        described = " | ".join(f"{share:.0%} {', '.join(words)}" for share, words in groups)
        shown = " (shown)" if in_use and split.number == discovery.split else ""
        yield f"  --split {split.number}{shown}: {described}"


def _statuses(rows: pd.DataFrame) -> str:
    counts = rows["status"].value_counts()
    return f"{len(rows):,} rows: " + ", ".join(f"{n:,} {status}" for status, n in counts.items())


def _joined(lines: list[str]) -> str:
    return terminal_text("\n".join(lines))
