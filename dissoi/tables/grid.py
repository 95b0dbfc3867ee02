"""What every format is read into, and how a column is found in it by name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError
from dissoi.tables.cells import is_blank
from features.language import fold

_SAME_MARK = str.maketrans("’‘`´“”_", "''''\"\" ", "\u200b\ufeff")
_NUMBERED = re.compile(r"(.*?)\s*#([1-9][0-9]{0,5})", re.DOTALL)
_LISTED = 60
_SHOWN_CHARACTERS = 100


@dataclass(frozen=True)
class Grid:
    names: list[str]
    column: Callable[[int], pa.Array]  # strings, converted only when asked for
    labels: Sequence[str] = ()  # second names: Qualtrics' questions, SPSS' variable labels
    has_spacer_rows: bool = False  # whether a wholly blank row is layout, not a person

    def find(self, wanted: str, option: str) -> int:
        found = matching(wanted, self.names, self.labels)
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(
                f"--{option} {wanted!r} fits {len(found)} columns. Use one of:{self.listing(found)}"
            )
        raise InputError(f"No column fits --{option} {wanted!r}. The columns are:{self.listing()}")

    def title(self, position: int) -> str:
        """SurveyMonkey names a follow-up question only in its second row."""
        label = self.labels[position] if position < len(self.labels) else ""
        return self.names[position].strip() or label.strip()

    def listing(self, positions: Sequence[int] | None = None) -> str:
        """The columns, one a line, each spelled so that it can be asked for."""
        positions = range(len(self.names)) if positions is None else positions
        lines = [self._address(position) for position in positions[:_LISTED]]
        if len(positions) > _LISTED:
            lines.append(f"and {len(positions) - _LISTED} more")
        return "".join(f"\n  {line}" for line in lines)

    def spacer_rows(self, position: int, cells: pa.Array) -> np.ndarray:
        """Wholly blank rows and repeats of the header, found from the cells of one column."""
        if not self.has_spacer_rows:
            return np.empty(0, dtype=int)
        blank = np.flatnonzero(is_blank(cells))
        repeated = np.flatnonzero(_equals(cells, self.names[position]) & (len(self.names) > 1))
        for at, name in enumerate(self.names):
            if len(blank):
                blank = blank[is_blank(self.column(at).take(blank))]
            if len(repeated):
                repeated = repeated[_equals(self.column(at).take(repeated), name)]
        return np.union1d(blank, repeated)

    def _address(self, position: int) -> str:
        name = self.names[position]
        if not name.strip():
            return f"#{position + 1} (no name)"
        twins = matching(name, self.names)
        number = f"#{twins.index(position) + 1}" if len(twins) > 1 else ""
        label = self.labels[position] if position < len(self.labels) else ""
        return shorten(name) + number + (f" ({shorten(label)})" if label not in ("", name) else "")


def _equals(cells: pa.Array, text: str) -> np.ndarray:
    return pc.equal(cells, pa.scalar(text, cells.type)).to_numpy(zero_copy_only=False)


def name_key(name: str) -> str:
    """What is left of a name without its case, padding and typography."""
    return " ".join(fold(name.translate(_SAME_MARK)).casefold().split())


def shorten(text: str) -> str:
    """Users' text, fit for one line of a message."""
    text = "".join(c if c.isprintable() else "?" for c in " ".join(text[:1000].split()))
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def matching(wanted: str, names: Sequence[str], labels: Sequence[str] = ()) -> list[int]:
    """The columns that fit best: as typed, whatever the case, by prefix, or by `name#2` or `#9`."""
    key = name_key(wanted)
    tests: list[Callable[[str], bool]] = [
        lambda name: name == wanted,
        lambda name: name_key(name) == key,
        lambda name: name_key(name).replace(" ", "") == key.replace(" ", ""),
        lambda name: name_key(name).startswith(key.removesuffix("…") or key),
    ]
    for fits in tests if key else ():
        for choices in (names, labels):
            if found := [at for at, name in enumerate(choices) if fits(name[:2000])]:
                return found
    if numbered := _NUMBERED.fullmatch(wanted):
        among = matching(numbered[1], names, labels) if numbered[1] else range(len(names))
        return list(among[int(numbered[2]) - 1 : int(numbered[2])])
    return []
