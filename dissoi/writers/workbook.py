"""summary.xlsx: the findings, the summary's tables and, up to a size, every row."""

from collections.abc import Iterator
from io import BytesIO

import pandas as pd

from dissoi.coding.wide import wide_table
from dissoi.writers.banner import add_banner
from dissoi.writers.disclosure import shown_subgroups
from dissoi.writers.findings_sheet import FindingsSheet
from dissoi.writers.method import columns_read, method, set_aside_table
from dissoi.writers.sheets import add_table, new_book
from dissoi.writers.tables import TABLES, to_frame
from dissoi.writers.wording import Result, Wording, wordings

MAX_ROWS, MAX_CHARACTERS = 10_000, 10_000_000  # on one sheet
_EVEN_IF_EMPTY = ("sides", "points", "pairs", "themes")


def render_workbook(result: Result) -> bytes:
    content, parts = BytesIO(), wordings(result)
    with new_book(content) as book:
        findings = FindingsSheet(book)
        for say in parts:
            findings.add(say)
            add_banner(book, say.summary, _numbered("Banner", say))
        for name, frame in _tables(result, parts):
            add_table(book, name, frame)
    return content.getvalue()


def _tables(result: Result, parts: list[Wording]) -> Iterator[tuple[str, pd.DataFrame]]:
    side = "group" if any(say.only_groups for say in parts) else "side"
    headers = {f"side{suffix}": side + suffix for suffix in ("", "_1", "_2")}
    if any(say.is_estimated for say in parts):
        headers["people"] = "people (estimate)"
    for table in TABLES:
        frame = to_frame(result, table).rename(columns=headers)
        if table == "frame":
            frame = frame.fillna({side: "Everyone"}).dropna(axis=1, how="all")
        if "audited" in frame:
            frame["audited"] = frame["audited"].map(lambda rows: "yes" if rows else "no")
        if len(frame) or table in _EVEN_IF_EMPTY:
            name = table.replace("sides", f"{side}s").replace("_", " ").capitalize()
            yield name, frame if len(frame) <= MAX_ROWS else _pointer("summary.json")
    subgroups = shown_subgroups(parts)
    for say in parts:
        summary = say.summary
        if len(summary.rows) > MAX_ROWS or sum(map(len, summary.texts)) > MAX_CHARACTERS:
            yield _numbered("Rows", say), _pointer("rows.csv, points.csv and wide.csv")
            continue
        ids = summary.respondents.ids  # not those as typed, which may be contact details
        yield _numbered("Rows", say), _rows(say, subgroups).assign(id=ids)
        if summary.points:
            yield _numbered("Wide", say), wide_table(summary).assign(id=ids)
    about = [line for say in parts for line in _about(say)]
    yield "About", pd.DataFrame(about, columns=["about", "text"])


def _numbered(name: str, say: Wording) -> str:
    return f"{name} {say.number}" if say.number else name


def _pointer(files: str) -> pd.DataFrame:
    limit = f"{MAX_ROWS:,} rows or {MAX_CHARACTERS:,} characters"
    return pd.DataFrame({"text": [f"This table is past the limit of {limit}. See {files}."]})


def _rows(say: Wording, subgroups: dict[str, pd.Categorical]) -> pd.DataFrame:
    summary = say.summary
    rows = summary.rows.rename(columns={"side": say.side})
    for header, values in subgroups.items():
        rows["subgroup" if len(subgroups) == 1 else f"subgroup: {header}"] = values
    if "weight" in summary.columns:
        rows["weight"] = summary.respondents.weights
    return rows.assign(answer=summary.texts)


def _about(say: Wording) -> Iterator[tuple[str, str]]:
    summary = say.summary
    yield _numbered("Question", say), summary.question
    yield from say.notices
    yield "Who answered", say.who
    yield "Audit", say.audit
    yield from ((one.heading, one.lead) for one in say.pair_lists)
    yield from (("Set aside", f"{why}: {rows}") for why, rows, _ in set_aside_table(say)[1:])
    yield from (("Method", paragraph) for paragraph in method(say))
    yield "Low and high", "The ends of a share’s likely range."
    yield from (("Note", note) for note in summary.notes)
    yield from ((f"Column: {role.lower()}", header) for role, header in columns_read(say).items())
    yield "Signature", summary.signature
