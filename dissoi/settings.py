"""The options that steer the model. Each means the same in every verb and in Python."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path

from dissoi.errors import InputError
from dissoi.progress import Progress, silent
from tam.scheduling import Checkpoints


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    """What shapes the result. None stands for the default, or with `paper` the paper's value."""

    features: str | None = None
    parses: str | Path | None = None
    lexicon: str | Path | None = None
    topics: int | None = None
    viewpoints: int | None = None
    restarts: int | None = None
    sweeps: int | None = None
    seed: int = 0
    paper: bool = False
    infer: bool = False
    seed_words: dict[str, list[str]] | None = None  # by side name
    split: int = 1  # which of the rival splits to use
    embeddings: str | None = None

    def __post_init__(self) -> None:
        require_at_least(0, seed=self.seed)
        require_at_least(1, topics=self.topics, restarts=self.restarts, sweeps=self.sweeps)
        require_at_least(1, split=self.split)
        require_at_least(2, viewpoints=self.viewpoints)

    @property
    def embeddings_name(self) -> str | None:
        """For signatures, which must not give away the folders of the user's machine."""
        return Path(self.embeddings).name if self.embeddings else None

    @property
    def asks_for_a_fit(self) -> bool:
        """Whether an option is set that only a model of the sides would use."""
        return replace(self, seed=0, paper=False, embeddings=None) != ModelSettings()


@dataclass(frozen=True, kw_only=True)
class Resources:
    """Where the work runs and who hears of it. None of it changes a result."""

    workers: int | None = None
    executor: Executor | None = None
    checkpoints: Checkpoints | None = None
    progress: Progress = silent

    def __post_init__(self) -> None:
        require_at_least(1, workers=self.workers)


def require_at_least(least: int, **options: int | None) -> None:
    for name, value in options.items():
        if value is not None and not (isinstance(value, Integral) and value >= least):
            raise InputError(f"--{name} must be a whole number from {least} up, not {value!r}.")
