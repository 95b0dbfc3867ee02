"""Points against sides or subgroups: the figures of the chart and of the tables like it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from dissoi.results.findings import Count, Interval, Point, PointShare, Subgroup, ThemeSide
from dissoi.writers.text import label, name, percent
from dissoi.writers.wording import Wording

_ACROSS = 8  # subgroups in one table, so that it fits a sheet of paper
_UNMARKED = "No share here was found to be significantly higher than another."


class ShareColumn(NamedTuple):
    name: str
    people: int
    letter: str = ""
    side: int | None = None  # its position among the sides

    @property
    def heading(self) -> str:
        is_plain = not self.letter or self.name.endswith(f" {self.letter}")  # "Group A"
        return self.name if is_plain else f"{self.letter}. {self.name}"


class Cell(NamedTuple):
    people: int
    share: float
    interval: Interval
    mark: str = ""  # of a significantly higher share

    @property
    def text(self) -> str:
        return f"{percent(self.share)} {self.mark}".strip()


class Line(NamedTuple):
    label: str
    cells: list[Cell]  # per column; the last columns may have none
    number: int | None = None  # of the point or theme; 0 for the people under none

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.label}" if self.number else self.label


@dataclass(frozen=True)
class ShareGrid:
    heading: str
    columns: list[ShareColumn]
    lines: list[Line]
    key: str  # what the marks mean

    @property
    def axis_end(self) -> float:
        """The next twentieth above the points' intervals."""
        ends = (cell.interval[1] for line in self.lines if line.number for cell in line.cells)
        return max(ceil(max(ends, default=0) * 20), 1) / 20

    def as_text(self) -> list[list[str]]:
        rows = [
            ["", *(column.heading for column in self.columns)],
            ["People", *(f"{column.people:,}" for column in self.columns)],
            *([line.heading, *(cell.text for cell in line.cells)] for line in self.lines),
        ]
        return [row + [""] * (len(rows[0]) - len(row)) for row in rows]


def by_side(say: Wording) -> ShareGrid:
    summary = say.summary
    sides = summary.sides if say.compares else []
    letters = _letters([side.name for side in sides])
    columns = [ShareColumn("Everyone", sum(side.rows for side in summary.sides))]
    columns += [
        ShareColumn(say.briefly(side.name), side.rows, letters[side.name], at)
        for at, side in enumerate(sides)
    ]
    lines = [
        Line(
            label(point.label),
            [_cell(point), *(_cell(side, letters) for side in point.sides[: len(sides)])],
            point.number,
        )
        for point in summary.points
    ]
    rest = [summary.unmatched, *(side.unmatched for side in sides)]
    lines.append(Line(f"None of these {say.point}s", list(map(_cell, rest)), 0))
    if own := [point.own for point in summary.points if point.own]:
        people = int((say.is_counted & (say.campaign_of_row == 0)).sum())
        columns.append(ShareColumn("Without form letters", people))
        for line, count in zip(lines, own, strict=False):
            line.cells.append(_cell(count))
    return ShareGrid(say.chart_heading, columns, lines, say.chart_key)


def themes_by_side(say: Wording, most: int) -> ShareGrid:
    columns = [
        ShareColumn(say.briefly(side.name), side.rows, side=at if say.compares else None)
        for at, side in enumerate(say.summary.sides)
    ]
    lines = [
        Line(label(theme.label), list(map(_cell, theme.sides)), theme.number)
        for theme in say.summary.themes[:most]
    ]
    return ShareGrid("Themes", columns, lines, "")


def by_subgroup(say: Wording, most: int) -> Iterator[ShareGrid]:
    """For each column, its `most` largest subgroups in their own order, a few to a table."""
    summary = say.summary
    counted = [
        *((f"{say.side.title()}: {say.briefly(s.name)}", s.subgroups, None) for s in summary.sides),
        *((label(point.label), point.subgroups, point.number) for point in summary.points),
    ][0 if say.compares else 1 :]
    for header in summary.respondents.subgroups if counted else ():
        every = [part for part in counted[-1][1] if part.column == header]
        letters = _letters([part.name for part in every])
        largest = {part.name for part in sorted(every, key=lambda part: -part.of)[:most]}
        shown = [part for part in every if part.name in largest]
        heading = f"By “{name(header)}”" if " " in header else f"By {name(header)}"
        if len(shown) < len(every):
            heading += f" (the largest {len(shown)} of {len(every):,})"
        for start in range(0, len(shown), _ACROSS):
            across = shown[start : start + _ACROSS]
            columns = [ShareColumn(name(part.name), part.of, letters[part.name]) for part in across]
            lines = []
            for text, parts, number in counted:
                own = {part.name: part for part in parts if part.column == header}
                lines.append(Line(text, [_cell(own[p.name], letters) for p in across], number))
            is_marked = any(cell.mark for line in lines for cell in line.cells)
            key = say.higher_key("subgroup", len(every) > 2) if is_marked else _UNMARKED
            yield ShareGrid(f"{heading}, continued" if start else heading, columns, lines, key)


def _letters(names: Sequence[str]) -> dict[str, str]:
    """Two columns need none: one can only be higher than the other."""
    return {one: xl_col_to_name(at) if len(names) > 2 else "" for at, one in enumerate(names)}


def _cell(
    count: Count | Point | PointShare | Subgroup | ThemeSide, letters: dict[str, str] | None = None
) -> Cell:
    lower = count.higher_than if isinstance(count, PointShare | Subgroup) else []
    mark = " ".join(["▲", *map(letters.__getitem__, lower)]).strip() if lower and letters else ""
    return Cell(count.people, count.share, count.interval, mark)
