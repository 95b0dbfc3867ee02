"""audit.xlsx: the whole table, with a random sample on top to tick and correct."""

from io import BytesIO

import numpy as np
import pandas as pd

from dissoi.errors import InputError
from dissoi.results.coding import CHECKED, PROPOSED, SAMPLE, TICK
from dissoi.writers.sheets import CELL_UNITS, HEADING, new_book, write_text

MAX_ROWS = 1_048_575  # Excel's, below a header
_TEXT = 1  # the column with the answers
_TIPS = {
    CHECKED: "Correct the row's ticks, then type x here. Rows without an x here do not count. "
    "Work down from the top, and skip none.",
    PROPOSED: "Only for reading. To correct it, change the ticks to the right.",
    TICK: f"x if the answer makes this point. To add a point, head a column '{TICK} its label'.",
}


def refuse_oversized(table: pd.DataFrame) -> None:
    if len(table) > MAX_ROWS:
        raise InputError(f"A worksheet holds {MAX_ROWS:,} rows, and the table has {len(table):,}.")
    for header, cells in table.items():
        for row in np.flatnonzero(cells.str.len() > CELL_UNITS // 2):
            if len(cells.iloc[row].encode("utf-16-le")) > 2 * CELL_UNITS:
                raise InputError(
                    f"Row {row + 1} is too long for a worksheet's cell in the column {header!r}."
                )


def render_audit(table: pd.DataFrame) -> bytes:
    content, n_drawn = BytesIO(), int(table[SAMPLE].sum())
    with new_book(content) as book:
        sheet = book.add_worksheet("Audit")
        wrapped = {"valign": "top", "text_wrap": True}
        heading, prose = book.add_format(HEADING | wrapped), book.add_format(wrapped)
        box = {"align": "center", "valign": "top", "border": 1, "border_color": "#D0D4D9"}
        to_fill = book.add_format(box | {"bg_color": "#FFF8DC"})
        ticked = {"type": "no_blanks", "format": book.add_format({"bg_color": "#CFE8D5"})}
        for column, (header, cells) in enumerate(table.items()):
            kind = TICK if header.startswith(TICK) else header
            is_box, is_prose = kind in (CHECKED, TICK), column == _TEXT or kind == PROPOSED
            style = to_fill if is_box else prose if is_prose else None
            sheet.set_column(column, column, 55 if column == _TEXT else 35 if is_prose else 15)
            write_text(sheet, 0, column, header, heading)
            if is_box:
                sheet.write_column(1, column, [None] * n_drawn, style)
                sheet.conditional_format(1, column, len(table), column, ticked)
            if kind in _TIPS:
                tip = {"validate": "any", "input_message": _TIPS[kind]}
                if kind == PROPOSED:  # typing there would change nothing, so it is turned away
                    tip |= {"validate": "custom", "value": "=FALSE", "error_message": _TIPS[kind]}
                sheet.data_validation(1, column, n_drawn if kind == PROPOSED else 1, column, tip)
            filled = np.flatnonzero(cells != "")
            for row, cell in zip(filled.tolist(), cells.iloc[filled].tolist(), strict=True):
                if isinstance(cell, str):
                    write_text(sheet, row + 1, column, cell, style if row < n_drawn else None)
                else:
                    sheet.write_number(row + 1, column, cell)
        sheet.set_row(0, 90)
        sheet.freeze_panes(1, _TEXT + 1)
        sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
    return content.getvalue()
