"""Matplotlib figures for judging a fit. They need the "plot" extra."""

from collections.abc import Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score

from dissoi.errors import InputError, import_extra
from dissoi.results.fit import FitRecord
from dissoi.results.summary import SummaryRecord
from dissoi.saved.model import Model
from dissoi.sides.model import SideModel
from dissoi.writers.charts import COLOURS
from dissoi.writers.text import name
from tam.model import TAM

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Fitted = FitRecord | SummaryRecord | Model | TAM
_GREY = "#aab1b9"
_MOST_COMPARED = 64


def plot_traces(fitted: Fitted) -> "Figure":
    """Each restart's log-likelihood by sweep. Lines that still climb call for more sweeps.

    Scouts and final restarts may see different words, so each panel has its own scale.
    """
    tam = _with_restarts(fitted)
    stages = {"Scouts for viewpoints": tam.scouts_, "Scouts for topics": tam.topic_scouts_}
    stages["Final restarts"] = tam.restarts_
    ran = {title: outcome for title, outcome in stages.items() if outcome}
    figure, (panels,) = _panels(1, len(ran), (1 + 3.5 * len(ran), 3.5))
    for panel, (title, outcome) in zip(panels, ran.items(), strict=True):
        panel.plot(outcome.traced_sweeps, outcome.traces.T, ".-", color=_GREY, linewidth=0.8)
        panel.set(title=title, xlabel="Sweep", ylabel="Log-likelihood")
    kept = tam.restarts_.traces[tam.best_restart_]
    panels[-1].plot(tam.restarts_.traced_sweeps, kept, ".-", color=COLOURS[0], label="Most likely")
    panels[-1].legend(frameon=False, loc="lower right")
    return figure


def plot_agreement(fitted: Fitted) -> "Figure":
    """For each two of the first 64 restarts, how alike they divide the documents.

    The measure is the adjusted Rand index: 0 by chance, and 1 for the same groups by any names.
    Where scouts ran it is taken on them, since only they start independently.
    """
    tam = _with_restarts(fitted)
    groups = tam.first_round.viewpoints[:_MOST_COMPARED].argmax(axis=2)
    distances = 1 - pdist(groups, adjusted_rand_score)
    alike = 1 - squareform(distances)
    order = leaves_list(linkage(distances, "average")) if len(distances) else np.arange(1)

    figure, ((panel,),) = _panels(1, 1, (5.5, 4.5))
    image = panel.imshow(alike[np.ix_(order, order)], cmap="Blues", vmin=0, vmax=1)
    ticks = np.arange(0, len(order), len(order) // 21 + 1)
    panel.set_xticks(ticks, order[ticks] + 1, fontsize=8)
    panel.set_yticks(ticks, order[ticks] + 1, fontsize=8)
    panel.set(title="Agreement between restarts", xlabel="Restart", ylabel="Restart")
    figure.colorbar(image, label="Adjusted Rand index")
    return figure


def plot_words(fitted: Fitted, n: int = 6, *, vocabulary: Sequence[str] | None = None) -> "Figure":
    """The `n` top words of each topic (down) and viewpoint (across), by their tokens.

    A bare TAM knows no words: name its columns with `vocabulary`.
    """
    if n < 1:
        raise InputError("n must be at least 1.")
    tam, model = _parts(fitted)
    counts = tam.estimates_.word_counts
    names = model.names if model else [f"Viewpoint {v + 1}" for v in range(tam.n_viewpoints)]
    if vocabulary is None:
        vocabulary = model.labels if model else [f"#{at}" for at in range(counts.shape[2])]
    if len(vocabulary) != counts.shape[2]:
        raise InputError(f"The model has {counts.shape[2]:,} features, not {len(vocabulary):,}.")

    topics, sides = [None, *range(tam.n_topics)], [None, *range(tam.n_viewpoints)]
    size = (3.2 * len(sides), (0.19 * n + 0.45) * len(topics))
    figure, panels = _panels(len(topics), len(sides), size)
    for topic, line in zip(topics, panels, strict=True):
        line[0].set_ylabel("Background" if topic is None else f"Topic {topic + 1}", weight="bold")
        for side, panel in zip(sides, line, strict=True):
            words = tam.top_words(topic, side, n)
            cells = counts[-1 if topic is None else topic][:, words]
            whole = side is None and topic is not None
            tokens = cells.sum(axis=0) if whole else cells[-1 if side is None else side]
            colour = _GREY if side is None else COLOURS[side % len(COLOURS)]
            panel.barh(range(len(words)), tokens, color=colour)
            labels = [name(str(vocabulary[word]), 28) for word in words]
            panel.set_yticks(range(len(words)), labels, parse_math=False)
            panel.set_ylim(n - 0.5, -0.5)
            panel.tick_params(labelsize=8, left=False)
    for title, panel in zip(["All sides", *names], panels[0], strict=True):
        panel.set_title(fill(name(title), 28), parse_math=False, size="medium")
    figure.supxlabel("Tokens", size="medium")
    figure.align_ylabels()
    return figure


def plot_grid(grid: FitRecord | pd.DataFrame) -> "Figure":
    """The scores by number of topics, from a `fit` over a grid or from `choose_topics`."""
    table = grid.scores if isinstance(grid, FitRecord) else grid
    titles = {
        "perplexity": "Held-out perplexity (lower is better)",
        "stability": "Stability",
        "npmi": "Coherence (NPMI)",
        "exclusivity": "Exclusivity",
    }
    titles = {column: title for column, title in titles.items() if table[column].notna().any()}
    figure, (panels,) = _panels(1, max(len(titles), 1), (0.5 + 3.2 * len(titles), 3))
    lines = table.sort_values("topics").groupby(table.get("features", lambda _: "Fitted"))
    kept = table[table["recommended"]]
    for panel, (column, title) in zip(panels, titles.items(), strict=False):
        for at, (features, line) in enumerate(lines):
            colour = COLOURS[at % len(COLOURS)]
            panel.plot(line["topics"], line[column], ".-", color=colour, label=features)
        panel.plot(kept["topics"], kept[column], "ko", fillstyle="none", ms=11, label="Recommended")
        panel.set(title=title, xlabel="Topics")
        panel.locator_params("x", integer=True)
    panels[0].legend(frameon=False)
    return figure


def _parts(fitted: Fitted) -> tuple[TAM, SideModel | None]:
    source = getattr(fitted, "model", fitted)
    if isinstance(source, Model) and source.sides:
        return source.sides.tam, source.sides
    if isinstance(source, TAM) and hasattr(source, "estimates_"):
        return source, None
    raise InputError("There is no fitted model of the sides to plot. Give the result of `fit`.")


def _with_restarts(fitted: Fitted) -> TAM:
    tam = _parts(fitted)[0]
    if not hasattr(tam, "restarts_"):
        raise InputError("A saved model keeps no restarts. Give the result of `fit`.")
    return tam


def _panels(rows: int, columns: int, size: tuple[float, float]) -> tuple[Any, Any]:
    pyplot = import_extra("matplotlib.pyplot", "plot")
    figure, panels = pyplot.subplots(
        rows, columns, figsize=size, squeeze=False, layout="constrained"
    )
    pyplot.close(figure)  # or a notebook would show it twice
    for panel in panels.flat:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, panels
