"""Sides and other categories: one name for all spellings, and which sides to compare."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

import numpy as np
import pandas as pd
import pyarrow as pa
from rapidfuzz.distance import OSA

from dissoi.errors import InputError
from dissoi.tables.grid import name_key, shorten

MAX_SIDES = 50
_FEW_SIDES = 10
_FEW_TYPOS, _TYPO_SHARE = 2, 0.02
_WHOLE_NUMBER = re.compile(r"(-?\d+)(?:\.0+|,00?)")
# Ward II and Ward III, Atypical and Typical, Latina and Latino, Employee and Employer.
_REAL_CONTRAST = re.compile(r"[ivx]+ [ivx]+|a(\w{4,}) \1|(\w+)a \2o|(\w+)ee \3er")
_MISSING = {"", "nan", "<na>", "#n/a", "#null!", "not answered"}


def category_key(value: str) -> str:
    key = name_key(value).replace("−", "-")
    key = key.removesuffix(".") if len(key) > 1 else key
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(key)) else key


def tidy_categories(cells: pa.Array) -> pd.Categorical:
    """Spellings of one value become its most common one. Blank cells are missing."""
    encoded = cells.dictionary_encode()
    codes, values = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
    keys = [category_key(value) for value in values]
    # Survey tools write "--" for no answer, but on a scale that has "++" it is one.
    missing = _MISSING if "++" in keys else _MISSING | {"--"}
    spellings: Counter[tuple[str, str]] = Counter()
    for key, value, count in zip(keys, values, np.bincount(codes).tolist(), strict=True):
        if key not in missing:
            spellings[key, unicodedata.normalize("NFC", " ".join(value.split()))] += count
    names: dict[str, str] = {}
    for key, spelling in sorted(spellings, key=lambda p: (p[0], -spellings[p], len(p[1]))):
        names.setdefault(key, spelling)
    code_of = {key: code for code, key in enumerate(names)}
    merged = np.array([code_of.get(key, -1) for key in keys])[codes]
    return pd.Categorical.from_codes(merged, pd.Index(list(names.values()), dtype="str"))


def choose_sides(
    given: pd.Categorical, is_answer: np.ndarray, wanted: str | Sequence[str] | None, column: str
) -> list[int]:
    """Codes of the sides to compare: most answers first, then by name."""
    names = given.categories.tolist()
    counts = np.bincount(given.codes[is_answer & (given.codes >= 0)], minlength=len(names))
    if wanted is None:
        chosen = np.flatnonzero(counts).tolist()
    else:
        chosen = named_codes(wanted, given, column, "sides")
        if silent := [names[code] for code in chosen if not counts[code]]:
            raise InputError(f"The side {silent[0]!r} has no answers, only blanks or non-answers.")
    listed = _listing([names[code] for code in chosen])
    if not chosen:
        raise InputError(f"No answer has a side: the column {column!r} is blank beside them all.")
    if len(chosen) == 1 and wanted is not None:
        raise InputError(f"--sides names only one side, {listed}. Name at least two.")
    if len(chosen) == 1:
        raise InputError(
            f"Only one side, {listed}, has answers in the column {column!r}. "
            "A comparison needs at least two. Leave out --side to discover sides."
        )
    mostly_unique = len(chosen) > max(_FEW_SIDES, counts.sum() / 2) and wanted is None
    if mostly_unique or len(chosen) > MAX_SIDES:
        raise InputError(
            f"The column {column!r} has {len(chosen):,} different values ({listed}), so it looks "
            f"like an id or free text, not like sides. Choose another --side, or up to "
            f"{MAX_SIDES} values with --sides."
        )
    return sorted(chosen, key=lambda code: (-counts[code], code))


def named_codes(
    wanted: str | Sequence[str], values: pd.Categorical, column: str, option: str
) -> list[int]:
    """The codes of the values that an option names, in a list or joined by commas."""
    names = values.categories.tolist()
    code_of = {_loose_key(name): code for code, name in enumerate(names)}
    is_list = not isinstance(wanted, str)
    parts = wanted.split(",") if isinstance(wanted, str) else list(map(str, wanted))
    codes = []
    while parts:
        # The longest run of parts that is a side, so that "Yes, a lot,No" names two.
        for length in range(1 if is_list else len(parts), 0, -1):
            name = ",".join(parts[:length]).strip()
            code = code_of.get(_loose_key(name), code_of.get(_loose_key(name.strip("\"'"))))
            if code is not None:
                codes.append(code)
                break
        else:
            if name:
                raise InputError(
                    f"--{option} names {name!r}, but the column {column!r} has: {_listing(names)}."
                )
        parts = parts[length:]
    if not codes:
        raise InputError(f"--{option} is empty. The column {column!r} has: {_listing(names)}.")
    return list(dict.fromkeys(codes))


def refuse_typos(given: pd.Categorical, texts: pa.Array, column: str) -> None:
    """A rare value that is one slip of the finger from a common one is no side of its own."""
    names = given.categories.tolist()
    if len(names) > MAX_SIDES:
        return
    counts = np.bincount(given.codes[given.codes >= 0], minlength=len(names))
    for rare, common in permutations(range(len(names)), 2):
        is_rare = counts[rare] <= max(_FEW_TYPOS, _TYPO_SHARE * counts[common])
        if (
            is_rare
            and counts[common] > 2 * counts[rare] > 0
            and is_slip(names[rare], names[common])
        ):
            row = int(np.argmax(given.codes == rare))
            raise InputError(
                f"Row {row + 1} ({shorten(texts[row].as_py())!r}) has {names[rare]!r} in the "
                f"column {column!r}, which looks like a slip for {names[common]!r}. Correct the "
                "cell, or if it is a side of its own, name every side with --sides."
            )


def is_slip(rare: str, common: str) -> bool:
    """Numbers, signs, initials and lone letters, as in "Option B", tell real values apart."""
    words = [category_key(name).split() for name in (rare, common)]
    differing = set(words[0]) ^ set(words[1])
    is_word = all(word.isalpha() for word in differing) and max(map(len, differing), default=0) > 2
    if _REAL_CONTRAST.fullmatch(" ".join(sorted(differing))):
        return False
    are_initials = all(name.isupper() and len(name) <= 3 for name in (rare, common))
    if are_initials and sorted(rare) != sorted(common) and "YES" not in (rare, common):
        return False
    return is_word and OSA.distance(*map(" ".join, words)) == 1


def _loose_key(name: str) -> str:
    return category_key(name).replace(", ", ",")


def _listing(names: list[str]) -> str:
    shown = ", ".join(repr(shorten(name)) for name in names[:_FEW_SIDES])
    return shown + (", …" if len(names) > _FEW_SIDES else "")
