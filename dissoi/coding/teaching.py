"""`--codes`: the rows that a person has coded teach a model, which codes the rest."""

from dataclasses import dataclass, replace

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.coding.codes import Codes
from dissoi.coding.crosstabs import Audit
from dissoi.coding.learning import THRESHOLD, learn
from dissoi.coding.taught import Describer, Proposals, TaughtModel, as_matches
from dissoi.errors import InputError
from dissoi.models.encoder import Encoder
from dissoi.results.coding import Accuracy, Frame, Matches
from evaluation.agreement import Agreement, agreement, micro_agreement

MAX_TEACHING, MAX_ENCODED = 4_000, 10_000  # coded rows, and distinct answers


@dataclass(frozen=True)
class Teaching:
    frame: Frame  # commonest point first
    matches: Matches
    audit: Audit | None
    accuracy: Accuracy
    accuracies: list[Accuracy]  # per point
    model: TaughtModel
    notes: list[str]


def teach(
    corpus: Corpus, codes: Codes, proposals: Proposals | None, encoder: Encoder | None, seed: int
) -> Teaching:
    """`proposals` are a frame's own matches, which the model trusts as far as the codes do."""
    has_answer = corpus.document_of_row[codes.rows] >= 0
    if not has_answer.any():
        raise InputError("Every coded row is set aside, as blank, a non-answer or filtered out.")
    notes = _notes(codes, has_answer, proposals)
    if encoder and corpus.n_documents > MAX_ENCODED:
        notes.append(f"Past {MAX_ENCODED:,} different answers, --codes learns from words alone.")
        encoder = None
    examples = dict(zip(*vars(proposals.frame).values(), strict=True)) if proposals else {}
    labels = sorted({*codes.labels, *([] if codes.is_ticked else examples)})
    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(has_answer))
    rows, truth = codes.rows[shuffled], np.zeros((len(shuffled), len(labels)), dtype=bool)
    truth[:, [labels.index(label) for label in codes.labels]] = codes.members[shuffled]

    describer = Describer(corpus, encoder, proposals)
    teaching = corpus.document_of_row[rows[:MAX_TEACHING]]
    space = describer.space(teaching)
    coder, held_out = learn(describer.describe(teaching, space, labels), truth[:MAX_TEACHING])
    model = TaughtModel(labels, space, coder)
    probabilities = model.probabilities(describer)
    probabilities[rows[:MAX_TEACHING]] = held_out
    made = probabilities > THRESHOLD
    made[rows] = truth

    order = np.argsort(-(corpus.respondents.weights @ made).round(9), kind="stable")
    model = model.in_order(order)
    probabilities, made = probabilities[:, order], made[:, order]
    truth, found = made[rows], probabilities[rows] > THRESHOLD
    audit = _audit(probabilities, rows[codes.is_drawn[rows]], made)
    probabilities[rows] = 1
    matches = as_matches(corpus, made, probabilities, model.labels, proposals)
    by_point = agreement(truth, found)
    return Teaching(
        Frame(model.labels, [examples.get(label, []) for label in model.labels]),
        replace(matches, coded=np.sort(rows).tolist()),
        audit,
        _accuracy(len(rows), micro_agreement(truth, found)),
        [
            _accuracy(coded, Agreement(*scores))
            for coded, *scores in zip(truth.sum(axis=0).tolist(), *by_point, strict=True)
        ],
        model,
        notes,
    )


def _audit(probabilities: np.ndarray, sample: np.ndarray, made: np.ndarray) -> Audit | None:
    """With a last class for making no point."""
    if not len(sample):
        return None
    return Audit(
        np.column_stack([probabilities, (1 - probabilities).prod(axis=1)]),
        sample,
        np.column_stack([made[sample], ~made[sample].any(axis=1)]),
    )


def _accuracy(coded: int, scores: Agreement) -> Accuracy:
    return Accuracy(coded, *(None if np.isnan(s) else round(float(s), 4) for s in scores[:3]))


def _notes(codes: Codes, has_answer: np.ndarray, proposals: Proposals | None) -> list[str]:
    notes = []
    if not has_answer.all():
        notes.append(
            f"Coded rows that are set aside, and so not counted: {(~has_answer).sum():,}, such as "
            f"row {codes.rows[has_answer.argmin()] + 1}."
        )
    if (n_open := codes.is_drawn.sum() - codes.is_drawn[codes.rows].sum()) > 0:
        notes.append(
            f"{n_open:,} of the {codes.is_drawn.sum():,} sampled rows are not checked. The audit "
            "holds if they were left off at the end, and not passed over as hard to code."
        )
    unchecked = set(proposals.frame.labels) - set(codes.labels) if proposals else set()
    if codes.is_ticked and unchecked:
        listing = ", ".join(map(repr, sorted(unchecked)))
        notes.append(f"Points of the frame with no column in the audit are left out: {listing}.")
    return notes
