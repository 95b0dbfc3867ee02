"""The main job: from a table of opinions to what each side says."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from dissoi.answers.corpus import build_corpus
from dissoi.answers.dockets import docket_records, language_notes
from dissoi.answers.reading import read_questions
from dissoi.answers.responses import Responses
from dissoi.answers.row_table import assigned_rows, numbers, per_row
from dissoi.errors import InputError
from dissoi.frame.quoting import Quoter
from dissoi.frame.saved import SavedFrame
from dissoi.models.choosing import Models, choose_models
from dissoi.parsing.feature_sets import check_feature_set
from dissoi.pipeline.findings import (
    check_options,
    describe,
    notes_on,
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
from dissoi.saved.model import Model
from dissoi.settings import ModelSettings, Resources, SummarySettings, TableSettings, listed
from dissoi.signature import sign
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
            [],
            settings.embeddings,
            settings.judge,
            languages=corpus.languages,
            workers=workers,
            progress=progress,
        )
    encoder, judge = (model and model.name for model in (models.encoder, models.judge))

    found = sides_to_show(corpus, settings, models, resources)
    assignment = found.assignment

    with one_thread():
        quoter = Quoter(
            read_answers(corpus, assignment, models, shown.about, settings.seed), assignment
        )
        progress("Counting", 0)
        if is_classic:
            selection = select_classically(quoter, shown, settings.paper)
        else:
            selection = select(quoter, shown, given)
        themes = find_themes(quoter, selection, shown.themes, resources)
        table = describe(quoter, selection, shown, themes=themes.of_points, side_audit=found.audit)
    side_findings = table.sides
    if found.words:
        side_findings = [replace(one, words=found.words[at]) for at, one in enumerate(table.sides)]

    used = {
        "sides": found.origin,
        "language": corpus.language.code,
        "weighted": "weight" in responses.columns,
    }
    used |= found.settings | asdict(shown)
    used |= {"embeddings": encoder, "judge": judge, "paper": settings.paper, "seed": settings.seed}
    if given.origin != "proposed":
        used["frame"] = given.origin
    signature = sign("summary", **used)
    rows = assigned_rows(corpus, assignment, modelled=found.origin != "given")
    rows["theme"] = numbers(per_row(corpus, themes.of_documents))
    teaching = selection.teaching
    return Summary(
        question=shown.question or responses.columns["text"],
        signature=signature,
        settings=used,
        columns=responses.columns,
        discovery=found.discovery,
        inference=found.inference,
        sides=side_findings,
        points=table.points,
        unmatched=table.unmatched,
        pairs=themes.pairs.opposed,
        common_ground=themes.pairs.common_ground,
        same_subject=themes.pairs.same_subject,
        frame=selection.frame,
        frame_file=given.frame_file,
        frame_origin=given.origin,
        accuracy=teaching and teaching.accuracy,
        audited=len(teaching.audit.sample) if teaching and teaching.audit else 0,
        encoder=encoder,
        judge=judge,
        essays=quoter.reading.are_essays,
        themes=themes.themes,
        **docket_records(corpus, rows["side"]),
        notes=[
            *language_notes(corpus),
            *found.notes,
            *given.notes,
            *notes_on(quoter, selection, shown),
            *themes.notes,
        ],
        rows=rows,
        point_rows=table.point_rows,
        texts=responses.texts,
        respondents=responses.respondents,
        model=Model(
            found.model,
            themes.model,
            signature,
            frame=SavedFrame.of(selection.counter, quoter.reading),
            taught=teaching and teaching.model,
        ),
        corpus=corpus,
    )
