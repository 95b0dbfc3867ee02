"""How many topics: a line of scores for each number tried, and the one to recommend."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from dissoi.errors import InputError
from dissoi.themes.model import STABLE
from dissoi.themes.scores import score_topics
from tam.model import TAM

_AS_GOOD = 1.01  # times the lowest perplexity


def choose_topics(
    counts: Any, topics: Iterable[int], y: Any = None, **settings: Any
) -> pd.DataFrame:
    """Fit a `TAM` with `settings` for each number of topics, and mark the one `recommended`.

    The fitted models are in the column `model`.
    """
    models = [TAM(count, **settings).fit(counts, y) for count in topics]
    if not models:
        raise InputError("Give at least one number of topics.")
    table = pd.DataFrame([model_scores(tam, score_topics(tam, counts)) for tam in models])
    return table.assign(recommended=table.index == recommended(table), model=models)


def model_scores(tam: TAM, by_topic: pd.DataFrame) -> dict[str, Any]:
    held_out = tam.topic_scouts_.perplexities if tam.topic_scouts_ else np.empty(0)
    return {
        "topics": tam.n_topics,
        "perplexity": np.mean(held_out) if len(held_out) else np.nan,
        **by_topic[["stability", "npmi", "umass", "exclusivity"]].mean(),
        "r_hat": tam.r_hat_,
    }


def recommended(table: pd.DataFrame) -> Any:
    """The index of the fewest topics that predict as well as any stable number does.

    Where none is stable it is the most stable, and where that is unknown the most coherent.
    """
    stable = table[table["stability"] >= STABLE].dropna(subset="perplexity")
    if len(stable):
        as_good = stable["perplexity"] <= _AS_GOOD * stable["perplexity"].min()
        return stable.loc[as_good, "topics"].idxmin()
    return table.sort_values(["stability", "npmi"], ascending=False, kind="stable").index[0]
