"""The finding in a few plain sentences, filled in from the numbers."""

from collections.abc import Iterator
from itertools import permutations

from dissoi.results.findings import Point, PointShare
from dissoi.writers.text import cut_short, in_a_row, label, percent
from dissoi.writers.wording import Notice, Wording

_LABEL = 90  # characters
_COMMON = 0.1  # the least share, on every side, of a point that the sides have in common


def headlines(say: Wording) -> list[str]:
    made = [point for point in say.summary.points if point.people]
    points = sorted(made, key=lambda point: -point.share)
    if not points:
        return [f"No {say.point} recurs in these answers."]
    first = " ".join([_commonest(say, points), *_without_form_letters(points)])
    if not say.compares:
        return [first]
    return [first, *_differences(say, points), *_in_common(say, points)]


def gist(say: Wording, said: list[Notice]) -> str:
    """One question in an overview of several, which has `said` some notices already."""
    notices = (f"{notice.heading}." for notice in say.notices if notice not in said)
    audit = "Audited." if say.summary.audited else "Not audited."
    return " ".join([*notices, *headlines(say)[:2], audit])


def _commonest(say: Wording, points: list[Point]) -> str:
    tied = [point for point in points if point.share == points[0].share]
    share = percent(points[0].share)
    if len(tied) > 1:
        named = [*map(_quoted, tied[:3]), *[f"{len(tied) - 3} more"] * (len(tied) > 3)]
        return f"The commonest {say.point}s are {in_a_row(named)}, each with {share} of people."
    first = f"The commonest {say.point} is {_quoted(points[0])}: {share} of people {say.make} it."
    others = [f"{_quoted(point)} ({percent(point.share)})" for point in points[1:3]]
    return f"{first} Next come{'s' * (len(others) == 1)} {in_a_row(others)}." if others else first


def _without_form_letters(points: list[Point]) -> Iterator[str]:
    own = [(point.own.share, point) for point in points if point.own and point.own.people]
    if own:
        share, point = max(own, key=lambda counted: counted[0])
        yield f"Without the form letters, {_quoted(point)} leads, with {percent(share)}."


def _differences(say: Wording, points: list[Point]) -> Iterator[str]:
    gaps = [(point, *sides) for point in points for sides in permutations(point.sides, 2)]
    significant = [(point, high, low) for point, high, low in gaps if low.name in high.higher_than]
    wide = [(point, high, low) for point, high, low in gaps if _is_wide(high, low)]
    if significant:
        significant.sort(key=lambda gap: gap[2].share - gap[1].share)
        yield f"The {say.side}s differ most {_first_gaps(say, significant)}."
    elif wide:
        # By their intervals, or a side of three people would always lead.
        wide.sort(key=lambda gap: gap[2].interval[1] - gap[1].interval[0])
        yield (
            f"The {say.side}s seem to differ most {_first_gaps(say, wide)}, but no single gap is"
            " larger than chance could explain."
        )
    else:
        yield f"No gap between the {say.side}s is larger than chance could explain."


def _is_wide(high: PointShare, low: PointShare) -> bool:
    return high.people > 2 and high.share > 2 * low.share


def _first_gaps(say: Wording, gaps: list[tuple[Point, PointShare, PointShare]]) -> str:
    """The first, and the first in which another side leads."""
    shown = gaps[:1] + [gap for gap in gaps if gap[1].name != gaps[0][1].name][:1]
    return in_a_row(
        f"on {_quoted(point)} ({_share(say, high)}, {_share(say, low)})"
        for point, high, low in shown
    )


def _in_common(say: Wording, points: list[Point]) -> Iterator[str]:
    shared = [
        point
        for point in points
        if all(s.share >= _COMMON and s.people > 1 and not s.higher_than for s in point.sides)
        # Among few people, even a wide gap is not significant.
        and not any(_is_wide(*sides) for sides in permutations(point.sides, 2))
    ]
    if shared:
        point = max(shared, key=lambda point: min(side.share for side in point.sides))
        shares = ", ".join(_share(say, side) for side in point.sides)
        every = "Both" if len(point.sides) == 2 else "All"
        verb = "have people who say" if say.knows_stance else "mention"
        yield f"{every} {say.side}s {verb} {_quoted(point)} ({shares})."


def _share(say: Wording, side: PointShare) -> str:
    return f"{say.briefly(side.name)} {percent(side.share)}"


def _quoted(point: Point) -> str:
    return f"“{cut_short(label(point.label), _LABEL).rstrip('.')}”"
