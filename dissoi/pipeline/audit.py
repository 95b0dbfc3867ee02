"""`audit`: a random sample of answers beside their points, for a person to check."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.coding.audit_table import audit_table
from dissoi.coding.frame_file import frame_table
from dissoi.errors import InputError
from dissoi.frame.reading import read
from dissoi.models.choosing import choose_models
from dissoi.pipeline.findings import check_options
from dissoi.pipeline.recounting import count_points, given_for, refuse_beside_given_points
from dissoi.progress import Progress, silent
from dissoi.results.coding import CHECKED, SAMPLE, Frame
from dissoi.settings import SummarySettings, listed, require_at_least
from dissoi.tables.output import terminal_text, write_csv, write_outputs
from dissoi.tables.table import Source, path_of, whole_table
from dissoi.writers.audit_sheet import refuse_oversized, render_audit
from tam.blas import one_thread

FILES = ("audit.xlsx", "audit_frame.csv")


@dataclass(frozen=True, repr=False)
class AuditSheet:
    table: pd.DataFrame  # every row and column of the input, the sample first
    frame: Frame  # the one that proposed the ticks; empty where only codes did
    notes: list[str]
    inputs: list[Path | None]

    def __repr__(self) -> str:
        advice = (
            f"The first {self.table[SAMPLE].sum():,} of {len(self.table):,} rows are a random "
            f"sample. Correct each one's ticks, then type x under {CHECKED}."
        )
        return terminal_text("\n".join([*self.notes, advice]))

    def save(self, folder: str | Path) -> None:
        files: dict[str, Any] = {FILES[0]: lambda path: path.write_bytes(render_audit(self.table))}
        if self.frame.labels:
            files[FILES[1]] = partial(write_csv, frame_table(self.frame))
        write_outputs(folder, files, inputs=self.inputs)

    def command(self, folder: Path) -> str:
        """What gives the checked workbook back, once it has been saved in `folder`."""
        header = self.table.columns[1]
        is_plain = self.table.columns.tolist().count(header) == 1 and header.strip()
        words = ["dissoi", "summarize", folder / FILES[0], "--text", header if is_plain else "#2"]
        words += ["--frame", folder / FILES[1]] if self.frame.labels else []
        return shlex.join(map(str, [*words, "--codes", CHECKED]))


def audit(
    data: Source,
    *,
    text: str | None = None,
    sheet: str | None = None,
    language: str | None = None,
    keep_answer: str | Sequence[str] | None = None,
    keep_contacts: bool = False,
    frame: Any = None,
    codes: str | None = None,
    points: int | None = None,
    rows: int = 150,
    embeddings: Any = None,
    judge: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = silent,
) -> AuditSheet:
    """Draw `rows` answers at random, and tick the points that `summarize` would give them."""
    require_at_least(0, seed=seed)
    require_at_least(1, rows=rows, workers=workers)
    check_options(SummarySettings(points=points), paper=False)
    refuse_beside_given_points(frame, codes, points=points)
    if not isinstance(text, str) and len(listed(text)) > 1:
        raise InputError("An audit is of one question: give one --text.")
    progress("Reading", 0)
    table, positions = whole_table(data, {"text": text, "codes": codes}, sheet=sheet)
    refuse_oversized(table)
    named = {option: f"#{at + 1}" for option, at in positions.items()}
    responses = read_responses(table, **named, keep_answer=keep_answer, keep_contacts=keep_contacts)
    (given,) = given_for([responses], frame)
    if given.notes:
        raise InputError(f"The table is an audit already. To extend it, add --codes {CHECKED}.")
    corpus = build_corpus(responses, language)
    models = choose_models(embeddings, judge, corpus.languages, workers=workers, progress=progress)
    progress("Counting", 0)
    with one_thread():
        reading = read(corpus, np.flatnonzero(corpus.tokens.lengths), models, seed=seed)
        counted = count_points(reading, given, points)
    if not counted.frame.labels:
        raise InputError("No two people make the same point. Give the points with --frame.")
    table.isetitem(positions["text"], pd.array(responses.texts, dtype="str"))
    has_answer = corpus.document_of_row >= 0
    ticked = audit_table(
        table,
        positions["text"],
        counted.frame,
        counted.matches,
        has_answer,
        given.codes,
        rows,
        seed,
    )
    source = (path := path_of(data)) and path.absolute()
    return AuditSheet(ticked, counted.counter.frame, [*models.notes], [source, given.frame_file])
