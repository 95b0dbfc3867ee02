"""The workbook's first sheet: the page's first screen, for each question."""

from math import ceil
from typing import Any

from rich.cells import cell_len
from xlsxwriter import Workbook

from dissoi.writers.grids import ShareGrid, by_side
from dissoi.writers.headlines import headlines
from dissoi.writers.sheets import HEADING, write_text
from dissoi.writers.wording import Wording

_LABELS, _FIGURES = 90, 20  # the widths of the columns, in characters
_FONT, _LINE = 11, 15  # points


class FindingsSheet:
    def __init__(self, book: Workbook) -> None:
        self._book, self._sheet, self._row = book, book.add_worksheet("Findings"), 0
        self._sheet.hide_gridlines(2)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        self._sheet.set_column(0, 0, _LABELS)
        self._sheet.set_column(1, 64, _FIGURES)

    def add(self, say: Wording) -> None:
        for notice in say.notices:
            self._line(f"{notice.heading}. {notice.text}", bg_color="#FFF6DF")
        self._line(say.title, bold=True, font_size=14)
        for text in (say.who, *headlines(say), ""):
            self._line(text)
        grid = by_side(say)
        self._grid(grid)
        notes = say.coverage, say.counting, say.audit, say.accuracy, grid.key
        for text in ("", " ".join(filter(None, notes)), "", ""):
            self._line(text)

    def _grid(self, grid: ShareGrid) -> None:
        sheet, style = self._sheet, self._book.add_format
        heading = style(HEADING | {"align": "right", "text_wrap": True})
        for at, column in enumerate(grid.columns, 1):
            write_text(sheet, self._row, at, column.heading, heading)
            sheet.write_number(self._row + 1, at, column.people, style({"italic": True}))
        self._line(grid.heading, **HEADING)
        lines = max(ceil(cell_len(column.heading) / _FIGURES) for column in grid.columns)
        sheet.set_row(self._row - 1, _LINE * lines)
        self._line("People", italic=True)
        for line in grid.lines:
            for at, cell in enumerate(line.cells, 1):
                shown = {"num_format": f'"{cell.mark} "0%', "bold": bool(cell.mark)}
                sheet.write_number(self._row, at, cell.share, style(shown | {"valign": "top"}))
            self._line(line.heading)

    def _line(self, text: str, **properties: Any) -> None:
        """Not every spreadsheet program fits a row to its wrapped text."""
        style = self._book.add_format({"text_wrap": True, "valign": "top"} | properties)
        scale = properties.get("font_size", _FONT) / _FONT
        lines = max(ceil(cell_len(text) * scale / _LABELS), 1)
        self._sheet.set_row(self._row, _LINE * scale * lines)
        write_text(self._sheet, self._row, 0, text, style)
        self._row += 1
