"""Finding the sides: from no labels, a few, or all."""

import numpy as np
import pandas as pd

from dissoi.answers.assignment import Assignment
from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.errors import InputError
from dissoi.parsing.feature_sets import lexicon_identity
from dissoi.settings import ModelSettings, Resources
from dissoi.sides import discovery, engine, inference, seeds, verdict
from dissoi.sides.counting import Counter
from dissoi.sides.linear import distil
from dissoi.sides.model import SideModel
from dissoi.sides.records import FoundSides
from dissoi.sides.sample import Sample, draw_sample
from tam.model import TAM


def find_sides(corpus: Corpus, settings: ModelSettings, resources: Resources) -> FoundSides:
    """Discover the sides, or learn them from given sides and seed words. Given sides stay."""
    names = corpus.responses.side_names
    seed_words = seeds.by_side(settings.seed_words, names) if settings.seed_words else None
    names = list(seed_words or names)
    _check(corpus, settings, names)
    tam = engine.configured(settings, resources, len(names) or settings.viewpoints or 2)
    feature_set = settings.features or ("words" if settings.paper else "ngrams")
    used = {"features": feature_set, "topics": tam.n_topics}
    used |= {"restarts": tam.n_restarts, "sweeps": tam.n_sweeps}
    used |= {"seed_words": seeds.described(seed_words)} if seed_words else {}
    used |= {"group": True} if corpus.respondents.groups is not None else {}
    used |= {"split": settings.split} if settings.split > 1 else {}

    resources.progress("Counting words", 0)
    guessing = settings.infer or bool(seed_words) or not names
    counter = Counter(corpus, feature_set, settings.parses, settings.lexicon, resources.progress)
    sample = draw_sample(counter, settings, labelled_only=not guessing)
    sides, notes = seeds.seeded_sides(sample, seed_words) if seed_words else (sample.sides, [])

    found = accuracy = classifier = None
    if settings.paper:
        tam.fit(sample.counts, sides, **engine.scheduled(resources, "Finding the sides"))
        if not names:
            splits = [np.log(tam.viewpoints_)]
            found = verdict.judge(sample, tam.restarts_.viewpoints, splits, tam.agreement_, 1)
    else:
        scouts = places = None
        if (sample.sides == NO_SIDE).any():
            scouts = engine.scout(sample, tam, settings, resources)
        if scouts is not None and not names:
            found = discovery.discover(sample, scouts.viewpoints, settings.split, settings.seed)
            logits = found.logits
        else:
            if scouts is not None:
                places = inference.coordinates(
                    sample, scouts.viewpoints, settings.embeddings, resources.progress
                )
            logits, accuracy = inference.learn(sample, sides, len(names), places)
        classifier = distil(sample, logits)
        sides = np.where(sample.sides == NO_SIDE, logits.argmax(axis=1), sample.sides)
        engine.describe(sample, sides, tam, settings, resources)
        tam.scouts_ = scouts

    model = SideModel(
        found.names if found else names,
        corpus.language.code,
        feature_set,
        lexicon_identity(feature_set, settings.lexicon),
        sample.vocabulary.names,
        sample.vocabulary.labels,
        _familiarity(sample),
        tam,
        classifier,
    )
    assignment = _assign(counter, model, guessing=guessing)
    inferred = None
    if names and guessing:
        inferred = inference.report(corpus, assignment, accuracy, paper=settings.paper)
    available = corpus.n_documents if guessing else int(assignment.given.sum())
    if len(sample) < available:
        notes.append(
            f"The model was fitted on a random sample of {len(sample):,} of {available:,} "
            "distinct answers" + (", and then applied to all." if guessing else ".")
        )
    restarts, traces = _restart_tables(tam)
    if found:
        restarts["split"] = pd.Series(found.split_of_restart, dtype="Int64").replace(0, pd.NA)
    record = found.record if found else None
    notes += sample.groups.notes
    return FoundSides(
        assignment,
        model,
        record,
        inferred,
        accuracy,
        sample.documents,
        restarts,
        traces,
        used,
        notes,
    )


def _check(corpus: Corpus, settings: ModelSettings, names: list[str]) -> None:
    if settings.infer and not names:
        raise InputError("--infer learns from labelled rows. Name their column with --side.")
    if names and settings.viewpoints not in (None, len(names)):
        raise InputError(
            f"--viewpoints is {settings.viewpoints}, but {len(names)} sides are given. "
            "Leave out --viewpoints."
        )
    if not names and corpus.n_documents < (wanted := settings.viewpoints or 2):
        raise InputError(
            f"Finding {wanted} sides takes at least {wanted} different answers, "
            f"not {corpus.n_documents}."
        )
    if settings.split > 1 and (names or settings.paper):
        raise InputError(
            "--split picks among discovered splits, so it cannot go with --side, --seed-words "
            "or --paper."
        )
    if settings.paper and corpus.respondents.groups is not None:
        raise InputError("The paper's method knows no groups. Leave out --group or --paper.")


def _familiarity(sample: Sample) -> float:
    """Known features per content word, had each answer in turn been left out of the fit."""
    tokens, vocabulary = sample.tokens, sample.vocabulary
    kept = vocabulary.is_evidence & vocabulary.is_basic & (sample.spread > sample.min_documents)
    words = np.count_nonzero(~(tokens.is_stop_word | tokens.is_negation)[tokens.ids])
    return float((sample.counts @ kept).sum() / max(words, 1))


def _assign(counter: Counter, model: SideModel, *, guessing: bool) -> Assignment:
    corpus = counter.corpus
    sides = corpus.responses.sides[corpus.rows]
    documents = (sides[:, None] == np.arange(len(model.names))).astype(float)
    sentences, is_given = documents[corpus.sentences.document], sides != NO_SIDE
    for chunk in counter.chunks(model.vocabulary, "Placing the answers") if guessing else ():
        owner = chunk.owner
        if model.classifier is None:
            whole = model.tam.viewpoints_[chunk.documents]
            parts = model.tam.predict_proba(chunk.by_sentence, owner + chunk.documents.start)
        else:
            whole = model.classifier.documents(chunk.counts)
            # Half of a sentence's side is its author's. The rest is its own wording's, as far as
            # it is not the whole answer.
            sizes = chunk.by_sentence.sum(axis=1)
            own = (1 - sizes / np.bincount(owner, sizes)[owner].clip(1))[:, None] / 2
            parts = (1 - own) * whole[owner] + own * model.classifier.sentences(chunk.by_sentence)
        is_guessed = model.has_evidence(chunk) & ~is_given[chunk.documents]
        np.copyto(documents[chunk.documents], whole, where=is_guessed[:, None])
        np.copyto(sentences[chunk.sentences], parts, where=is_guessed[owner, None])
    return Assignment(model.names, documents, sentences, is_given)


def _restart_tables(tam: TAM) -> tuple[pd.DataFrame, pd.DataFrame]:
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
