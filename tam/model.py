"""The Topic-Aspect Model as a scikit-learn-style estimator."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import KW_ONLY, dataclass, fields
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse

from tam import storage
from tam.blocks import Job, Outcome
from tam.chains import MAX_STATES, lay_out
from tam.consensus import find_consensus
from tam.estimates import Estimates, Mixtures
from tam.priors import Priors
from tam.scheduling import Checkpoints, Schedule, run_restarts

UNLABELLED = -1
_PINNED_PRIOR, _EXCLUDED_PRIOR = 1e3, 1e-6
_ROUNDS = ("restarts_", "scouts_")
_DEFAULT_PRIORS = Priors(word=0.3)


@dataclass(eq=False)
class TAM:
    """Topics and viewpoints of a document-by-feature count matrix.

    With `consensus`, each restart first scouts from a random start for `n_sweeps`, then runs half
    as long from the split that the scouts share. Without, it runs once and keeps its last sample,
    as in the paper. The most likely restart wins. With `stop_early`, a block of restarts ends
    once its documents' viewpoints have settled.

    Fitted: `viewpoints_` and `topics_` (the documents' mixtures), `estimates_`, `agreement_`,
    `best_restart_`, and `restarts_` and `scouts_` (each restart's trace and viewpoints).
    """

    n_topics: int = 8
    n_viewpoints: int = 2
    _: KW_ONLY
    priors: Priors = _DEFAULT_PRIORS
    n_restarts: int = 16
    n_sweeps: int = 120
    consensus: bool = True
    stop_early: bool = False
    n_workers: int | None = None
    random_state: int = 0

    @classmethod
    def paper(cls, n_topics: int = 8, n_viewpoints: int = 2, **overrides: Any) -> Self:
        """The settings of Paul, Zhai and Girju (2010) for Bitterlemons."""
        exact = cls(priors=Priors(), n_restarts=50, n_sweeps=2000, consensus=False)
        return exact.set_params(n_topics=n_topics, n_viewpoints=n_viewpoints, **overrides)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        vars(self).update(vars(type(self)(**self.get_params() | params)))
        return self

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so only then is it imported."""
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        inputs = InputTags(sparse=True, positive_only=True)
        return Tags(None, TargetTags(required=False), TransformerTags(), input_tags=inputs)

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
        """`y` pins documents to viewpoints, with -1 for a free one.

        `starts` is a first guess at P(viewpoint | document), which takes the scouts' place.
        """
        counts = self._checked(X)
        labels = self._as_labels(y, counts.shape[0])
        if starts is not None:
            starts = self._as_starts(starts, counts.shape[0])
        pinned = (labels != UNLABELLED)[:, None]
        chosen = labels[:, None] == np.arange(self.n_viewpoints)
        pins = np.where(chosen, _PINNED_PRIOR, _EXCLUDED_PRIOR)
        tokens = lay_out(counts, np.where(pinned, pins, self.priors.viewpoint))
        schedule = Schedule(self.n_workers, executor, checkpoints, progress)

        def run(stage: int, sweeps: int, starts: np.ndarray | None, on: Schedule) -> Outcome:
            starts = None if starts is None else np.where(pinned, chosen, starts)
            return run_restarts(tokens, self._job(stage, sweeps, starts), on)

        self.scouts_: Outcome | None = None
        if self.consensus and starts is None and not pinned.all():
            self.scouts_ = run(0, self.n_sweeps, None, schedule.during(0, 2 / 3))
            split = find_consensus(self.scouts_.viewpoints).viewpoints.argmax(axis=1)
            starts = np.eye(self.n_viewpoints)[split]
            self.restarts_ = run(1, (self.n_sweeps + 1) // 2, starts, schedule.during(2 / 3, 1))
        else:
            self.restarts_ = run(0, self.n_sweeps, starts, schedule)
        self._keep_best(largest_first=not pinned.any())
        return self

    @property
    def first_round(self) -> Outcome:
        """The scouts, or the restarts where there were none."""
        return self.scouts_ or self.restarts_

    def fit_transform(self, X: Any, y: Any = None, **options: Any) -> np.ndarray:
        return self.fit(X, y, **options).transform(X)

    def scout(
        self,
        X: Any,
        *,
        executor: Executor | None = None,
        checkpoints: Checkpoints | None = None,
        progress: Callable[[float], None] = lambda done: None,
    ) -> Outcome:
        """The first round of `fit` alone: every restart from a random start, with no labels."""
        counts = self._checked(X)
        priors = np.full((counts.shape[0], self.n_viewpoints), self.priors.viewpoint)
        schedule = Schedule(self.n_workers, executor, checkpoints, progress)
        return run_restarts(lay_out(counts, priors), self._job(0, self.n_sweeps, None), schedule)

    def predict_proba(self, X: Any, documents: np.ndarray | None = None) -> np.ndarray:
        """P(viewpoint | row). A row with no tokens gets equal probabilities.

        With `documents`, the rows are sentences of those fitted documents, read in their context.
        """
        return self.estimates_.proportions(self.fold_in(X, documents))[1]

    def predict(self, X: Any) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def transform(self, X: Any, documents: np.ndarray | None = None) -> np.ndarray:
        """P(topic | row); `documents` as in `predict_proba`."""
        return self.estimates_.proportions(self.fold_in(X, documents))[0]

    def fold_in(self, X: Any, documents: np.ndarray | None = None) -> Mixtures:
        """Each row's expected tokens per topic and per viewpoint."""
        counts, n_features = _as_counts(X), self.estimates_.word_counts.shape[2]
        if counts.shape[1] != n_features:
            raise ValueError(f"The model has {n_features} features, not {counts.shape[1]}.")
        if documents is None:
            return self.estimates_.fold_in(counts)
        if len(documents) != counts.shape[0]:
            raise ValueError("Give one document for each row.")
        return self.estimates_.fold_in(counts, Mixtures(*(m[documents] for m in self.mixtures_)))

    def top_words(
        self, topic: int | None = None, viewpoint: int | None = None, n: int = 10
    ) -> np.ndarray:
        """Columns of the top features of a topic, a viewpoint, both, or the background."""
        for name, at, count in (
            ("topic", topic, self.n_topics),
            ("viewpoint", viewpoint, self.n_viewpoints),
        ):
            if at is not None and not 0 <= at < count:
                raise ValueError(f"{name} runs from 0 to {count - 1}, not {at}.")
        return self.estimates_.top_words(topic, viewpoint, n)

    def to_arrays(self) -> dict[str, np.ndarray]:
        """All that fold-in needs, as arrays that load without pickle."""
        settings = self.get_params()
        del settings["n_workers"]
        return {"settings": storage.pack(settings), "word_counts": self.estimates_.word_counts}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        settings = storage.unpack(arrays["settings"])
        model = cls(**settings | {"priors": Priors(*settings["priors"])})
        model.check_settings()
        counts = arrays["word_counts"]
        if counts.shape[:-1] != (model.n_topics + 1, model.n_viewpoints + 1) or counts.min() < 0:
            raise ValueError("Its counts do not fit its settings.")
        model.estimates_ = Estimates(counts, model.priors)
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
        rounds = {
            name: Outcome(*(arrays[f"{name}/{field}"] for field in Outcome._fields))
            for name in _ROUNDS
            if f"{name}/traces" in arrays
        }
        if rounds:
            model.restarts_, model.scouts_ = rounds["restarts_"], rounds.get("scouts_")
            model._keep_best(largest_first=False)
        return model

    def check_settings(self) -> None:
        least = {
            "n_topics": 1,
            "n_viewpoints": 2,
            "n_restarts": 1,
            "n_sweeps": 1,
            "random_state": 0,
        }
        if self.n_workers is not None:
            least["n_workers"] = 1
        for name, minimum in least.items():
            value = getattr(self, name)
            if not isinstance(value, int | np.integer) or value < minimum:
                raise ValueError(f"{name} must be a whole number from {minimum} up, not {value!r}.")
        states = (self.n_topics + 1) * (self.n_viewpoints + 1)
        if states > MAX_STATES:
            raise ValueError(
                f"(topics + 1) × (viewpoints + 1) is {states:,}; the limit is {MAX_STATES:,}."
            )
        if not all(1e-6 <= prior <= 1e6 for prior in self.priors):
            raise ValueError("Every prior must lie between 1e-6 and 1e6.")

    def _checked(self, X: Any) -> sparse.csr_array:
        self.check_settings()
        counts = _as_counts(X)
        if not counts.count_nonzero():
            raise ValueError("The count matrix has no tokens.")
        return counts

    def _job(self, stage: int, sweeps: int, starts: np.ndarray | None) -> Job:
        averaged = (sweeps + 1) // 2 if self.consensus else 1
        settings = (self.n_topics, self.priors, self.random_state, stage, range(self.n_restarts))
        return Job(*settings, sweeps, averaged, starts, self.stop_early)

    def _as_labels(self, y: Any, n_documents: int) -> np.ndarray:
        labels = np.full(n_documents, UNLABELLED) if y is None else np.asarray(y)
        if (
            labels.shape != (n_documents,)
            or not np.isin(labels, range(-1, self.n_viewpoints)).all()
        ):
            raise ValueError(f"y needs one label per document, from -1 to {self.n_viewpoints - 1}.")
        return labels

    def _as_starts(self, starts: Any, n_documents: int) -> np.ndarray:
        starts, shape = np.asarray(starts, dtype=float), (n_documents, self.n_viewpoints)
        fits = starts.shape in (shape, (self.n_restarts, *shape))
        if not (fits and (starts >= 0).all() and starts.any(axis=-1).all()):
            raise ValueError(f"starts needs probabilities of shape {shape}.")
        return starts

    def _keep_best(self, *, largest_first: bool) -> None:
        outcome = self.restarts_
        self.best_restart_ = int(outcome.log_likelihoods.argmax())
        self.log_likelihood_ = float(outcome.log_likelihoods[self.best_restart_])
        viewpoints = outcome.viewpoints[self.best_restart_].astype(float)
        order = np.arange(self.n_viewpoints)
        if largest_first:
            sizes = np.bincount(viewpoints.argmax(axis=1), minlength=self.n_viewpoints)
            order = np.argsort(-sizes, kind="stable")
        topics, leanings = np.split(outcome.best_document_counts, [self.n_topics + 1], axis=1)
        self.estimates_ = Estimates(outcome.best_word_counts[:, [*order, -1]], self.priors)
        self.mixtures_ = Mixtures(topics.astype(float), leanings[:, order].astype(float))
        self.topics_ = self.estimates_.proportions(self.mixtures_)[0]
        self.viewpoints_ = viewpoints[:, order]
        self.restarts_ = outcome._replace(
            viewpoints=outcome.viewpoints[..., order],
            best_word_counts=self.estimates_.word_counts,
            best_document_counts=np.hstack([topics, leanings[:, order]]),
        )
        self.agreement_ = find_consensus(self.first_round.viewpoints).agreement


def _as_counts(X: Any) -> sparse.csr_array:
    counts = sparse.csr_array(X)
    values = counts.data
    whole = values.dtype.kind in "biu" or (np.isfinite(values).all() and not (values % 1).any())
    if counts.ndim != 2 or not whole or (values < 0).any():
        raise ValueError("X must be a matrix of whole, non-negative counts.")
    return counts
