"""What a summary says. Plain values, ready for JSON.

`rows` and `people` count table rows, copies included. Shares use the survey weights, and
intervals are 95% Wilson intervals. Rows count from 1, and so do points and themes.
"""

from dataclasses import dataclass, field

from dissoi.results.coding import Accuracy

Interval = tuple[float, float]


@dataclass(frozen=True)
class Quote:
    row: int
    id: str
    side: str
    text: str  # a verbatim substring of the row's cell


@dataclass(frozen=True)
class Count:
    people: int
    share: float
    interval: Interval


@dataclass(frozen=True)
class Subgroup:
    """A count within one value of a `--by` column, as a share `of` so many people."""

    name: str
    people: int
    of: int
    share: float
    interval: Interval
    column: str = ""  # its header
    higher_than: list[str] = field(default_factory=list)  # significantly, within its column


@dataclass(frozen=True)
class SidePoint:
    """A point of the frame, as one side makes it."""

    number: int  # in the frame
    quote: Quote
    people: int
    share: float  # of the side
    interval: Interval
    copies: int  # how many of the people make it only in a campaign's words
    theme: int | None
    answered: bool  # whether another side makes it too
    subgroups: list[Subgroup]  # within the side
    label: str = ""


@dataclass(frozen=True)
class PointShare:
    """How many of one side make a point."""

    name: str  # of the side
    people: int
    share: float
    interval: Interval
    copies: int
    quote: Quote | None  # None where the side has nothing fit to quote
    higher_than: list[str]  # the sides whose share is significantly lower


@dataclass(frozen=True)
class Point:
    """A point of the frame, which all sides share. A person may make several."""

    number: int
    label: str
    quote: Quote | None  # None where nobody makes it
    people: int
    share: float  # of everyone who answered
    interval: Interval
    copies: int
    theme: int | None
    sides: list[PointShare]  # every side, in order
    subgroups: list[Subgroup]  # across the sides
    own: Count | None = None  # among those outside any campaign, where there are campaigns
    accuracy: Accuracy | None = None  # with --codes


@dataclass(frozen=True)
class SideFindings:
    name: str
    rows: int  # people with an answer
    share: float  # of the people on any side
    interval: Interval
    words: list[str]  # what this side says more often than the others
    points: list[SidePoint]
    unmatched: Count  # people counted under no point
    subgroups: list[Subgroup]

    @property
    def quotes(self) -> list[Quote]:
        return [point.quote for point in self.points]


@dataclass(frozen=True)
class Pair:
    quotes: tuple[Quote, Quote]
    score: float  # ranks the pairs of one summary
    theme: int | None


@dataclass(frozen=True)
class ThemeSide:
    name: str
    people: int  # whose main theme this is
    share: float  # of the side
    interval: Interval
    words: list[str]  # how this side frames the theme
    quotes: list[Quote]


@dataclass(frozen=True)
class Theme:
    number: int
    label: str
    words: list[str]
    sides: list[ThemeSide]
    pairs: list[Pair]
    points: list[int] = field(default_factory=list)  # the numbers of those in this theme


@dataclass(frozen=True)
class FormLetter:
    number: int  # as in the column `campaign` of rows.csv
    quote: Quote  # what its senders share, from the row that is most like it
    people: int
    with_own_words: int  # how many of them added a passage
