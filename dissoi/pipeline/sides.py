"""The sides that a summary shows: given, found by a model, or everyone as one group."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from dissoi.answers.assignment import Assignment, everyone, given_sides
from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.answers.row_table import per_row
from dissoi.coding.codes import drawn_rows
from dissoi.coding.crosstabs import Audit
from dissoi.errors import InputError, NothingToSplitError
from dissoi.models.choosing import Models
from dissoi.parsing.feature_sets import TUPLE_SETS
from dissoi.results.coding import SAMPLE
from dissoi.results.sides import Discovery, Inference
from dissoi.settings import ModelSettings, Resources

if TYPE_CHECKING:
    from dissoi.sides.finding import FoundSides
    from dissoi.sides.model import SideModel

_LABELLED_SHARE = 0.8  # of a random sample, for its labels to be one too
_FEWEST_DRAWN = 10


@dataclass(frozen=True)
class ShownSides:
    assignment: Assignment
    origin: str
    discovery: Discovery | None = None
    inference: Inference | None = None
    model: SideModel | None = None
    settings: dict[str, object] = field(default_factory=dict)  # for the signature
    notes: list[str] = field(default_factory=list)
    audit: Audit | None = None  # what corrects the sides' shares
    words: list[list[str]] | None = None  # per side, where its marks are not plain words


def sides_to_show(
    corpus: Corpus, settings: ModelSettings, models: Models, resources: Resources
) -> ShownSides:
    if settings.viewpoints == 1:
        if corpus.responses.side_names or replace(settings, viewpoints=None).asks_for_a_fit:
            raise InputError("--viewpoints 1 takes everyone as one group, so leave out the sides.")
        return ShownSides(everyone(corpus), "none")
    if corpus.responses.side_names and not settings.asks_for_a_fit:
        return ShownSides(given_sides(corpus), "given")
    from dissoi.sides.finding import find_sides  # with Numba, which given sides do not need

    try:
        found = find_sides(corpus, settings, models, resources)
    except NothingToSplitError as error:
        if settings.asks_for_a_fit:
            raise
        return ShownSides(everyone(corpus), "none", notes=[str(error)])
    discovery, sides = found.discovery, found.assignment.document_sides[found.sample.documents]
    if discovery and not (discovery.stable or settings.split or settings.paper):
        discovery = replace(
            discovery,
            verdict=f"{discovery.verdict} Everyone is summarized as one group.",
            advice=f"{discovery.advice} --split 1 shows the groups anyway.",
        )
        return ShownSides(everyone(corpus), "none", discovery, settings=found.settings)
    words = None
    if settings.features in TUPLE_SETS:
        words = [found.sample.marking_words(sides == at) for at in range(len(found.model.names))]
    audit, notes = _audit(corpus, found)
    return ShownSides(
        found.assignment,
        "discovered" if discovery else "inferred" if found.inference else "given",
        discovery,
        found.inference,
        found.model,
        found.settings,
        found.notes + notes,
        audit,
        words,
    )


def _audit(corpus: Corpus, found: FoundSides) -> tuple[Audit | None, list[str]]:
    """The labelled rows that were drawn at random, beside what the model made of them unseen."""
    responses = corpus.responses
    if not found.inference or not found.inference.labelled:
        return None, []
    is_drawn = drawn_rows(responses.audit_columns, responses.texts) & (corpus.document_of_row >= 0)
    is_labelled = is_drawn & (responses.sides != NO_SIDE)
    rows = np.flatnonzero(is_labelled & np.isin(corpus.document_of_row, found.sample.documents))
    if not is_drawn.any():
        return None, []
    if found.held_out is None or is_labelled.sum() < max(
        _FEWEST_DRAWN, _LABELLED_SHARE * is_drawn.sum()
    ):
        return None, [
            f"The sides' shares are not corrected: {is_labelled.sum():,} of the "
            f"{is_drawn.sum():,} rows marked in {SAMPLE} have a side. Label them all, at least "
            f"{_FEWEST_DRAWN} and some on every side."
        ]
    truth = np.eye(len(found.model.names))[responses.sides[rows]]
    note = (
        f"The sides' shares are corrected for the model's mistakes by a random sample of "
        f"{len(rows):,} labelled rows, so they can differ from the counts of people."
    )
    return Audit(per_row(corpus, found.held_out), rows, truth), [note]
