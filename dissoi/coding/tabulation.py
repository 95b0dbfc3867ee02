"""From who makes which point to the records of a summary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from dissoi.answers.responses import NO_SIDE, Responses
from dissoi.coding.crosstabs import Audit, Classes, Crosstab, one_hot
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

Tables = dict[str, Crosstab]  # by the header of a `--by` column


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
    themes = themes or [None] * n_points
    everyone = np.where(sides == NO_SIDE, -1, 0)
    columns = {
        header: in_natural_order(column)
        for header, column in responses.respondents.subgroups.items()
    }

    def by_subgroup(classes: Classes, inside: np.ndarray) -> Tables:
        return {
            header: classes.by_subgroup(values, np.where(inside, codes, -1))
            for header, (values, codes) in columns.items()
        }

    made = Classes(_members(matches, len(sides), n_points), weights, audit)
    overall, by_side = made.by([""], everyone), made.by(names, sides)
    own = None
    if in_campaign is not None and in_campaign.any():
        own = made.by([""], np.where(in_campaign, -1, everyone))
    copied = matches.is_copy & (sides[matches.rows] != NO_SIDE)
    copies = np.zeros((len(names), n_points), dtype=int)
    np.add.at(copies, (sides[matches.rows[copied]], matches.points[copied]), 1)

    def point(at: int, tables: Tables) -> Point:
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
        quoted = [share for share in shares if share.quote]
        return Point(
            at + 1,
            frame.labels[at],
            max(quoted, key=lambda share: share.people).quote if quoted else None,
            **vars(overall.count(0, at)),
            copies=int(copies[:, at].sum()),
            theme=themes[at],
            sides=shares,
            subgroups=_subgroups(tables, at),
            accuracy=accuracies[at] if accuracies else None,
            own=own.count(0, at) if own else None,
        )

    def side_points(side: int, tables: Tables) -> list[SidePoint]:
        order = (
            range(n_points)
            if ranked
            else np.argsort(-by_side.shares.share[side].round(9), kind="stable")
        )
        listed = [int(at) for at in order if (at, side) in quotes][:shown]
        return [
            SidePoint(
                at + 1,
                quotes[at, side],
                **vars(by_side.count(side, at)),
                copies=int(copies[side, at]),
                theme=themes[at],
                answered=bool(np.delete(by_side.people[:, at], side).any()),
                subgroups=_subgroups(tables, at),
                label=frame.labels[at],
            )
            for at in listed
        ]

    taken = Classes(one_hot(sides, len(names)), weights, side_audit)
    sizes, side_tables = taken.by([""], everyone), by_subgroup(taken, everyone == 0)
    point_tables = by_subgroup(made, everyone == 0)
    side_findings = []
    for side, name in enumerate(names):
        size = sizes.count(0, side)
        tables = point_tables if len(names) == 1 else by_subgroup(made, sides == side)
        side_findings.append(
            SideFindings(
                name,
                size.people,
                size.share,
                size.interval,
                list(words[side]),
                side_points(side, tables),
                by_side.count(side, n_points),
                _subgroups(side_tables, side),
            )
        )
    return Tabulation(
        [point(at, point_tables) for at in range(n_points)],
        side_findings,
        overall.count(0, n_points),
        point_rows(responses, names, sides, frame, matches),
    )


def _members(matches: Matches, n_rows: int, n_points: int) -> sparse.csr_array:
    """Rows by points, with a last column for making none."""
    unmatched = np.flatnonzero(np.bincount(matches.rows, minlength=n_rows) == 0)
    rows = np.append(matches.rows, unmatched)
    points = np.append(matches.points, np.full(len(unmatched), n_points))
    ones = np.ones(len(rows), dtype=np.int32)
    return sparse.csr_array((ones, (rows, points)), shape=(n_rows, n_points + 1))


def _subgroups(tables: Tables, kind: int) -> list[Subgroup]:
    return [part for header, table in tables.items() for part in table.subgroups(kind, header)]
