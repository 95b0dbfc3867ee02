"""What the stages found for one question, put together as its `Summary`."""

from dataclasses import asdict, replace

from dissoi.answers.dockets import docket_records, language_notes
from dissoi.answers.row_table import assigned_rows, numbers, per_row
from dissoi.frame.quoting import Quoter
from dissoi.frame.saved import SavedFrame
from dissoi.pipeline.findings import (
    Selection,
    describe,
    notes_on,
)
from dissoi.pipeline.recounting import Given
from dissoi.pipeline.sides import ShownSides
from dissoi.pipeline.summary import Summary
from dissoi.pipeline.themes import FoundThemes
from dissoi.saved.model import Model
from dissoi.settings import ModelSettings, SummarySettings
from dissoi.signature import sign


def assemble(
    quoter: Quoter,
    given: Given,
    found: ShownSides,
    selection: Selection,
    themes: FoundThemes,
    shown: SummarySettings,
    settings: ModelSettings,
) -> Summary:
    corpus, models, assignment = quoter.reading.corpus, quoter.reading.models, found.assignment
    responses = corpus.responses
    encoder, judge = (model.name if model else None for model in (models.encoder, models.judge))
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
        accuracy=teaching.accuracy if teaching else None,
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
            whole_letters=settings.paper,
            frame=SavedFrame.of(selection.counter, quoter.reading),
            taught=teaching.model if teaching else None,
        ),
    )
