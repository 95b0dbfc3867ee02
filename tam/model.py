"""The Topic-Aspect Model as a scikit-learn estimator."""

from collections.abc import Callable
from concurrent.futures import Executor
from copy import copy
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import ClassifierTags
from sklearn.utils.validation import check_is_fitted

from tam import checks, storage
from tam.consensus import find_consensus
from tam.convergence import split_r_hat
from tam.estimates import RELEVANCE, Estimates, Mixtures, normalised
from tam.outcomes import Outcome
from tam.priors import Priors
from tam.rounds import Rounds
from tam.scheduling import Checkpoints, Schedule

_PINNED_PRIOR, _EXCLUDED_PRIOR = 1e3, 1e-6
_ROUNDS = ("restarts_", "scouts_", "topic_scouts_")


@dataclass(eq=False, repr=False)
class TAM(TransformerMixin, BaseEstimator):
    """Topics and viewpoints of a document-by-feature count matrix.

    With `consensus`, each restart scouts from random starts for the viewpoints and for the topics,
    then runs on from those that the scouts share, and the model is the mean of all restarts.
    Without, each runs once and the last sample of the most likely one wins, as in the paper.

    Unless given, `priors` are learned, and scouts sweep until they settle. With `stop_early`, so
    do the viewpoints' scouts under a given `n_sweeps`.

    Fitted: `viewpoints_` and `topics_` (the documents' mixtures), `estimates_`, `priors_`,
    `stability_` (per topic), `agreement_`, `r_hat_`, `best_restart_`, and each round's restarts
    in `scouts_`, `topic_scouts_` and `restarts_`.
    """

    n_topics: int = 8
    n_viewpoints: int = 2
    _: KW_ONLY
    priors: Priors | None = None
    n_restarts: int = 16
    n_sweeps: int | None = None
    consensus: bool = True
    stop_early: bool = False
    n_workers: int | None = None
    random_state: int = 0

    @classmethod
    def paper(cls, n_topics: int = 8, n_viewpoints: int = 2, **overrides: Any) -> Self:
        """The settings of Paul, Zhai and Girju (2010) for Bitterlemons."""
        exact = cls(priors=Priors(), n_restarts=50, n_sweeps=2000, consensus=False)
        return exact.set_params(n_topics=n_topics, n_viewpoints=n_viewpoints, **overrides)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # "Categorical" is scikit-learn's only tag for whole numbers.
        tags.input_tags.sparse = tags.input_tags.positive_only = tags.input_tags.categorical = True
        tags.classifier_tags = ClassifierTags(poor_score=True, multi_class=self.n_viewpoints > 2)
        return tags

    def fit(
        self,
        X: Any,
        y: Any = None,
        *,
        starts: np.ndarray | None = None,
        executor: Executor | None = None,
        checkpoints: Checkpoints | None = None,
        progress: Callable[[float], None] = lambda done: None,
    ) -> Self:
        """`y` pins documents to viewpoints, with -1 for a free one. One viewpoint ignores it.

        `starts` is a first guess at P(viewpoint | document), in place of the scouts for them.
        """
        rounds, pins = self._rounds(X, y)
        schedule = Schedule(self.n_workers, executor, checkpoints, progress)
        is_pinned = pins.any(axis=1, keepdims=True)
        if self.n_viewpoints == 1:
            starts = None
        elif starts is not None:
            starts = np.where(
                is_pinned, pins, checks.as_starts(starts, pins.shape, self.n_restarts)
            )

        self.scouts_: Outcome | None = None
        self.topic_scouts_: Outcome | None = None
        self.stability_ = np.full(self.n_topics, np.nan)
        if self.consensus:
            if self.n_viewpoints > 1 and starts is None and not is_pinned.all():
                self.scouts_ = rounds.scout_viewpoints(self.stop_early, schedule.during(0, 0.4))
                split = find_consensus(self.scouts_.viewpoints).viewpoints.argmax(axis=1)
                starts = np.where(is_pinned, pins, np.eye(self.n_viewpoints)[split])
                schedule = schedule.during(0.4, 1)
            self.topic_scouts_, recurring = rounds.scout_topics(starts, schedule.during(0, 0.7))
            self.stability_ = recurring.stability
            last = schedule.during(0.7, 1)
            outcome = rounds.finish(starts, self.topic_scouts_, recurring.weights, last)
        else:
            outcome = rounds.run_alone(starts, self.stop_early, schedule)

        self._keep(outcome)
        if not is_pinned.any():
            sizes = np.bincount(self.viewpoints_.argmax(axis=1), minlength=self.n_viewpoints)
            self._keep(outcome.renumbered(np.argsort(-sizes, kind="stable")))
        return self

    def scout(
        self,
        X: Any,
        *,
        executor: Executor | None = None,
        checkpoints: Checkpoints | None = None,
        progress: Callable[[float], None] = lambda done: None,
    ) -> Outcome:
        """The search for viewpoints alone: every restart from a random start, with no labels."""
        schedule = Schedule(self.n_workers, executor, checkpoints, progress)
        return self._rounds(X, None)[0].scout_viewpoints(self.stop_early, schedule)

    def most_likely(self) -> Self:
        """The same fit, with the estimates of its most likely restart in place of the mean."""
        check_is_fitted(self, "restarts_")
        alone, nothing = copy(self), np.empty(0)
        alone._keep(self.restarts_._replace(mean_word_counts=nothing, mean_document_counts=nothing))
        return alone

    @property
    def first_round(self) -> Outcome:
        """The scouts for the viewpoints, or the restarts where there were none."""
        return self.scouts_ or self.restarts_

    def predict_proba(self, X: Any, documents: np.ndarray | None = None) -> np.ndarray:
        """P(viewpoint | row). A row with no tokens gets equal probabilities.

        With `documents`, the rows are sentences of those fitted documents, read in their context.
        """
        return self._proportions(X, documents)[1]

    def predict(self, X: Any) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def transform(self, X: Any, documents: np.ndarray | None = None) -> np.ndarray:
        """P(topic | row); `documents` as in `predict_proba`."""
        return self._proportions(X, documents)[0]

    def fold_in(self, X: Any, documents: np.ndarray | None = None) -> Mixtures:
        """Each row's expected tokens per topic and per viewpoint."""
        counts = self._checked(X)
        if documents is None:
            return self.estimates_.fold_in(counts)
        if len(documents) != counts.shape[0]:
            raise ValueError("Give one document for each row.")
        return self.estimates_.fold_in(counts, Mixtures(*(m[documents] for m in self.mixtures_)))

    def perplexity(self, X: Any) -> float:
        """On new documents: every other token of a row is predicted from the rest."""
        counts = self._checked(X)
        counts = self.estimates_.known(counts).astype(np.int64)
        counts.sum_duplicates()
        predicted = counts.copy()
        predicted.data = np.diff(np.cumsum(counts.data) // 2, prepend=0)
        if not predicted.data.any():
            raise ValueError("Perplexity needs at least two tokens of words that the model knows.")
        mixtures = self.estimates_.fold_in(counts - predicted)
        return float(self.estimates_.perplexity(predicted, mixtures))

    def score(self, X: Any, y: Any = None) -> float:
        """The log-likelihood per token behind `perplexity`, for scikit-learn's searches."""
        return -float(np.log(self.perplexity(X)))

    def top_words(
        self,
        topic: int | None = None,
        viewpoint: int | None = None,
        n: int = 10,
        *,
        relevance: float = RELEVANCE,
    ) -> np.ndarray:
        """Columns of the top features of a topic, a viewpoint, both, or the background.

        `relevance` runs from 1, for the most frequent, to 0, for the most exclusive.
        """
        check_is_fitted(self, "estimates_")
        checks.check_number("topic", topic, self.n_topics)
        checks.check_number("viewpoint", viewpoint, self.n_viewpoints)
        return self.estimates_.top_words(topic, viewpoint, n, relevance)

    def typical_documents(self, topic: int, n: int = 3) -> np.ndarray:
        """The fitted documents with the largest share of a topic, the background counted in."""
        check_is_fitted(self, "mixtures_")
        checks.check_number("topic", topic, self.n_topics)
        tokens = self.mixtures_.topics
        # As many tokens again as the median document has, so that a few words cannot win.
        lengths = tokens.sum(axis=1)
        shares = tokens[:, topic] / (lengths + max(np.median(lengths), 1))
        return np.argsort(-shares, kind="stable")[:n]

    def to_pyldavis(self, vocabulary: Any) -> dict[str, Any]:
        """The keywords of `pyLDAvis.prepare`, without the background or anything empty."""
        check_is_fitted(self, "mixtures_")
        if len(vocabulary) != self.n_features_in_:
            raise ValueError(
                f"The model has {self.n_features_in_} features, not {len(vocabulary)}."
            )
        used, known = self.mixtures_.topics.sum(axis=1) > 0, self.estimates_.frequencies > 0
        return {
            "topic_term_dists": normalised(self.estimates_.topic_words()[:-1, known]),
            "doc_topic_dists": self.topics_[used],
            "doc_lengths": self.mixtures_.topics[used].sum(axis=1).round().astype(int),
            "vocab": np.asarray(vocabulary)[known].tolist(),
            "term_frequency": self.estimates_.frequencies[known].round().astype(int),
        }

    def to_arrays(self) -> dict[str, np.ndarray]:
        """All that fold-in needs, as arrays that load without pickle."""
        check_is_fitted(self, "estimates_")
        settings = self.get_params()
        del settings["n_workers"]
        return {
            "settings": storage.pack(settings),
            "word_counts": self.estimates_.word_counts,
            "priors": np.array(self.priors_),
            "stability": self.stability_,
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        """Format 1 has no learned priors and no stability."""
        settings = storage.unpack(arrays["settings"])
        model = cls(**settings | {"priors": settings["priors"] and Priors(*settings["priors"])})
        model.check_settings()
        counts = arrays["word_counts"]
        if counts.shape[:-1] != (model.n_topics + 1, model.n_viewpoints + 1) or counts.min() < 0:
            raise ValueError("Its counts do not fit its settings.")
        model._estimate(counts, arrays.get("priors", settings["priors"]))
        model.stability_ = arrays.get("stability", np.full(model.n_topics, np.nan))
        return model

    def save(self, path: str | Path) -> None:
        """The whole fit: also the documents' mixtures and every restart."""
        rounds = {name: getattr(self, name, None) for name in _ROUNDS}
        arrays = {
            f"{name}/{field}": array
            for name, outcome in rounds.items()
            for field, array in (outcome._asdict() if outcome else {}).items()
        }
        storage.save(path, "TAM", self.to_arrays() | arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return storage.load(path, "TAM", cls._from_saved)

    @classmethod
    def _from_saved(cls, arrays: dict[str, np.ndarray]) -> Self:
        model = cls.from_arrays(arrays)
        restarts, *scouts = (storage.within(arrays, f"{name}/") for name in _ROUNDS)
        if restarts:
            model.scouts_, model.topic_scouts_ = (
                Outcome(**each) if each else None for each in scouts
            )
            model._keep(Outcome(**restarts))
        return model

    def check_settings(self) -> None:
        checks.check_settings(self.get_params())

    def _rounds(self, X: Any, y: Any) -> tuple[Rounds, np.ndarray]:
        """Also whether a document is pinned, by [document, viewpoint]."""
        self.check_settings()
        counts, sampled = checks.as_corpus(X), self.n_viewpoints if self.n_viewpoints > 1 else 0
        labels = checks.as_labels(y if sampled else None, counts.shape[0], self.n_viewpoints)
        pins = labels[:, None] == np.arange(sampled)
        priors = np.where(pins, _PINNED_PRIOR, _EXCLUDED_PRIOR)
        priors[labels == checks.UNLABELLED] = (self.priors or Priors()).viewpoint
        settings = self.n_topics, self.priors, self.n_restarts, self.n_sweeps, self.random_state
        return Rounds(counts, priors, *settings), pins

    def _checked(self, X: Any) -> sparse.csr_array:
        check_is_fitted(self, "estimates_")
        counts = checks.as_counts(X)
        if counts.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {counts.shape[1]} features, but TAM is expecting "
                f"{self.n_features_in_} features as input."
            )
        return counts

    def _proportions(self, X: Any, documents: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        mixtures = self.fold_in(X, documents)
        return self.estimates_.proportions(mixtures)

    def _estimate(self, word_counts: np.ndarray, priors: Any) -> None:
        self.priors_, self.n_features_in_ = Priors(*map(float, priors)), word_counts.shape[2]
        self.estimates_ = Estimates(word_counts, self.priors_, used_only=self.priors is None)

    def _keep(self, outcome: Outcome) -> None:
        """The mean of the restarts where there is one, and else the most likely."""
        self.restarts_, best = outcome, int(outcome.log_likelihoods.argmax())
        self.best_restart_, self.log_likelihood_ = best, float(outcome.log_likelihoods[best])
        is_mean = outcome.mean_word_counts.size > 0
        words = outcome.mean_word_counts if is_mean else outcome.best_word_counts
        documents = outcome.mean_document_counts if is_mean else outcome.best_document_counts
        self._estimate(words, outcome.priors[best] if outcome.priors.size else self.priors)
        self.mixtures_ = Mixtures(*np.split(documents.astype(float), [self.n_topics + 1], axis=1))
        self.topics_ = self.estimates_.proportions(self.mixtures_)[0]
        viewpoints = outcome.viewpoints if is_mean else outcome.viewpoints[[best]]
        self.viewpoints_ = viewpoints.mean(axis=0, dtype=float)
        self.r_hat_ = split_r_hat(outcome.traces)
        is_plain = self.n_viewpoints == 1
        self.agreement_ = 1.0 if is_plain else find_consensus(self.first_round.viewpoints).agreement
