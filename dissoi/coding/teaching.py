"""`--codes`: the rows that a person has coded teach a model, which codes the rest."""

from dataclasses import dataclass, replace

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.coding.codes import Codes
from dissoi.coding.crosstabs import Audit
from dissoi.coding.describing import Describer, Proposals
from dissoi.coding.learning import HeldOut, learn
from dissoi.coding.taught import Chances, TaughtModel, as_matches
from dissoi.errors import InputError
from dissoi.frame.constants import MOST_WORDS
from dissoi.models.encoder import Encoder
from dissoi.results.coding import Accuracy, Frame, Matches
from evaluation.agreement import Agreement, agreement, micro_agreement
from evaluation.shares import corrected_shares, weighted_shares

_MOST_PAIRS = 30_000_000  # of a coded answer and a coded answer or passage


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
    corpus: Corpus, codes: Codes, proposals: Proposals, encoder: Encoder | None, seed: int
) -> Teaching:
    """`proposals` are a frame's own matches, which the model trusts as far as the codes do."""
    has_answer = corpus.document_of_row[codes.rows] >= 0
    if not has_answer.any():
        raise InputError("Every coded row is set aside, as blank, a non-answer or filtered out.")
    notes = _notes(codes, has_answer, proposals)
    is_small = len(corpus.tokens.ids) <= MOST_WORDS
    if not is_small:
        notes.append(f"Past {MOST_WORDS:,} words, --codes learns from words alone, by sentence.")
    describer = Describer(corpus, encoder if is_small else None, proposals, clauses=is_small)

    frame = proposals.frame
    examples = dict(zip(frame.labels, frame.examples, strict=True))
    labels = sorted({*codes.labels, *([] if codes.is_ticked else frame.labels)})
    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(has_answer))
    rows, truth = codes.rows[shuffled], np.zeros((len(shuffled), len(labels)), dtype=bool)
    truth[:, [labels.index(label) for label in codes.labels]] = codes.members[shuffled]

    model, held_out = _learn(describer, corpus.document_of_row[rows], truth, labels)
    probabilities, passages = model.verdicts(describer)
    made, teaching = probabilities > model.coder.threshold, rows[: len(held_out.made)]
    probabilities[teaching], made[teaching] = held_out
    found, made[rows] = made[rows], truth

    sample = rows[codes.is_drawn[rows]]
    order = _commonest_first(corpus, made, probabilities, sample)
    model, probabilities, made = model.in_order(order), probabilities[:, order], made[:, order]
    truth, found = truth[:, order], found[:, order]
    audit = _audit(probabilities, sample, made)
    probabilities[rows] = 1
    matches = as_matches(describer, Chances(probabilities, passages[:, order]), made)
    by_point = zip(truth.sum(axis=0).tolist(), *agreement(truth, found), strict=True)
    return Teaching(
        Frame(model.labels, [examples.get(label, []) for label in model.labels]),
        replace(matches, coded=np.sort(rows).tolist()),
        audit,
        _accuracy(len(rows), micro_agreement(truth, found)),
        [_accuracy(coded, Agreement(*scores)) for coded, *scores in by_point],
        model,
        notes,
    )


def _learn(
    describer: Describer, documents: np.ndarray, truth: np.ndarray, labels: list[str]
) -> tuple[TaughtModel, HeldOut]:
    """From as many of the first as fit in memory."""
    lines = np.cumsum(np.bincount(describer.passages.document)[documents] + 1)
    size = max(1, np.count_nonzero(lines * np.arange(len(lines)) <= _MOST_PAIRS))
    space = describer.space(documents[:size])
    coder, held_out = learn(describer.describe(documents[:size], space, labels), truth[:size])
    return TaughtModel(labels, space, coder), held_out


def _commonest_first(
    corpus: Corpus, made: np.ndarray, probabilities: np.ndarray, sample: np.ndarray
) -> np.ndarray:
    weights = corpus.respondents.weights * (corpus.document_of_row >= 0)
    shares = weighted_shares(made, weights)
    if len(sample):
        shares = corrected_shares(probabilities, sample, made[sample], weights)
    return np.argsort(-shares.share[0].round(9), kind="stable")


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


def _notes(codes: Codes, has_answer: np.ndarray, proposals: Proposals) -> list[str]:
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
    unchecked = set(proposals.frame.labels) - set(codes.labels)
    if codes.is_ticked and unchecked:
        listing = ", ".join(map(repr, sorted(unchecked)))
        notes.append(f"Points of the frame with no column in the audit are left out: {listing}.")
    return notes
