"""The TAM runs of a fit: scouts that search for sides, and the model that describes them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dissoi.errors import blamed_on_input
from dissoi.settings import ModelSettings, Resources
from dissoi.sides.counting import once_each
from dissoi.sides.sample import Sample
from tam.model import TAM
from tam.outcomes import Outcome
from tam.priors import Priors

_RESTARTS = 32
_PRIORS = Priors(word=0.1)
_DESCRIBING_SWEEPS = 20  # for a summary, which shows themes and not these topics
_COMMON_SHARE, _COMMON_DOCUMENTS = 0.15, 10
_RESAMPLES, _RESAMPLED, _RESAMPLE_RESTARTS = 2, 0.8, 16

Resample = tuple[np.ndarray, np.ndarray]  # a mask of documents, and its scouts' viewpoints


def configured(settings: ModelSettings, resources: Resources, n_sides: int) -> TAM:
    tam = TAM.paper() if settings.paper else TAM(n_restarts=_RESTARTS)
    chosen = {"n_topics": "topics", "n_restarts": "restarts", "n_sweeps": "sweeps"}
    tam.set_params(**{own: n for own, option in chosen.items() if (n := getattr(settings, option))})
    tam.set_params(n_viewpoints=n_sides, n_workers=resources.workers, random_state=settings.seed)
    with blamed_on_input():
        tam.check_settings()
    return tam


def scouting(tam: TAM, settings: ModelSettings) -> TAM:
    return TAM(**tam.get_params() | {"priors": _PRIORS, "stop_early": settings.sweeps is None})


def scout(sample: Sample, kept: np.ndarray | slice, tam: TAM, **schedule: Any) -> Outcome:
    """Restarts on these documents of the sample, from random starts and with no label.

    Function words follow style, and common words the question, so both are kept from them.
    """
    counts = sample.counts
    common = max(_COMMON_SHARE * len(sample), _COMMON_DOCUMENTS)
    chances = np.minimum(1, common / sample.spread) ** 3 * ~sample.vocabulary.is_function
    chances = chances[counts.indices] * sample.groups.fair_shares(counts)
    seen = once_each(counts, np.random.default_rng(tam.random_state).random(counts.nnz) < chances)
    # A handful of words that everyone uses may be all there is.
    seen = seen[kept] if seen[kept].nnz >= len(sample) / 2 else once_each(counts)[kept]
    return tam.scout(seen[:, np.unique(seen.indices)], **schedule)


def resampled(sample: Sample, tam: TAM, resources: Resources) -> list[Resample]:
    """New scouts, with seeds of their own, on random parts of the sample."""

    def again(seed: int) -> Resample:
        kept = np.random.default_rng(seed).permutation(len(sample)) < _RESAMPLED * len(sample)
        own = {"random_state": seed, "n_restarts": min(tam.n_restarts, _RESAMPLE_RESTARTS)}
        where = {"executor": resources.executor, "checkpoints": resources.checkpoints}
        return kept, scout(sample, kept, TAM(**tam.get_params() | own), **where).viewpoints

    resources.progress("Checking the split", 0)
    seeds = np.random.SeedSequence(tam.random_state).generate_state(_RESAMPLES).tolist()
    with ThreadPoolExecutor(resources.workers) as threads:
        return list(threads.map(again, seeds))


def describe(
    sample: Sample, sides: np.ndarray, tam: TAM, settings: ModelSettings, resources: Resources
) -> None:
    """Fit the topics and the sides' words, with every document held to its side."""
    if not settings.settles_topics:
        tam.set_params(n_sweeps=settings.sweeps or _DESCRIBING_SWEEPS)
    # Unless they are asked for, bigrams would only say a topic's words twice.
    shown = sample.vocabulary.is_plain & (sample.vocabulary.is_basic | bool(settings.features))
    counts = sample.counts * shown
    tam.fit(counts, sides, **scheduled(resources, "Fitting the topics"))


def scheduled(resources: Resources, stage: str) -> dict[str, Any]:
    where = {"executor": resources.executor, "checkpoints": resources.checkpoints}
    return where | {"progress": partial(resources.progress, stage)}


def restart_tables(tam: TAM) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A line per restart, and the traces of the restarts that began at random."""
    numbers, first = np.arange(1, tam.n_restarts + 1), tam.first_round
    restarts = pd.DataFrame(
        {
            "restart": numbers,
            "log_likelihood": tam.restarts_.log_likelihoods,
            "chosen": numbers == tam.best_restart_ + 1,
            "sweeps": first.sweeps,
        }
    )
    if tam.scouts_:
        restarts["scout_log_likelihood"] = tam.scouts_.log_likelihoods
    traces = pd.DataFrame(
        first.traces, pd.Index(numbers, name="restart"), pd.Index(first.traced_sweeps, name="sweep")
    )
    return restarts, traces.stack().dropna().rename("log_likelihood").reset_index()
