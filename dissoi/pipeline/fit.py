"""`fit`: batch restarts, over a grid of feature sets and topic counts, here or on a cluster."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
import pandas as pd

from dissoi.answers.corpus import Corpus, build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.responses import NO_SIDE
from dissoi.answers.row_table import assigned_rows
from dissoi.errors import InputError
from dissoi.models.choosing import Models, choose_models
from dissoi.parsing.feature_sets import check_feature_set
from dissoi.progress import Progress, silent
from dissoi.research.cluster import connected
from dissoi.research.scoring.restarts import restart_scores
from dissoi.results.fit import FitRecord
from dissoi.saved.checkpoints import CheckpointFolder
from dissoi.saved.model import Model
from dissoi.settings import ModelSettings, Resources, TableSettings
from dissoi.sides.finding import FoundSides, find_sides
from dissoi.signature import sign
from dissoi.tables.output import Writer, write_csv, write_outputs
from dissoi.tables.table import Source
from dissoi.themes.choosing import model_scores, recommended
from dissoi.themes.fitting import fit_themes
from dissoi.themes.model import ThemeModel
from dissoi.themes.scores import score_restarts_topics, score_topics, topic_shares
from dissoi.writers.plots import plot_grid
from dissoi.writers.terminal import describe_fit

FILES = ("model.npz", "restarts.csv", "rows.csv", "topics.csv")
_GRID_POINTS_AT_ONCE = 8
_TYPICAL_ROWS = 3


@dataclass(frozen=True, repr=False)
class Fit(FitRecord):
    """A fitted model. Over a grid it is the recommended point; `grid` has all."""

    model: Model
    source: Path | None

    def __repr__(self) -> str:
        return describe_fit(self)

    def save(self, folder: str | Path, *, plot: bool = False) -> None:
        """With `plot`, also grid.png, which needs the "plot" extra."""
        files = self._files() | {"grid.csv": partial(write_csv, self.scores)}
        if plot:
            files["grid.png"] = partial(plot_grid(self).savefig, format="png", dpi=150)
        for name, point in self.grid.items():
            files |= {f"{name}/{file}": write for file, write in point._files().items()}
        write_outputs(folder, files, inputs=[self.source])

    def _files(self) -> dict[str, Writer]:
        tables = self.restarts, self.rows, self.topics
        writers: list[Writer] = [self.model.save, *(partial(write_csv, table) for table in tables)]
        return dict(zip(FILES, writers, strict=True))


def fit(
    data: Source,
    *,
    text: str | None = None,
    side: str | None = None,
    id: str | None = None,
    sides: str | list[str] | None = None,
    join: Mapping[str, str | Sequence[str]] | None = None,
    where: Mapping[str, Any] | Sequence[str] | str | None = None,
    sheet: str | None = None,
    group: str | None = None,
    label: str | None = None,
    language: str | None = None,
    features: str | Sequence[str] | None = None,
    topics: int | str | Sequence[int] | None = None,
    infer: bool = False,
    viewpoints: int | None = None,
    seed_words: dict[str, list[str]] | None = None,
    claim: str | None = None,
    split: int | None = None,
    embeddings: Any = None,
    judge: Any = None,
    parses: str | Path | None = None,
    lexicon: str | Path | None = None,
    restarts: int | None = None,
    sweeps: int | None = None,
    seed: int = 0,
    paper: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    checkpoints: str | Path | None = None,
    progress: Progress = silent,
) -> Fit:
    """Fit the Topic-Aspect Model to a table. Rows with a `side` keep it and teach the model.

    Lists of `features` or `topics` make a grid, and `viewpoints=1` gives plain topics.
    Restarts run on `workers` threads, on the Dask cluster at `scheduler`, or on any `executor`,
    with the same result. With a `checkpoints` folder, a repeated call goes on where the last one
    stopped. `label` is a column of true sides, which only scores the finished restarts.
    """
    options = dict(locals())
    grid = [
        ModelSettings.among(options | {"features": name, "topics": count, "settles_topics": True})
        for name, count in product(_distinct(features), _topic_counts(topics))
    ]
    for settings in grid:
        check_feature_set(settings.features)
    if scheduler and executor:
        raise InputError("Give a scheduler or an executor, not both.")
    if label is not None and (side is not None or seed_words or claim):
        raise InputError(
            "--label scores discovered sides, so it takes no --side, --seed-words or --claim."
        )
    if viewpoints == 1 and (side or label or infer or split or group):
        raise InputError("--viewpoints 1 fits plain topics, so leave out the options for sides.")
    progress("Reading", 0)
    responses = read_responses(data, **vars(TableSettings.among(options)))
    truth = responses.respondents.true_sides
    if truth is not None and truth.isna().all():
        raise InputError(f"No row has a true side in {label!r}.")
    progress("Splitting sentences", 0)
    corpus = build_corpus(responses, language, paper=grid[0].paper)
    models = Models()
    if not paper and viewpoints != 1:
        models = choose_models(
            embeddings, judge, corpus.languages, workers=workers, progress=progress
        )
    with ExitStack() as stack:
        resources = Resources(
            workers=workers,
            executor=stack.enter_context(connected(scheduler)) if scheduler else executor,
            checkpoints=CheckpointFolder(checkpoints) if checkpoints else None,
            progress=progress,
        )
        found = _run_grid(corpus, grid, models, resources)
    if truth is not None:
        found = [
            replace(point, restarts=point.restarts.join(restart_scores(corpus, point, truth.codes)))
            for point in found
        ]
    themes = _themes_of(corpus, found, seed, resources)
    fits = [_as_fit(corpus, *point, models) for point in zip(grid, found, themes, strict=True)]
    return fits[0] if len(fits) == 1 else _best_of(fits)


def _themes_of(
    corpus: Corpus, found: list[FoundSides], seed: int, resources: Resources
) -> Iterator[ThemeModel | None]:
    """Those that a summary would have. Most points of a grid have the same sides."""
    themes: dict[bytes, ThemeModel | None] = {}
    for sides in (point.assignment.document_sides for point in found):
        if (key := sides.tobytes()) not in themes:
            has_side = sides[corpus.sentences.document] != NO_SIDE
            sentences = np.flatnonzero(has_side & (corpus.tokens.lengths > 0))
            fitted = fit_themes(corpus, sides, sentences, None, seed, resources)
            themes[key] = fitted.model if fitted else None
        yield themes[key]


def _best_of(fits: list[Fit]) -> Fit:
    """Perplexities do not compare across feature sets, so the most reliable sides pick the set."""
    scores = pd.concat([point.scores for point in fits], ignore_index=True)
    features = scores["features"][max(scores.index, key=lambda at: _reliability(fits[at]))]
    best = recommended(scores[scores["features"] == features])
    names = scores["features"] + "-" + scores["topics"].astype(str)
    return replace(
        fits[best],
        restarts=pd.concat([point.restarts for point in fits], ignore_index=True),
        scores=scores.assign(recommended=scores.index == best),
        grid=dict(zip(names, fits, strict=True)),
    )


def _topic_counts(topics: Any) -> list[Any]:
    try:
        return _distinct(list(map(int, topics.split(","))) if isinstance(topics, str) else topics)
    except ValueError as error:
        raise InputError(
            f"--topics takes whole numbers, such as 8 or 5,8,12, not {topics!r}."
        ) from error


def _distinct(values: Any) -> list[Any]:
    if isinstance(values, str):
        values = [name.strip() for name in values.split(",")]
    return (list(dict.fromkeys(values)) if pd.api.types.is_list_like(values) else [values]) or [
        None
    ]


def _run_grid(
    corpus: Corpus, grid: list[ModelSettings], models: Models, resources: Resources
) -> list[FoundSides]:
    if resources.executor is None:
        return [find_sides(corpus, settings, models, resources) for settings in grid]
    # One point has too few blocks to keep a cluster busy.
    stopping = Event()

    def progress(stage: str, done: float) -> None:
        if stopping.is_set():
            raise CancelledError
        resources.progress(stage, done)

    with ThreadPoolExecutor(_GRID_POINTS_AT_ONCE) as threads:
        try:
            run = partial(
                find_sides, corpus, models=models, resources=replace(resources, progress=progress)
            )
            return list(threads.map(run, grid))
        finally:
            stopping.set()


def _reliability(found: Fit) -> float:
    if found.discovery:
        return found.discovery.agreement
    return found.accuracy or 0.0


def _as_fit(
    corpus: Corpus,
    settings: ModelSettings,
    found: FoundSides,
    themes: ThemeModel | None,
    models: Models,
) -> Fit:
    used = {"language": corpus.language.code, **found.settings}
    used |= {"embeddings": found.model.encoder, "judge": models.judge and models.judge.name}
    used |= {"paper": settings.paper, "seed": settings.seed}
    tam, counts = found.model.tam, found.sample.counts
    topics = score_topics(tam, counts, found.model.labels)
    restarts = found.restarts.join(score_restarts_topics(tam, counts))
    scores = {"features": used["features"], **model_scores(tam, topics), "recommended": True}
    return Fit(
        found.discovery,
        found.inference,
        found.accuracy,
        assigned_rows(corpus, found.assignment, modelled=bool(found.discovery or found.inference)),
        restarts.assign(features=used["features"], topics=used["topics"]).round(6),
        _by_side(corpus, found, topics).round(6),
        pd.DataFrame([scores]).round(6),
        found.traces,
        [*models.notes, *found.notes],
        {},
        Model(found.model, themes, sign("fit", **used), whole_letters=settings.paper),
        corpus.respondents.source,
    )


def _by_side(corpus: Corpus, found: FoundSides, topics: pd.DataFrame) -> pd.DataFrame:
    tam, rows = found.model.tam, corpus.rows[found.sample.documents] + 1
    typical = [rows[tam.typical_documents(at, _TYPICAL_ROWS)] for at in range(tam.n_topics)]
    shares = topic_shares(tam, tam.viewpoints_.argmax(axis=1))
    shares["side"] = shares["side"].map(dict(enumerate(found.model.names)))
    topics = topics.assign(typical_rows=[", ".join(map(str, own)) for own in typical])
    return shares.merge(topics, on="topic")
