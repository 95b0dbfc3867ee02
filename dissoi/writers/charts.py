"""The sides' colours, and the layout of the chart as a picture that stands on its own."""

from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from dissoi.writers.grids import ShareGrid

# Okabe and Ito's hues, which colour-blind readers tell apart, darkened for white paper.
COLOURS = ("#0b6aa2", "#c8590a", "#0a8462", "#a8508a", "#8a7400", "#55606e")
RANGE_KEY = "A thin line spans the likely range (95%)."
EVERYONE = "#77828e"
MARGIN, LABELS, COLUMN, BAR, LEADING = 24, 380, 210, 125, 18  # pixels
_CHARACTER = 7.4  # the width of an average letter, at the picture's font size


class Text(NamedTuple):
    top: int
    lines: list[str]


class Picture(NamedTuple):
    width: int
    height: int
    title: Text
    heads: list[Text]  # per column
    labels: list[Text]  # per line
    notes: Text


def lay_out(grid: ShareGrid, title: str, notes: list[str]) -> Picture:
    """SVG does not wrap text, so lines are broken here."""
    width = max(2 * MARGIN + LABELS + COLUMN * len(grid.columns), 760)
    heading = Text(MARGIN, _wrapped(title, (width - 2 * MARGIN) / 1.5))
    top = MARGIN + len(heading.lines) * (LEADING + 8) + 12
    heads = [
        Text(top, [*_wrapped(column.heading, COLUMN - 30), f"n = {column.people:,}"])
        for column in grid.columns
    ]
    top += max(len(head.lines) for head in heads) * LEADING + 12
    labels = []
    for line in grid.lines:
        labels.append(Text(top, _wrapped(line.heading, LABELS - 20)))
        top += len(labels[-1].lines) * LEADING + 12
    below = Text(top + 4, _wrapped(" ".join(notes), width - 2 * MARGIN))
    height = below.top + len(below.lines) * LEADING + MARGIN
    return Picture(width, height, heading, heads, labels, below)


def _wrapped(text: str, pixels: float) -> list[str]:
    wide = sum(east_asian_width(character) in "WF" or character.isupper() for character in text)
    return wrap(text, int(pixels / _CHARACTER / (1 + wide / max(len(text), 1)))) or [""]
