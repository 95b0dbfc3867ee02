"""What the reader is told of sides that a model found."""

from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from dissoi.answers.assignment import Assignment
from dissoi.answers.corpus import Corpus
from dissoi.results.sides import Discovery, Inference, Split
from dissoi.settings import ModelSettings
from dissoi.sides.learning import FEWEST_TO_MEASURE
from dissoi.sides.linear import SideClassifier
from dissoi.sides.sample import Sample
from tam.consensus import find_consensus, found_by

_RECURS = 0.4
_FEWEST_ANSWERS_PER_GROUP = 10
_WORDS_IN_A_NAME = 3
_BEYOND_GUESSING = 0.3  # of the way from chance to perfect
_MOST_CAUTIONS = 3
_ADVICE = 'For sides, name the question with --claim "...", or label 15 rows a side for --infer.'


class Solution(NamedTuple):
    logits: np.ndarray  # [document, side] of the sample
    classifier: SideClassifier | None = None
    discovery: Discovery | None = None
    split_of_restart: np.ndarray | None = None  # from 1; 0 for none
    held_out: np.ndarray | None = None  # P(side) of each labelled document
    caution: str = ""


def judged(
    sample: Sample,
    restarts: np.ndarray,
    splits: list[np.ndarray],
    wanted: int,
    recurrence: float,
    *,
    opposed: bool | None,
) -> Solution:
    """`splits` are logits, the best first. `opposed` is None where no judge could check."""
    numbers, records, ordered = found_by(restarts, splits) + 1, [], []
    for number, logits in enumerate(splits, 1):
        members = (logits == logits.max(axis=1, keepdims=True)) & sample.has_evidence[:, None]
        sizes = sample.corpus.people()[sample.documents] @ members
        order = np.argsort(-sizes, kind="stable")
        shares = (sizes[order] / sizes.sum()).round(4).tolist()
        words = [sample.marking_words(members[:, group]) for group in order]
        records.append(Split(number, int((numbers == number).sum()), shares, words))
        ordered.append(logits[:, order])
    against = doubt(sample, splits[wanted - 1], recurrence)
    ground = "The split recurs, and the groups contradict each other on the same subjects."
    if not opposed:
        ground = (
            "The split recurs, but the groups were not shown to disagree"
            f"{', as no model checked that' if opposed is None else ''}. They may differ only in "
            "subject or style."
        )
    record = Discovery(
        agreement=round(find_consensus(restarts).agreement, 4),
        recurrence=round(recurrence, 4),
        stable=not against,
        opposed=bool(opposed),
        verdict=against or ground,
        advice="" if opposed else _ADVICE,
        attempts=len(restarts),
        split=wanted,
        splits=records,
    )
    return Solution(ordered[wanted - 1], None, record, numbers)


def group_names(split: Split) -> list[str]:
    return [
        f"Group {ascii_uppercase[at % 26] * (at // 26 + 1)}"
        + (f" ({', '.join(words[:_WORDS_IN_A_NAME])})" if words else "")
        for at, words in enumerate(split.words)
    ]


def doubt(sample: Sample, logits: np.ndarray, recurrence: float) -> str | None:
    """Why a split cannot be trusted, if it cannot."""
    if sample.has_evidence.sum() < _FEWEST_ANSWERS_PER_GROUP * logits.shape[1]:
        return "There are too few answers to tell a split from chance."
    if len(set(logits.argmax(axis=1))) < logits.shape[1]:
        return f"The answers do not fall into {logits.shape[1]} groups."
    return (
        "Repeated attempts divide the answers in different ways." if recurrence < _RECURS else None
    )


def inference_of(
    corpus: Corpus,
    assignment: Assignment,
    accuracy: float | None,
    settings: ModelSettings,
    caution: str,
) -> Inference:
    people, n_sides = corpus.people(), len(assignment.names)
    is_guessed = assignment.documents.any(axis=1) & ~assignment.given
    labelled, inferred = int(people[assignment.given].sum()), int(people[is_guessed].sum())
    sources = [f"{labelled:,} labelled rows"] * bool(labelled) + ["the claim"] * bool(
        settings.claim
    )
    source = " and ".join(sources + ["the seed words"] * bool(settings.seed_words))
    verdict = (
        f"A model estimated the side of {inferred:,} row{'s' * (inferred != 1)} from {source}. "
    )
    if accuracy is not None:
        verdict += (
            f"On labelled rows that it had not seen, it was right {accuracy:.0%} of the time, "
            "averaged over the sides."
        )
        if accuracy < 1 / n_sides + _BEYOND_GUESSING * (1 - 1 / n_sides):
            verdict += " That is little better than guessing: label more rows."
    elif not settings.paper:
        verdict += f"To measure its accuracy, label {FEWEST_TO_MEASURE} rows on every side."
    else:
        verdict += "The paper's method does not measure its accuracy."
    # A single estimate may place many people, whatever the accuracy elsewhere.
    weighty = corpus.weighty()
    for document in weighty[is_guessed[weighty]][:_MOST_CAUTIONS]:
        verdict += (
            f" {people[document]:,} people sent the text of row {corpus.rows[document] + 1}, "
            "so one estimate places them all: label that row to be sure."
        )
    return Inference(labelled, inferred, accuracy, verdict + caution)
