"""Finding the sides: from no labels, a few, or all."""

from string import ascii_uppercase

import numpy as np
import pandas as pd

from dissoi.assignment import Assignment
from dissoi.corpus import Corpus
from dissoi.errors import InputError, blamed_on_input
from dissoi.feature_sets import lexicon_identity, sentence_features
from dissoi.responses import NO_SIDE
from dissoi.settings import ModelSettings, Resources
from dissoi.sides.model import SideModel, clipped, has_features
from dissoi.sides.records import Discovery, FoundSides
from tam.model import TAM

_STABLE_AGREEMENT = 0.5


def find_sides(corpus: Corpus, settings: ModelSettings, resources: Resources) -> FoundSides:
    """Fit a TAM. Documents with a given side keep it, and teach the model."""
    given = corpus.responses.side_names
    n_sides = len(given) or settings.viewpoints or 2
    tam = TAM.paper() if settings.paper else TAM()
    chosen = {
        "n_topics": settings.topics,
        "n_restarts": settings.restarts,
        "n_sweeps": settings.sweeps,
    }
    tam.set_params(**{name: value for name, value in chosen.items() if value is not None})
    tam.set_params(n_viewpoints=n_sides, n_workers=resources.workers, random_state=settings.seed)
    with blamed_on_input():
        tam.check_settings()

    feature_set = settings.features or ("words" if settings.paper else "ngrams")
    is_short = len(corpus.tokens.ids) < 100 * corpus.n_documents
    min_documents = 1 if settings.paper else 2 if is_short else 5
    features = sentence_features(
        corpus,
        feature_set,
        parses=settings.parses,
        lexicon=settings.lexicon,
        min_count=min_documents,
        progress=resources.progress,
    )
    spread = clipped(corpus.by_document(features.counts)).sum(axis=0)
    features = features.select(np.flatnonzero(spread >= min_documents))
    if not features.names:
        raise InputError("The answers share no words, so no sides can be found. Give --side.")
    counts = corpus.by_document(features.counts)
    counts = counts if settings.paper else clipped(counts)

    labels = corpus.responses.sides[corpus.rows]
    tam.fit(
        counts,
        labels,
        executor=resources.executor,
        checkpoints=resources.checkpoints,
        progress=lambda done: resources.progress("Finding the sides", done),
    )
    names = given or [f"Group {ascii_uppercase[at]}" for at in range(n_sides)]
    is_given = labels != NO_SIDE
    documents = tam.viewpoints_ * has_features(counts)[:, None]
    documents[is_given] = np.eye(n_sides)[labels[is_given]]
    owner = corpus.sentences.document
    sentences = tam.predict_proba(features.counts, owner) * documents.any(axis=1)[owner, None]
    sentences[is_given[owner]] = documents[owner[is_given[owner]]]

    stable = tam.agreement_ >= _STABLE_AGREEMENT
    verdict = "Independent restarts " + ("agree on this split." if stable else "do not agree.")
    outcome = tam.restarts_
    numbers = np.arange(1, tam.n_restarts + 1)
    traces = pd.DataFrame(
        outcome.traces,
        pd.Index(numbers, name="restart"),
        pd.Index(outcome.traced_sweeps, name="sweep"),
    )
    return FoundSides(
        Assignment(names, documents, sentences, is_given),
        SideModel(
            names,
            corpus.language.code,
            feature_set,
            lexicon_identity(feature_set, settings.lexicon),
            features.names,
            features.labels,
            not settings.paper,
            tam,
        ),
        None if given else Discovery(tam.agreement_, stable, verdict, 1, []),
        None,
        pd.DataFrame(
            {
                "restart": numbers,
                "log_likelihood": outcome.log_likelihoods,
                "chosen": numbers == tam.best_restart_ + 1,
            }
        ),
        traces.stack().rename("log_likelihood").reset_index(),
        {
            "features": feature_set,
            "topics": tam.n_topics,
            "restarts": tam.n_restarts,
            "sweeps": tam.n_sweeps,
        },
        [],
    )
