from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dissoi.writers.disclosure import shown_subgroups
from dissoi.writers.wording import Wording


def shown_with(summary, columns):
    given = {header: pd.Categorical(values) for header, values in columns.items()}
    say = Wording(replace(summary, respondents=replace(summary.respondents, subgroups=given)))
    return pd.DataFrame(shown_subgroups([say])).astype(object)[say.is_counted]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_is_shown_or_withheld_of_a_person_is_so_of_five(summary, seed):
    rng = np.random.default_rng(seed)
    columns = {
        header: rng.choice(list("abcd"), len(summary.rows), p=rng.dirichlet([1] * 4))
        for header in ("age", "area", "job")[: 1 + seed % 3]
    }
    shown = shown_with(summary, columns)
    alike = Counter(shown.fillna("").assign(side=summary.rows["side"]).itertuples(index=False))
    assert min(alike.values()) >= 5
    for header, values in shown.items():
        assert (values.dropna() == columns[header][values.dropna().index]).all()


def test_a_later_column_takes_nothing_from_an_earlier_one(summary):
    shown = shown_with(summary, {"age": ["young", "old"] * 41, "job": list(map(str, range(82)))})
    assert shown["age"].notna().all()
    assert shown["job"].isna().all()


def test_large_subgroups_are_shown_and_a_small_one_takes_few_others_along(summary):
    ages = np.array(["young", "old"] * 41, dtype=object)
    assert shown_with(summary, {"age": ages})["age"].notna().all()
    ages[0] = "ancient"
    shown = shown_with(summary, {"age": ages})["age"]
    assert "ancient" not in set(shown)
    assert shown.isna().sum() == 6
