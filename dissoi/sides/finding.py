"""Finding the sides: from no labels, a claim, seed words, a few labels, or all."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dissoi.answers.assignment import EVERYONE, Assignment, everyone, given_sides
from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError, NothingToSplitError
from dissoi.models.choosing import Models
from dissoi.models.encoder import Encoder
from dissoi.parsing.feature_sets import lexicon_identity
from dissoi.results.sides import Discovery, Inference
from dissoi.settings import ModelSettings, Resources
from dissoi.sides import claim, restarts, seeds, verdict
from dissoi.sides.counting import FeatureCounter
from dissoi.sides.method import solve, solve_as_one_group, solve_as_the_paper
from dissoi.sides.model import SideModel
from dissoi.sides.sample import Sample, draw_sample


@dataclass(frozen=True)
class FoundSides:
    assignment: Assignment
    model: SideModel
    discovery: Discovery | None
    inference: Inference | None
    accuracy: float | None  # balanced, on held-out given sides, also where none is inferred
    held_out: np.ndarray | None  # P(side | document), never by a model that saw its label
    sample: Sample
    restarts: pd.DataFrame  # one line per restart
    traces: pd.DataFrame  # restart, sweep, log_likelihood
    settings: dict[str, object]  # the values in force, for the signature
    notes: list[str]


def find_sides(
    corpus: Corpus, settings: ModelSettings, models: Models, resources: Resources
) -> FoundSides:
    """Given sides stay as they are. Discovered groups are given whatever the verdict."""
    names = corpus.responses.side_names
    _check(corpus, settings, models)
    seed_words = seeds.by_side(settings.seed_words, names) if settings.seed_words else None
    guessing = settings.infer or bool(seed_words) or not names
    names = list(seed_words or names or (claim.NAMES if settings.claim else []))
    if names and settings.viewpoints not in (None, len(names)):
        raise InputError(
            f"--viewpoints is {settings.viewpoints}, but {len(names)} sides are given. "
            "Leave out --viewpoints."
        )
    tam = restarts.configured(settings, resources, len(names) or settings.viewpoints or 2)
    features = settings.features or ("words" if settings.paper else "ngrams")
    used = {"features": features, "topics": tam.n_topics, "restarts": tam.n_restarts}
    further = {
        "sweeps": tam.n_sweeps,
        "seed_words": seed_words and seeds.described(seed_words),
        "claim": settings.claim,
        "group": corpus.respondents.groups is not None,
        "split": settings.split,
    }
    used |= {name: value for name, value in further.items() if value}

    resources.progress("Counting words", 0)
    counter = FeatureCounter(
        corpus, features, settings.parses, settings.lexicon, resources.progress
    )
    scope = {"is_steered": bool(names), "labelled_only": not guessing, "whole": settings.paper}
    sample = draw_sample(counter, settings.seed, **scope)
    sides, notes = seeds.seeded_sides(sample, seed_words) if seed_words else (sample.sides, [])
    if tam.n_viewpoints == 1:
        found, least = solve_as_one_group(sample, tam, settings, resources), None
        names = [EVERYONE]
    elif settings.paper:
        found, least = solve_as_the_paper(sample, sides, tam, resources), None
    else:
        found = solve(sample, sides, tam, settings, models, resources)
        least = claim.LEAST_PROBABILITY if settings.claim else 0.0
    reads_vectors = found.classifier is not None and found.classifier.vector_slopes is not None
    encoder = models.encoder if reads_vectors else None
    if found.discovery:
        names = verdict.group_names(found.discovery.splits[found.discovery.split - 1])
    model = SideModel(
        names,
        corpus.language.code,
        features,
        lexicon_identity(features, settings.lexicon),
        sample.vocabulary.names,
        sample.vocabulary.labels,
        sample.familiarity,
        tam,
        found.classifier,
        encoder.name if encoder else None,
        least,
    )
    if tam.n_viewpoints == 1:
        assignment, guessing = everyone(corpus), False
    else:
        assignment = _assign(counter, model, encoder) if guessing else given_sides(corpus)

    accuracy = held_out = inference = None
    if found.held_out is not None:
        labelled, held_out = assignment.given[sample.documents], assignment.documents.copy()
        held_out[sample.documents[labelled]] = found.held_out
        truth = sample.sides[labelled]
        is_right = (found.held_out.argmax(axis=1) == truth) & sample.has_evidence[labelled]
        accuracy = round(float((np.bincount(truth, is_right) / np.bincount(truth)).mean()), 4)
    if guessing and not found.discovery and not assignment.given.all():
        inference = verdict.inference_of(corpus, assignment, accuracy, settings, found.caution)
    if len(sample) < (available := corpus.n_documents if guessing else assignment.given.sum()):
        notes.append(
            f"The model was fitted on a random sample of {len(sample):,} of {available:,} "
            "distinct answers" + (", and then applied to all." if guessing else ".")
        )
    table, traces = restarts.restart_tables(tam)
    if found.discovery:
        table["split"] = pd.Series(found.split_of_restart, dtype="Int64").replace(0, pd.NA)
    notes += sample.groups.notes
    return FoundSides(
        assignment,
        model,
        found.discovery,
        inference,
        accuracy,
        held_out,
        sample,
        table,
        traces,
        used,
        notes,
    )


def _check(corpus: Corpus, settings: ModelSettings, models: Models) -> None:
    given, wanted = corpus.responses.side_names, settings.viewpoints or 2
    if settings.infer and not given:
        raise InputError("--infer learns from labelled rows. Name their column with --side.")
    if settings.claim and (settings.paper or settings.seed_words or (given and not settings.infer)):
        raise InputError(
            "--claim gives rows their sides, so it cannot go with --paper or --seed-words, and "
            "with --side it needs --infer."
        )
    if settings.claim and not models.judge:
        raise InputError(
            " ".join(["--claim needs a judge, and this run has none.", *models.notes])
            + " The default judge reads English only, and is off with --embeddings none, "
            "--judge none or --method. Name one with --judge, or use --seed-words or --infer."
        )
    if not given and corpus.n_documents < wanted:
        raise NothingToSplitError(
            f"Finding {wanted} sides takes at least {wanted} different answers, "
            f"not {corpus.n_documents}."
        )
    is_steered = given or settings.seed_words or settings.claim
    if (settings.split or 1) > 1 and (is_steered or settings.paper):
        raise InputError(
            "--split picks among discovered splits, so it cannot go with --side, --seed-words, "
            "--claim or --paper."
        )
    if settings.paper and corpus.respondents.groups is not None:
        raise InputError("The paper's method knows no groups. Leave out --group or --paper.")


def _assign(counter: FeatureCounter, model: SideModel, encoder: Encoder | None) -> Assignment:
    corpus = counter.corpus
    found = given_sides(corpus, model.names)
    unclear = np.zeros(corpus.n_documents, dtype=bool)
    for chunk in counter.chunks(model.vocabulary, "Placing the answers"):
        owner, is_open = chunk.owner, ~found.given[chunk.documents]
        whole, is_unclear = model.place(chunk, encoder, model.tam.viewpoints_[chunk.documents])
        if model.classifier is None:
            parts = model.tam.predict_proba(chunk.by_sentence, owner + chunk.documents.start)
        else:
            # Half of a sentence's side is its author's. The rest is its own wording's, as far as
            # it is not the whole answer.
            sizes = chunk.by_sentence.sum(axis=1)
            own = (1 - sizes / np.bincount(owner, sizes)[owner].clip(1))[:, None] / 2
            parts = (1 - own) * whole[owner] + own * model.classifier.sentences(chunk.by_sentence)
        is_guessed, unclear[chunk.documents] = is_open & whole.any(axis=1), is_open & is_unclear
        np.copyto(found.documents[chunk.documents], whole, where=is_guessed[:, None])
        np.copyto(found.sentences[chunk.sentences], parts, where=is_guessed[owner, None])
    return replace(found, unclear=unclear)
