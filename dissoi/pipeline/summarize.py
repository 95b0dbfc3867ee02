"""The main job: from a table of opinions to what each side says."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_questions
from dissoi.answers.responses import Responses
from dissoi.errors import InputError
from dissoi.frame.quoting import Quoter
from dissoi.models.choosing import Models, choose_models
from dissoi.parsing.feature_sets import check_feature_set
from dissoi.pipeline.assembling import assemble
from dissoi.pipeline.findings import (
    check_options,
    read_answers,
    select,
    select_classically,
)
from dissoi.pipeline.recounting import Given, given_for, refuse_beside_given_points
from dissoi.pipeline.sides import sides_to_show
from dissoi.pipeline.summary import Summary
from dissoi.pipeline.survey import Survey
from dissoi.pipeline.themes import find_themes
from dissoi.progress import Progress, silent
from dissoi.settings import ModelSettings, Resources, SummarySettings, TableSettings, listed
from dissoi.tables.table import Source
from tam.blas import one_thread


def summarize(
    data: Source,
    *,
    text: str | Sequence[str] | None = None,
    side: str | None = None,
    id: str | None = None,
    sides: str | list[str] | None = None,
    join: Mapping[str, str | Sequence[str]] | None = None,
    where: Mapping[str, Any] | Sequence[str] | str | None = None,
    keep_answer: str | Sequence[str] | None = None,
    keep_contacts: bool = False,
    sheet: str | None = None,
    weight: str | None = None,
    by: str | Sequence[str] | None = None,
    group: str | None = None,
    language: str | None = None,
    points: int | None = None,
    frame: Any = None,
    codes: str | Sequence[str] | None = None,
    quotes: int = 6,
    themes: int | None = None,
    about: str | None = None,
    question: str | None = None,
    method: str | None = None,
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
    features: str | None = None,
    topics: int | None = None,
    workers: int | None = None,
    progress: Progress = silent,
) -> Summary | Survey:
    """The points that each side makes, and opposing quotes in pairs.

    `data` is a DataFrame, a list of strings or a path. Without `side`, the sides are discovered.
    Several `text` columns give a `Survey`. `frame` is a path, a DataFrame like frame.csv, a list
    of labels or a dict of examples by label. Every option means what its flag means in
    `dissoi summarize`.
    """
    options = dict(locals())
    settings, shown = ModelSettings.among(options), SummarySettings.among(options)
    resources = Resources.among(options)
    check_feature_set(features)
    check_options(shown, paper)
    if question and len(listed(text)) > 1:
        raise InputError("--question words one question, so it cannot go with several --text.")
    refuse_beside_given_points(frame, codes, points=points, about=about, method=method, paper=paper)
    progress("Reading", 0)
    questions = read_questions(data, TableSettings.among(options))
    summaries = [
        _summary(responses, given, language, settings, shown, resources)
        for responses, given in zip(questions, given_for(questions, frame), strict=True)
    ]
    return Survey(summaries) if len(summaries) > 1 else summaries[0]


def _summary(
    responses: Responses,
    given: Given,
    language: str | None,
    settings: ModelSettings,
    shown: SummarySettings,
    resources: Resources,
) -> Summary:
    workers, progress = resources.workers, resources.progress
    progress("Splitting sentences", 0)
    corpus = build_corpus(responses, language, paper=settings.paper)
    is_classic = settings.paper or shown.method is not None
    models = Models()
    if not is_classic:
        models = choose_models(
            settings.embeddings,
            settings.judge,
            corpus.languages,
            workers=workers,
            progress=progress,
        )
    found = sides_to_show(corpus, settings, models, resources)
    with one_thread():
        reading = read_answers(corpus, found.assignment, models, shown.about, settings.seed)
        quoter = Quoter(reading, found.assignment)
        progress("Counting", 0)
        if is_classic:
            selection = select_classically(quoter, shown, settings.paper)
        else:
            selection = select(quoter, shown, given)
        themes = find_themes(quoter, selection, shown.themes, resources)
        return assemble(quoter, given, found, selection, themes, shown, settings)
