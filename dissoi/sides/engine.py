"""The two TAM runs of a fit: scouts that search for sides, and the model that describes them."""

from functools import partial
from typing import Any

import numpy as np

from dissoi.errors import blamed_on_input
from dissoi.settings import ModelSettings, Resources
from dissoi.sides.counting import clipped, only
from dissoi.sides.sample import Sample
from tam.blocks import Outcome
from tam.model import TAM
from tam.priors import Priors

_RESTARTS = 32
_DESCRIBING_SWEEPS = 30
_COMMON_SHARE, _COMMON_DOCUMENTS = 0.15, 10


def configured(settings: ModelSettings, resources: Resources, n_sides: int) -> TAM:
    tam = TAM.paper() if settings.paper else TAM(n_restarts=_RESTARTS)
    chosen = {
        "n_topics": settings.topics,
        "n_restarts": settings.restarts,
        "n_sweeps": settings.sweeps,
    }
    tam.set_params(**{name: value for name, value in chosen.items() if value is not None})
    tam.set_params(n_viewpoints=n_sides, n_workers=resources.workers, random_state=settings.seed)
    with blamed_on_input():
        tam.check_settings()
    return tam


def scout(sample: Sample, tam: TAM, settings: ModelSettings, resources: Resources) -> Outcome:
    """Restarts from random starts that see no label.

    Function words follow style, and common words the question, so both are kept from them.
    """
    counts = clipped(sample.counts)
    common = max(_COMMON_SHARE * len(sample), _COMMON_DOCUMENTS)
    chances = np.minimum(1, common / sample.spread) ** 3 * ~sample.vocabulary.is_function
    chances = chances[counts.indices] * sample.groups.fair_shares(counts)
    kept = np.random.default_rng(settings.seed).random(counts.nnz) < chances
    # A handful of words that everyone uses may be all there is.
    counts = only(counts, kept) if kept.sum() >= len(sample) else counts
    counts = counts[:, np.unique(counts.indices)]
    priors = Priors(word=0.1 + 0.3 * sample.longness, viewpoint=0.1 - 0.09 * sample.longness)
    scouts = TAM(**tam.get_params()).set_params(priors=priors, stop_early=settings.sweeps is None)
    return scouts.scout(counts, **scheduled(resources, "Finding the sides"))


def describe(
    sample: Sample, sides: np.ndarray, tam: TAM, settings: ModelSettings, resources: Resources
) -> None:
    """Fit the topics and the sides' words, with every document held to its side."""
    counts = clipped(sample.counts)
    tam.set_params(n_sweeps=settings.sweeps or _DESCRIBING_SWEEPS, priors=Priors(word=0.1))
    tam.fit(
        only(counts, sample.vocabulary.is_plain[counts.indices]),
        sides,
        **scheduled(resources, "Fitting the topics"),
    )


def scheduled(resources: Resources, stage: str) -> dict[str, Any]:
    return {
        "executor": resources.executor,
        "checkpoints": resources.checkpoints,
        "progress": partial(resources.progress, stage),
    }
