"""What a summary says. Plain values, ready for JSON.

`rows` and `people` count table rows, copies included. Shares use the survey weights, and
intervals are 95% Wilson intervals. Rows count from 1, and so do points and themes.
"""

from dataclasses import dataclass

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
    """A count within one value of `--by`; `of` is the number of people it is a share of."""

    name: str
    people: int
    of: int
    share: float
    interval: Interval


@dataclass(frozen=True)
class Point:
    """A quote and the people of its side who say the same. Nobody is counted twice."""

    number: int  # within its side
    quote: Quote
    people: int
    share: float  # of the side
    interval: Interval
    copies: int  # how many of the people only repeat another's answer, as in a form letter
    theme: int | None
    answered: bool  # whether another side speaks of the same issue
    subgroups: list[Subgroup]


@dataclass(frozen=True)
class SideFindings:
    name: str
    rows: int  # people with an answer
    share: float  # of the people on any side
    interval: Interval
    words: list[str]  # what this side says more often than the others
    points: list[Point]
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


@dataclass(frozen=True)
class FormLetter:
    quote: Quote  # the letter without greeting and signature, from the row that is modelled
    people: int
