"""What is taken out of a table before any later stage sees it."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from features.contacts import without_details
from features.letters import without_contacts

SMALLEST_SUBGROUP = 5
SMALL_GROUPS = "Other (small groups)"
# A bare run of digits is more often a respondent's number than a phone's.
_CONTACT_ID = (
    r"\S@\S+\.\pL|^\+\d[\d ()-]{7,}$|^\(?0\d{1,4}\)? [\d ]{6,}$|^\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}$"
)


def masked(texts: pa.Array) -> pa.Array:
    distinct = texts.dictionary_encode()
    return without_contacts(distinct.dictionary).take(distinct.indices)


def shown_ids(ids: pa.Array, row_numbers: pa.Array) -> pa.Array:
    """An id that is an e-mail address or a phone number gives way to the row's number."""
    return pc.if_else(pc.match_substring_regex(ids, _CONTACT_ID), row_numbers, ids)


def shown_values(values: list[str]) -> list[str]:
    return without_details(pa.array(values, pa.large_string())).to_pylist()


def pooled(subgroups: pd.Categorical, answered: np.ndarray) -> pd.Categorical:
    """Values that few people have become one, so that not even their names are shown."""
    codes, names = subgroups.codes, subgroups.categories
    is_small = np.bincount(codes[answered & (codes >= 0)], minlength=len(names)) < SMALLEST_SUBGROUP
    new_codes, new_names = pd.factorize(names.where(~is_small, SMALL_GROUPS))
    return pd.Categorical.from_codes(np.append(new_codes, -1)[codes], new_names)
