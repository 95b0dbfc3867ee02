"""The sides of a sample: by Dissoi's method, or by the paper's TAM alone."""

import numpy as np

from dissoi.answers.responses import NO_SIDE
from dissoi.errors import InputError
from dissoi.models.choosing import Models
from dissoi.settings import ModelSettings, Resources
from dissoi.sides import claim, restarts, verdict
from dissoi.sides.discovery import find_splits, recurrence, tempered
from dissoi.sides.learning import leanings, learn, main_axes
from dissoi.sides.linear import Likeness, capped, scaled
from dissoi.sides.opposition import find_crux, stances_on
from dissoi.sides.sample import Sample
from dissoi.sides.verdict import Solution
from tam.blas import one_thread
from tam.model import TAM

_STANCES_SAY = 0.5  # beside labels
_SPLITS_SAY = 0.5  # beside the judge
_LEAST_CEILING, _ANSWERS_PER_LOG_ODDS = 1.6, 100
_INDIRECT = (
    " Few answers speak of the claim itself, so their sides were guessed from their tone. Many "
    "will be wrong, and the shares may be far off: label some rows."
)


def solve(
    sample: Sample,
    sides: np.ndarray,
    tam: TAM,
    settings: ModelSettings,
    models: Models,
    resources: Resources,
) -> Solution:
    """`sides` are those given or seeded. Fits `tam` to describe the result."""
    scouting, is_taught = restarts.scouting(tam, settings), (sides != NO_SIDE).any()
    scouts, resamples = None, []
    if (sample.sides == NO_SIDE).any():
        schedule = restarts.scheduled(resources, "Finding the sides")
        scouts = restarts.scout(sample, slice(None), scouting, **schedule)
    if not is_taught and not settings.claim:
        resamples = restarts.resampled(sample, scouting, resources)
    with one_thread():
        likeness = Likeness(sample, models.encoder)
        found = None if scouts is None else scouts.viewpoints
        if found is not None and resamples:
            solution = _discovered(likeness, found, resamples, settings, models)
        else:
            solution = _steered(likeness, found, sides, tam.n_viewpoints, settings, models)
        classifier = likeness.classifier(solution.logits, one_subject=bool(settings.claim))
    placed = np.where(sample.sides == NO_SIDE, solution.logits.argmax(axis=1), sample.sides)
    restarts.describe(sample, placed, tam, settings, resources)
    tam.scouts_ = scouts
    return solution._replace(classifier=classifier)


def solve_as_the_paper(
    sample: Sample, sides: np.ndarray, tam: TAM, resources: Resources
) -> Solution:
    """Its restarts are the whole method, so they are also its repetitions."""
    tam.fit(sample.counts, sides, **restarts.scheduled(resources, "Finding the sides"))
    logits, found, n = np.log(tam.viewpoints_), tam.restarts_.viewpoints, tam.n_restarts
    if (sides != NO_SIDE).any():
        return Solution(logits)
    # Restarts that have nothing in common still agree at 1 / n.
    recurs = (n * tam.agreement_ - 1) / max(n - 1, 1)
    return verdict.judged(sample, found, [logits], 1, recurs, opposed=None)


def solve_as_one_group(
    sample: Sample, tam: TAM, settings: ModelSettings, resources: Resources
) -> Solution:
    """Plain topics."""
    if settings.paper:
        tam.fit(sample.counts, **restarts.scheduled(resources, "Fitting the topics"))
    else:
        restarts.describe(sample, np.zeros(len(sample), dtype=int), tam, settings, resources)
    return Solution(np.zeros((len(sample), 1)))


def _discovered(
    likeness: Likeness,
    scouts: np.ndarray,
    resamples: list[restarts.Resample],
    settings: ModelSettings,
    models: Models,
) -> Solution:
    sample, at = likeness.sample, settings.split or 1
    splits = find_splits(scouts, likeness.ridge, sample.groups)
    if at > len(splits):
        raise InputError(f"--split {at} does not exist: the restarts found only {len(splits)}.")
    split, crux = splits[at - 1], None
    recurs = recurrence(likeness, split, at, resamples)
    if not verdict.doubt(sample, split, recurs):
        crux = find_crux(sample, split, models)
    stance = stances_on(crux, sample, models, settings.seed) if split.shape[1] == 2 else None
    if stance is not None:
        stance += _SPLITS_SAY * scaled(split[:, :1])[:, 0]
        splits[at - 1] = claim.spread(stance, likeness, leanings(likeness, scouts))
    splits = [tempered(one, scouts) for one in splits]
    opposed = bool(crux) if models.judge else None
    return verdict.judged(sample, scouts, splits, at, recurs, opposed=opposed)


def _steered(
    likeness: Likeness,
    scouts: np.ndarray | None,
    sides: np.ndarray,
    n_sides: int,
    settings: ModelSettings,
    models: Models,
) -> Solution:
    sample, judge, places = likeness.sample, models.judge, np.zeros((len(sides), 0))
    if scouts is not None:
        places, stance, is_direct = leanings(likeness, scouts), None, True
        if judge and settings.claim:
            stance, is_direct = claim.read_claim(sample, settings.claim, judge, settings.seed)
        elif judge and sample.is_brief:
            split = find_splits(scouts, likeness.ridge, sample.groups)[0]
            stance = stances_on(find_crux(sample, split, models), sample, models, settings.seed)
        if stance is not None:
            logits = claim.spread(stance, likeness, places, is_direct=is_direct)
            if (sides == NO_SIDE).all():
                # Few answers cannot correct the judge: they are mostly each other's paraphrases.
                logits = capped(logits, _LEAST_CEILING + len(sample) / _ANSWERS_PER_LOG_ODDS)
                return Solution(logits, caution="" if is_direct else _INDIRECT)
            places = np.column_stack([places, scaled(logits) * np.sqrt(_STANCES_SAY)])
        places = np.column_stack([places, main_axes(likeness)])
    logits, held_out = learn(likeness, places, sides, n_sides, settings.seed)
    return Solution(logits, held_out=held_out)
