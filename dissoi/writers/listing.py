"""The answers that the page holds, and the filters that find them.

Each answer has tags, such as "p3" for point 3, and each option of a filter names one tag.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from dissoi.coding.subgroups import SMALLEST_BASE, in_natural_order
from dissoi.results.findings import Quote
from dissoi.results.summary import SummaryRecord
from dissoi.writers.disclosure import WITHHELD
from dissoi.writers.text import Piece, cut_short, label, name, pieces
from dissoi.writers.wording import Wording

_FOR_EACH_POINT = 20  # answers a side that a sample holds, so that no point's list is empty
_MARKUP_BYTES = 230  # around one answer, roughly


class Filter(NamedTuple):
    name: str
    options: dict[str, str]  # tag -> its wording
    withheld: str = ""  # the tag of answers that this filter cannot place


class Answer(NamedTuple):
    quote: Quote
    pieces: list[Piece]
    tags: list[str]
    subgroups: list[str]


class Listing:
    def __init__(self, say: Wording, subgroups: dict[str, pd.Categorical]) -> None:
        self._say, self._subgroups, summary = say, subgroups, say.summary
        self._rows = np.flatnonzero(say.is_counted)
        names = [side.name for side in summary.sides]
        self._sides = pd.Index(names).get_indexer(summary.rows["side"])
        made = summary.point_rows.dropna(subset="point")
        self._matches = made[["row", "point", "start", "end"]].to_numpy(int, na_value=-1, copy=True)
        self._matches[:, 0] -= 1
        self._matches = self._matches[say.is_counted[self._matches[:, 0]]]
        pointless = self._rows[~np.isin(self._rows, self._matches[:, 0], kind="table")]
        senders = self._rows[say.campaign_of_row[self._rows] > 0]

        def of_all(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return self._rows, values[self._rows]

        # A tag's prefix -> rows, and the number that ends each one's tag.
        self._tags = {
            "s": of_all(self._sides),
            "p": (
                np.r_[self._matches[:, 0], pointless],
                np.r_[self._matches[:, 1], np.zeros_like(pointless)],
            ),
            "t": of_all(summary.rows["theme"].to_numpy(int, na_value=0)),
            "c": of_all(say.campaign_of_row),
            "sent": (senders, np.ones_like(senders)),
            **{f"g{at}.": of_all(one.codes) for at, one in enumerate(subgroups.values())},
        }

    def __len__(self) -> int:
        return len(self._rows)

    def filters(self, most: int) -> Iterator[Filter]:
        say, summary = self._say, self._say.summary
        points = {f"p{p.number}": f"{p.number}. {label(p.label)}" for p in summary.points}
        yield Filter(say.point.title(), points | {"p0": f"None of these {say.point}s"})
        if say.compares:
            sides = {f"s{at}": say.briefly(side.name) for at, side in enumerate(summary.sides)}
            yield Filter(say.side.title(), sides)
        for at, (header, column) in enumerate(self._subgroups.items()):
            codes, sizes = np.unique(column.codes[self._rows], return_counts=True)
            largest = codes[np.argsort(-sizes, kind="stable")]
            shown = sorted(largest[largest != WITHHELD][:most].tolist())
            if options := {f"g{at}.{code}": name(str(column.categories[code])) for code in shown}:
                yield Filter(name(header), options, f"g{at}.{WITHHELD}")
        if themes := summary.themes[:most]:
            yield Filter("Theme", {f"t{t.number}": f"{t.number}. {label(t.label)}" for t in themes})
        if summary.campaigns:
            letters = {
                f"c{one.number}": f"Letter {one.number}: {cut_short(label(one.quote.text), 60)}"
                for one in summary.campaigns[:most]
            }
            kinds = {"c0": "Own words only", "sent1": "Any form letter"}
            yield Filter("Form letters", kinds | letters)

    def totals(self, filters: list[Filter]) -> dict[str, list[int]]:
        """Each option's people on each side, held in the page or not; "" stands for no filter.

        A subgroup with under five people on some side has no entry.
        """
        n_sides = len(self._say.summary.sides)
        totals = {"": np.bincount(self._sides[self._rows], minlength=n_sides).tolist()}
        unwithheld = {
            f"g{at}.": (self._rows, in_natural_order(column)[1][self._rows])
            for at, column in enumerate(self._say.summary.respondents.subgroups.values())
        }
        for prefix, (rows, numbers) in (self._tags | unwithheld).items():
            cells = (numbers.astype(int) + 1) * n_sides + self._sides[rows]
            table = np.bincount(cells, minlength=(int(numbers.max(initial=0)) + 2) * n_sides)
            for number, people in enumerate(table.reshape(-1, n_sides).tolist(), -1):
                totals[f"{prefix}{number}"] = people
        offered = ["", *(tag for one in filters for tag in one.options)]
        known = {tag: totals.get(tag, [0] * n_sides) for tag in offered}
        return {
            tag: people
            for tag, people in known.items()
            if not (tag.startswith("g") and any(0 < count < SMALLEST_BASE for count in people))
        }

    def answers(self, most: int, length: int, most_bytes: int) -> list[Answer]:
        summary = self._say.summary
        texts, ids = summary.texts, summary.respondents.ids
        drawn = self._by_priority()[:most]
        sizes = [len(texts[at][:length].encode(errors="replace")) for at in drawn.tolist()]
        held = np.sort(drawn[np.cumsum(np.add(sizes, _MARKUP_BYTES)) <= most_bytes])
        is_held = np.zeros(len(texts), bool)
        is_held[held] = True
        tags, spans = defaultdict(list), defaultdict(list)
        for prefix, (rows, numbers) in self._tags.items():
            for row, number in np.c_[rows, numbers][is_held[rows]].tolist():
                tags[row].append(f"{prefix}{number}")
        for row, point, start, end in self._matches[is_held[self._matches[:, 0]]].tolist():
            if start >= 0:
                spans[row].append((start, end, point))
        subgroups = [column[held].tolist() for column in self._subgroups.values()]
        return [
            Answer(
                Quote(row + 1, ids[row], summary.sides[self._sides[row]].name, texts[row]),
                pieces(texts[row], spans[row], length),
                tags[row],
                [name(str(value)) for value in values if not pd.isna(value)],
            )
            for row, *values in zip(held.tolist(), *subgroups, strict=True)
        ]

    def _by_priority(self) -> np.ndarray:
        """Quoted rows, a few for each point and side, then the rest at random with copies last."""
        summary = self._say.summary
        chance = np.random.default_rng(0).random(len(self._sides))
        chance += summary.rows["copy_of"].notna().to_numpy()
        rows, points = self._tags["p"]
        lines = pd.DataFrame({"point": points, "side": self._sides[rows], "row": rows})
        lines = lines.iloc[np.argsort(chance[rows])]
        turn = lines.groupby(["point", "side"]).cumcount().to_numpy()
        early = turn < _FOR_EACH_POINT
        np.minimum.at(chance, lines["row"].to_numpy()[early], turn[early] - _FOR_EACH_POINT)
        chance[[quote.row - 1 for quote in _quotes(summary)]] = -np.inf
        return self._rows[np.argsort(chance[self._rows], kind="stable")]


def _quotes(summary: SummaryRecord) -> Iterator[Quote]:
    for side in summary.sides:
        yield from side.quotes
    for pair in (*summary.pairs, *summary.common_ground, *summary.same_subject):
        yield from pair.quotes
    for theme in summary.themes:
        yield from (quote for side in theme.sides for quote in side.quotes)
        yield from (quote for pair in theme.pairs for quote in pair.quotes)
    yield from (letter.quote for letter in summary.campaigns[:_FOR_EACH_POINT])
    yield from summary.needs_answer
