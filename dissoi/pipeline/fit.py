"""`fit`: batch restarts, over a grid of feature sets and topic counts, here or on a cluster."""

from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from threading import Event
from typing import Any

import pandas as pd

from dissoi.answers.corpus import Corpus, build_corpus
from dissoi.answers.reading import read_responses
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
from dissoi.writers.terminal import describe_fit

FILES = ("model.npz", "restarts.csv", "rows.csv")
_GRID_POINTS_AT_ONCE = 8


@dataclass(frozen=True, repr=False)
class Fit(FitRecord):
    """A fitted model. Over a grid it is the point whose restarts agree most; `grid` has all."""

    model: Model
    source: Path | None

    def __repr__(self) -> str:
        kept = (name for name, point in self.grid.items() if point.model is self.model)
        return describe_fit(self, next(kept, None))

    def save(self, folder: str | Path) -> None:
        files = self._files()
        for name, point in self.grid.items():
            files |= {f"{name}/{file}": write for file, write in point._files().items()}
        write_outputs(folder, files, inputs=[self.source])

    def _files(self) -> dict[str, Writer]:
        writers = (
            self.model.save,
            partial(write_csv, self.restarts),
            partial(write_csv, self.rows),
        )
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

    Lists of `features` or `topics` make a grid. Restarts run on `workers` threads, on the Dask
    cluster at `scheduler`, or on any `executor`, with the same result. With a `checkpoints`
    folder, a repeated call skips the restarts that have finished. `label` is a column of true
    sides, which only scores the finished restarts.
    """
    options = dict(locals())
    grid = [
        ModelSettings.among(options | {"features": name, "topics": count})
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
    if viewpoints == 1:
        raise InputError("--viewpoints must be at least 2 to fit a model of the sides.")
    progress("Reading", 0)
    responses = read_responses(data, **vars(TableSettings.among(options)))
    truth = responses.respondents.true_sides
    if truth is not None and truth.isna().all():
        raise InputError(f"No row has a true side in {label!r}.")
    progress("Splitting sentences", 0)
    corpus = build_corpus(responses, language, paper=grid[0].paper)
    models = Models()
    if not paper:
        models = choose_models(
            [], embeddings, judge, languages=corpus.languages, workers=workers, progress=progress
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
    fits = [_as_fit(corpus, *point, models, resources) for point in zip(grid, found, strict=True)]
    if len(fits) == 1:
        return fits[0]
    # Likelihoods of different features cannot be compared, and always favour more topics.
    best = max(range(len(fits)), key=lambda at: _reliability(found[at]))
    names = ["{features}-{topics}".format(**point.settings) for point in found]
    return replace(
        fits[best],
        restarts=pd.concat([point.restarts for point in fits], ignore_index=True),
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


def _reliability(found: FoundSides) -> float:
    if found.discovery:
        return found.discovery.agreement
    return found.accuracy or 0.0


def _as_fit(
    corpus: Corpus, settings: ModelSettings, found: FoundSides, models: Models, resources: Resources
) -> Fit:
    used = {"language": corpus.language.code, **found.settings}
    used |= {"embeddings": found.model.encoder, "judge": models.judge and models.judge.name}
    used |= {"paper": settings.paper, "seed": settings.seed}
    themes = None
    return Fit(
        found.discovery,
        found.inference,
        found.accuracy,
        assigned_rows(corpus, found.assignment, modelled=bool(found.discovery or found.inference)),
        found.restarts.assign(features=used["features"], topics=used["topics"]),
        found.traces,
        [*models.notes, *found.notes],
        {},
        Model(found.model, themes, sign("fit", **used)),
        corpus.respondents.source,
    )
