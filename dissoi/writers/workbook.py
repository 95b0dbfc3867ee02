"""summary.xlsx: the summary's tables and, up to a size, every row with its answer."""

from datetime import datetime
from io import BytesIO

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from dissoi.results.summary import SummaryRecord
from dissoi.writers.tables import TABLES, to_frame
from dissoi.writers.wording import Wording

MAX_ROWS, MAX_CHARACTERS = 10_000, 10_000_000  # on one sheet
_CELL_UNITS = 32_767  # Excel's limit, in UTF-16 code units
_CUT = " … [cut: too long for a cell]"
_SHARES = ("share", "low", "high")
_WIDTHS = {"quote": 70, "answer": 90, "words": 50, "text": 110, "label": 30, "about": 22}
_WIDTHS |= {
    "side": 16,
    "group": 16,
    "subgroup": 20,
    "status": 13,
    "probability": 13,
    "unmatched": 13,
}


def render_workbook(summary: SummaryRecord) -> bytes:
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(1980, 1, 1)})  # the same bytes on every run
        for name, frame in _sheets(summary).items():
            _add_sheet(book, name.capitalize(), frame)
    return content.getvalue()


def _sheets(summary: SummaryRecord) -> dict[str, pd.DataFrame]:
    say = Wording(summary)
    sheets = {table: to_frame(summary, table) for table in TABLES}
    if sheets["subgroups"].empty:
        del sheets["subgroups"]
    sheets |= {"rows": _rows(summary), "about": _about(summary, say)}
    if say.unstable:
        sheets = {"about": sheets.pop("about"), "groups": sheets.pop("sides"), **sheets}
    headers = {f"side{suffix}": say.side + suffix for suffix in ("", "_1", "_2")}
    if summary.estimated:
        headers["people"] = "people (estimate)"
    return {
        name: frame.rename(columns=headers) if len(frame) <= MAX_ROWS else _pointer("summary.json")
        for name, frame in sheets.items()
    }


def _pointer(files: str) -> pd.DataFrame:
    limit = f"{MAX_ROWS:,} rows or {MAX_CHARACTERS:,} characters"
    return pd.DataFrame({"text": [f"This table is past the limit of {limit}. See {files}."]})


def _rows(summary: SummaryRecord) -> pd.DataFrame:
    if len(summary.rows) > MAX_ROWS or sum(map(len, summary.texts)) > MAX_CHARACTERS:
        return _pointer("rows.csv and points.csv")
    rows = summary.rows.copy()
    rows["point"] = rows["row"].map(summary.point_rows.set_index("row")["point"])
    for values in list(summary.respondents.subgroups.values())[:1]:
        rows["subgroup"] = values
    if "weight" in summary.columns:
        rows["weight"] = summary.respondents.weights
    return rows.assign(answer=summary.texts)


def _about(summary: SummaryRecord, say: Wording) -> pd.DataFrame:
    lines = [
        *([say.verdict] if say.verdict else []),
        *(("Question", question) for question in say.questions),
        ("Who answered", say.who),
        ("Points", say.points_note),
        *(("Set aside", f"{reason}: {rows:,}") for reason, rows, _ in say.set_aside),
        *(("Method", paragraph) for paragraph in say.method),
        ("Low and high", "The ends of a share’s likely range."),
        *(("Note", note) for note in summary.notes),
        *((f"Column: {role.lower()}", header) for role, header in say.columns.items()),
        ("Signature", summary.signature),
    ]
    return pd.DataFrame(lines, columns=["about", "text"])


def _add_sheet(book: Workbook, name: str, frame: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#F4F5F6"})
    for column, (header, values) in enumerate(frame.items()):
        kind = header.removesuffix("_1").removesuffix("_2")
        style = {"valign": "top", "text_wrap": kind in _WIDTHS and kind != "answer"}
        if kind in _SHARES:
            style["num_format"] = "0.0%"
        width = _WIDTHS.get(kind, max(len(header) + 4, 9))
        sheet.set_column(column, column, width, book.add_format(style))
        _write_text(sheet, 0, column, header, heading)
        for row, (value, known) in enumerate(zip(values.tolist(), values.notna(), strict=True), 1):
            if isinstance(value, str):
                _write_text(sheet, row, column, value)
            elif known:
                sheet.write(row, column, value)
    sheet.freeze_panes(1, 0)
    if "text" not in frame:
        sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)


def _write_text(
    sheet: Worksheet, row: int, column: int, text: str, style: Format | None = None
) -> None:
    """Never as a formula, a link or a number."""
    if len(units := text.encode("utf-16-le", "replace")) > 2 * _CELL_UNITS:
        text = units[: 2 * (_CELL_UNITS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file unescaped, taking it for its own markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text, style)
