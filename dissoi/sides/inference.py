"""Learning the sides from some labelled answers, and measuring how well that went."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from dissoi.answers.assignment import Assignment
from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.models.embeddings import embed
from dissoi.progress import Progress
from dissoi.results.sides import Inference
from dissoi.sides import hints
from dissoi.sides.linear import Ridge, Weighting, as_clusters, by_length
from dissoi.sides.sample import Sample

_AXES = 50
_MOST_CAUTIONS = 3
_FEWEST_TO_MEASURE = 3  # labels on each side
_BEYOND_GUESSING = 0.3  # of the way from chance to perfect


class Learnt(NamedTuple):
    logits: np.ndarray  # [document, side] of the sample
    accuracy: float | None


def coordinates(
    sample: Sample, scouts: np.ndarray | None, embeddings: str | None, progress: Progress
) -> np.ndarray:
    """Places for the answers in which a few labels go far. No label has a part in them."""
    parts = [(hints.wording(sample, Weighting(1, 0.5, 1, repeats=1), _AXES).columns(2), 1.0)]
    if scouts is not None:
        leanings = sample.groups.levelled(np.hstack(list(scouts[..., 1:])).astype(float))
        parts.append((leanings - leanings.mean(axis=0), 0.5))
    if embeddings:
        vectors = embed(sample.texts, embeddings, progress)
        parts.append((hints.meaning(sample, vectors, _AXES).columns(1), 1.0))
    columns = [part * np.sqrt(say / ((part**2).sum() + 1e-9)) for part, say in parts]
    columns.append(hints.tone(sample) * np.sqrt([0.1, 0.05]))
    return np.column_stack(columns) * np.sqrt(len(sample))


def learn(sample: Sample, sides: np.ndarray, n_sides: int, places: np.ndarray | None) -> Learnt:
    """`sides` has the sample's given sides, and perhaps more that seed words suggest."""
    rows = by_length(sample).rows(sample)
    if places is not None:
        rows = sparse.hstack([rows * np.sqrt(0.6), sparse.csr_array(places)], format="csr")
    teaching = np.flatnonzero(sides != NO_SIDE)
    targets = np.eye(n_sides)[sides[teaching]]
    # A short answer is noisy evidence, which matters less as labels come in.
    noise = np.clip(1.5 * np.sqrt(30 / len(teaching)), 0.5, 1.5)
    ridge = Ridge(rows[teaching], noise + sample.longness * (0.1 - noise))
    slopes, intercepts = ridge.fit(targets)
    scores = rows @ slopes + intercepts

    is_given = sample.sides[teaching] != NO_SIDE
    truth = targets[is_given]
    if truth.sum(axis=0).min() < _FEWEST_TO_MEASURE:
        if is_given.sum() >= _FEWEST_TO_MEASURE * n_sides * 2:
            scale, shifts = _calibration(ridge.held_out(targets)[is_given], truth)
            return Learnt(scale * scores + shifts, None)
        # How often a seed word is used says nothing about the size of its side.
        middle = np.mean([scores[sides == side].mean(axis=0) for side in range(n_sides)], axis=0)
        return Learnt(as_clusters(scores - middle, 1.5), None)
    held_out = ridge.held_out(targets)[is_given]
    scale, shifts = _calibration(held_out, truth)
    right = np.eye(n_sides)[(scale * held_out + shifts).argmax(axis=1)] * truth
    return Learnt(scale * scores + shifts, float((right.sum(axis=0) / truth.sum(axis=0)).mean()))


def _calibration(scores: np.ndarray, truth: np.ndarray) -> tuple[float, np.ndarray]:
    """The scale and shifts that turn held-out scores into logits.

    As in Platt's method the labels are softened, so that a few of them cannot give certainty.
    """
    n_sides, sizes = truth.shape[1], truth @ truth.sum(axis=0)
    soft = (truth * sizes[:, None] + 1) / (sizes[:, None] + n_sides)
    shifts, low, high = np.zeros(n_sides), 0.3, 30.0
    for _ in range(12):
        scale = np.sqrt(low * high)
        for _ in range(8):
            expected = special.softmax(scale * scores + shifts, axis=1)
            shifts += np.log(soft.sum(axis=0) / expected.sum(axis=0))
        low, high = (scale, high) if ((soft - expected) * scores).sum() > 0 else (low, scale)
    return float(scale), shifts


def report(
    corpus: Corpus, assignment: Assignment, accuracy: float | None, *, paper: bool
) -> Inference:
    people, n_sides = corpus.people(), len(assignment.names)
    is_guessed = assignment.documents.any(axis=1) & ~assignment.given
    labelled, inferred = int(people[assignment.given].sum()), int(people[is_guessed].sum())
    source = f"{labelled:,} labelled rows" if labelled else "the seed words"
    rows = "row" if inferred == 1 else "rows"
    verdict = f"A model estimated the side of {inferred:,} {rows} from {source}. "
    if accuracy is not None:
        accuracy = round(accuracy, 4)
        verdict += (
            f"On labelled rows that it had not seen, it was right {accuracy:.0%} of the time, "
            "averaged over the sides."
        )
        if accuracy < 1 / n_sides + _BEYOND_GUESSING * (1 - 1 / n_sides):
            verdict += " That is little better than guessing: label more rows."
    elif paper:
        verdict += "With --paper, its accuracy is not measured."
    else:
        verdict += f"To measure its accuracy, label {_FEWEST_TO_MEASURE} rows on every side."
    # A single estimate may place many people, whatever the accuracy elsewhere.
    weighty = corpus.weighty()
    for document in weighty[is_guessed[weighty]][:_MOST_CAUTIONS]:
        verdict += (
            f" {people[document]:,} people sent the text of row {corpus.rows[document] + 1}, "
            "so one estimate places them all: label that row to be sure."
        )
    return Inference(labelled, inferred, accuracy, verdict)
