"""Whether one text contradicts another, entails it, or does neither."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from dissoi.errors import InputError
from dissoi.models.cache import remembered
from dissoi.models.network import Network
from dissoi.progress import Progress, silent
from features.markup import bare

# The order of sentence-transformers' NLI cross-encoders.
_CLASSES = ("contradiction", "entailment", "neutral")
_LEAST = 1e-5  # below this chance, the cache's half floats lose their digits


class Verdicts(NamedTuple):
    """Probabilities, one for each pair."""

    contradiction: np.ndarray
    entailment: np.ndarray

    @property
    def doubt(self) -> np.ndarray:
        """Log odds of the first to the second. They tell a stance even where neither is likely."""
        return np.log(self.contradiction.clip(_LEAST) / self.entailment.clip(_LEAST))


class Judge:
    """Wraps a `Network`, or any object whose `predict` scores a list of pairs of texts.

    The scores are logits or probabilities of contradiction, entailment and neutral: in that
    order, unless the object has a `config.id2label` that gives another.
    """

    def __init__(self, model: Any, progress: Progress = silent) -> None:
        if isinstance(model, Network):
            self.name, classes = model.name, list(model.classes)
        elif hasattr(model, "predict"):
            named = getattr(getattr(model, "config", None), "id2label", dict(enumerate(_CLASSES)))
            self.name, classes = type(model).__name__, [named[at].lower() for at in sorted(named)]
        else:
            raise InputError("judge must be a name, a folder or an object with `predict`.")
        if sorted(classes) != list(_CLASSES):
            raise InputError(f"The judge {self.name!r} needs the classes {', '.join(_CLASSES)}.")
        self._columns = [classes.index(name) for name in Verdicts._fields]
        self._model = model
        self._progress = progress
        self._given: dict[tuple[str, str], np.ndarray] = {}  # an object's, which no file keeps

    def verdicts(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Verdicts:
        """What each premise says of the hypothesis in the same place."""
        pairs = [(bare(a), bare(b)) for a, b in zip(premises, hypotheses, strict=True)]
        if not pairs:
            scores = np.zeros((0, len(_CLASSES)), dtype=np.float32)
        elif isinstance(self._model, Network):
            scores = remembered(self._model.identity, pairs, self._run)
        else:
            if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._given]:
                self._given.update(zip(new, self._predict(new), strict=True))
            scores = np.array([self._given[pair] for pair in pairs])
        return Verdicts(*scores[:, self._columns].T)

    def _predict(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        scores = np.asarray(self._model.predict(pairs), dtype=np.float32)
        if scores.shape != (len(pairs), len(_CLASSES)):
            raise InputError(f"{self.name}.predict must give three scores for each pair.")
        are_probabilities = scores.min() >= 0 and np.allclose(scores.sum(axis=1), 1, atol=0.01)
        return scores if are_probabilities else softmax(scores, axis=1)

    def _run(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        hidden = self._model.run(pairs, "Judging", self._progress).astype(np.float64)
        classes = self._model.classes.values()
        logits = [hidden @ np.array(one["weight"]) + one["bias"] for one in classes]
        return softmax(np.column_stack(logits), axis=1)
