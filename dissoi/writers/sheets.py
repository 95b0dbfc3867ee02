"""What every workbook needs: tables, the same bytes on every run, and text that stays text."""

from datetime import datetime
from typing import Any, BinaryIO

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

CELL_UNITS = 32_767  # Excel's limit, in UTF-16 code units
HEADING = {"bold": True, "bottom": 1, "bg_color": "#F4F5F6"}
_CUT = " … [cut: too long for a cell]"
_SHARES = ("share", "low", "high", "precision", "recall")
_WRAPPED = {"quote": 70, "words": 50, "label": 40, "about": 22, "question": 30}
_WIDTHS = _WRAPPED | {
    "answer": 90,
    "text": 90,
    "side": 16,
    "group": 16,
    "subgroup": 20,
    "column": 20,
}


def new_book(content: BinaryIO) -> Workbook:
    book = Workbook(content, {"in_memory": True})
    book.set_properties({"created": datetime(1980, 1, 1)})
    return book


def add_table(book: Workbook, name: str, frame: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format(HEADING | {"text_wrap": True, "valign": "top"})
    for column, (header, values) in enumerate(frame.items()):
        kind = header.removesuffix("_1").removesuffix("_2")
        style: dict[str, Any] = {"valign": "top", "text_wrap": kind in _WRAPPED or name == "About"}
        if kind in _SHARES:
            style["num_format"] = "0.0%"
        width = _WIDTHS.get(kind, min(max(len(header) + 4, 9), 22))
        sheet.set_column(column, column, width, book.add_format(style))
        write_text(sheet, 0, column, header, heading)
        known = values.reset_index(drop=True).dropna()
        for row, value in zip((known.index + 1).tolist(), known.tolist(), strict=True):
            if isinstance(value, str):
                write_text(sheet, row, column, value)
            elif isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            else:
                sheet.write_number(row, column, value)
    sheet.freeze_panes(1, 0)
    if name != "About":
        sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)


def write_text(
    sheet: Worksheet, row: int, column: int, text: str, style: Format | None = None
) -> None:
    """Never as a formula, a link or a number."""
    if len(units := text.encode("utf-16-le", "replace")) > 2 * CELL_UNITS:
        text = units[: 2 * (CELL_UNITS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file unescaped, taking it for its own markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text, style)
