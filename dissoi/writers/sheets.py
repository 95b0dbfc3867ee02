"""What every workbook needs: the same bytes on every run, and text that stays text."""

from datetime import datetime
from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

CELL_UNITS = 32_767  # Excel's limit, in UTF-16 code units
HEADING = {"bold": True, "bottom": 1, "bg_color": "#F4F5F6"}
_CUT = " … [cut: too long for a cell]"


def new_book(content: BinaryIO) -> Workbook:
    book = Workbook(content, {"in_memory": True})
    book.set_properties({"created": datetime(1980, 1, 1)})
    return book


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
