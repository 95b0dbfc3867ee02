"""The banner table as survey firms print it: a line each for count, share and letters."""

from xlsxwriter import Workbook

from dissoi.coding.banner import banner_table
from dissoi.coding.crosstabs import MAX_COMPARED
from dissoi.coding.subgroups import SMALLEST_BASE
from dissoi.results.summary import SummaryRecord
from dissoi.writers.sheets import HEADING, write_text

_TOP = 5  # the question, the columns, their groups, the letters and the bases
_SMALL_BASE = 30
_MAX_GROUPS = 1_000


def add_banner(book: Workbook, summary: SummaryRecord, name: str) -> None:
    sheet, table = book.add_worksheet(name), banner_table(summary)
    write_text(sheet, 0, 0, summary.question, book.add_format({"bold": True, "font_size": 13}))
    points = [cells for _, cells in table.groupby("point", sort=False)]
    if not points or len(points[0]) > _MAX_GROUPS:
        write_text(sheet, 1, 0, "There are no points, or too many groups. See summary.json.")
        return

    def style(**properties: object) -> object:
        return book.add_format({"align": "center", "valign": "top"} | properties)

    left, heading = style(align="left", text_wrap=True), style(**HEADING, text_wrap=True)
    count, share, letters = style(num_format="#,##0"), style(num_format="0%"), style(bold=True)
    small, spanning = style(num_format='0"*"'), style(bold=True, align="left", left=1)
    write_text(sheet, 4, 0, "Base: people who answered", left)
    previous = ""
    for at, group in enumerate(points[0].itertuples(), 1):
        write_text(sheet, 1, at, "" if group.column == previous else group.column, spanning)
        write_text(sheet, 2, at, group.group, heading)
        write_text(sheet, 3, at, group.letter and f"({group.letter})", count)
        sheet.write_number(4, at, group.base, small if group.base < _SMALL_BASE else count)
        previous = group.column
    for number, cells in enumerate(points):
        row = _TOP + 3 * number
        sheet.merge_range(row, 0, row + 2, 0, "", left)
        write_text(sheet, row, 0, cells["label"].iloc[0], left)
        sheet.write_row(row, 1, cells["people"].tolist(), count)
        sheet.write_row(row + 1, 1, cells["share"].tolist(), share)
        sheet.write_row(row + 2, 1, cells["higher_than"].tolist(), letters)
    for row, note in enumerate(_notes(summary), _TOP + 3 * len(points) + 1):
        write_text(sheet, row, 0, note)
    sheet.set_column(0, 0, 60)
    sheet.set_column(1, len(points[0]), 13)
    sheet.freeze_panes(_TOP, 1)
    sheet.set_landscape()
    sheet.repeat_rows(0, _TOP - 1)
    sheet.repeat_columns(0)


def _notes(summary: SummaryRecord) -> list[str]:
    weighted = "weighted" if "weight" in summary.columns else "not weighted"
    return [
        f"Shares are of the column and are {weighted}; counts and bases are people. "
        "A person may make several points.",
        f"Shares are corrected by an audit of {summary.audited:,} rows; counts are not."
        if summary.audited
        else "Shares are not audited: the letters allow for sampling, but not for miscounting.",
        *(["Sides are estimated by a model."] if summary.estimated else []),
        "A letter marks a share that is significantly higher than that column's: 5% for all tests "
        f"under one heading (Holm). A heading with over {MAX_COMPARED} groups is not tested.",
        f"* A small base. Subgroups of under {SMALLEST_BASE} people are not shown.",
    ]
