"""From who makes which point to the records of a summary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from dissoi.answers.responses import NO_SIDE, Responses
from dissoi.coding.crosstabs import Audit, Classes, Crosstab
from dissoi.coding.point_rows import point_rows
from dissoi.coding.subgroups import in_natural_order
from dissoi.results.coding import Accuracy, Frame, Matches
from dissoi.results.findings import (
    Count,
    Point,
    PointShare,
    Quote,
    SideFindings,
    SidePoint,
    Subgroup,
)
from features.matrices import indicator


@dataclass(frozen=True)
class Tabulation:
    points: list[Point]
    sides: list[SideFindings]
    unmatched: Count
    point_rows: pd.DataFrame


def tabulate(
    responses: Responses,
    names: list[str],
    sides: np.ndarray,
    frame: Frame,
    matches: Matches,
    quotes: Mapping[tuple[int, int], Quote],
    words: Sequence[list[str]],
    *,
    shown: int,
    ranked: bool = False,
    themes: Sequence[int | None] | None = None,
    in_campaign: np.ndarray | None = None,
    audit: Audit | None = None,
    side_audit: Audit | None = None,
    accuracies: Sequence[Accuracy] | None = None,
) -> Tabulation:
    """Count every point among everyone, on each side and in each subgroup.

    `sides` has each row's place in `names`, or NO_SIDE for a row that is in no base. `quotes` are
    by point and side, `words` by side and `themes` by point. A side lists `shown` of the points
    that it has a quote for: its commonest, or if `ranked` the first in the frame. An `audit`
    has a class for each point, and a last one for making none; a `side_audit` one for each side.
    """
    n_points, weights = len(frame.labels), responses.respondents.weights
    columns = {
        header: in_natural_order(column)
        for header, column in responses.respondents.subgroups.items()
    }
    made = Classes(_members(matches, len(sides), n_points), weights, audit)
    taken = Classes(indicator(sides, len(names)), weights, side_audit)
    in_base, by_side = sides != NO_SIDE, made.by(names, sides)
    everyone, sizes = _Tally(made, in_base, columns), _Tally(taken, in_base, columns)
    outside = None
    if in_campaign is not None and in_campaign.any():
        outside = _Tally(made, in_base & ~in_campaign, {})
    copies = np.zeros((len(names), n_points), dtype=int)
    is_copied = matches.is_copy & in_base[matches.rows]
    np.add.at(copies, (sides[matches.rows[is_copied]], matches.points[is_copied]), 1)

    points = []
    for at, label in enumerate(frame.labels):
        shares = [
            PointShare(
                name,
                **vars(by_side.count(side, at)),
                copies=int(copies[side, at]),
                quote=quotes.get((at, side)),
                higher_than=by_side.higher_than(side, at),
            )
            for side, name in enumerate(names)
        ]
        points.append(
            Point(
                at + 1,
                label,
                max(shares, key=lambda share: (bool(share.quote), share.people)).quote,
                **vars(everyone.count(at)),
                copies=sum(share.copies for share in shares),
                theme=themes[at] if themes else None,
                sides=shares,
                subgroups=everyone.subgroups(at),
                own=outside.count(at) if outside else None,
                accuracy=accuracies[at] if accuracies else None,
            )
        )
    side_findings = [
        SideFindings(
            name,
            size.people,
            size.share,
            size.interval,
            words=list(words[side]),
            points=_side_points(points, side, _Tally(made, sides == side, columns), shown, ranked),
            unmatched=by_side.count(side, n_points),
            subgroups=sizes.subgroups(side),
        )
        for side, name in enumerate(names)
        for size in [sizes.count(side)]
    ]
    lines = point_rows(responses, names, sides, frame, matches)
    return Tabulation(points, side_findings, everyone.count(n_points), lines)


class _Tally:
    """Some classes among the rows `inside`, in all and by each column of subgroups."""

    def __init__(
        self, classes: Classes, inside: np.ndarray, columns: dict[str, tuple[list[str], np.ndarray]]
    ) -> None:
        self._classes, self._inside = classes, inside
        self._tables = {
            header: classes.by_subgroup(names, np.where(inside, places, -1))
            for header, (names, places) in columns.items()
        }

    def count(self, kind: int) -> Count:
        return self._total.count(0, kind)

    def subgroups(self, kind: int) -> list[Subgroup]:
        return [
            part for header, table in self._tables.items() for part in table.subgroups(kind, header)
        ]

    @cached_property
    def _total(self) -> Crosstab:
        return self._classes.by([""], np.where(self._inside, 0, -1))


def _side_points(
    points: list[Point], side: int, within: _Tally, shown: int, ranked: bool
) -> list[SidePoint]:
    listed = points if ranked else sorted(points, key=lambda point: -point.sides[side].share)
    shares = ((point, point.sides[side]) for point in listed)
    quoted = [(point, own, own.quote) for point, own in shares if own.quote]
    return [
        SidePoint(
            point.number,
            quote,
            own.people,
            own.share,
            own.interval,
            own.copies,
            point.theme,
            answered=point.people > own.people,
            subgroups=within.subgroups(point.number - 1),
            label=point.label,
        )
        for point, own, quote in quoted[:shown]
    ]


def _members(matches: Matches, n_rows: int, n_points: int) -> sparse.csr_array:
    """Rows by points, with a last column for making none."""
    unmatched = np.flatnonzero(np.bincount(matches.rows, minlength=n_rows) == 0)
    rows = np.append(matches.rows, unmatched)
    points = np.append(matches.points, np.full(len(unmatched), n_points))
    ones = np.ones(len(rows), dtype=np.int32)
    return sparse.csr_array((ones, (rows, points)), shape=(n_rows, n_points + 1))
