"""The options that steer the model. Each means the same in every verb and in Python."""

from concurrent.futures import Executor
from dataclasses import dataclass, fields
from pathlib import Path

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

    @property
    def embeddings_name(self) -> str | None:
        """For signatures, which must not give away the folders of the user's machine."""
        return Path(self.embeddings).name if self.embeddings else None

    def for_fitting_only(self) -> list[str]:
        """The options that are set and have no effect unless sides are searched for."""
        always_used = ("seed", "paper", "embeddings")
        changed = (
            field.name for field in fields(self) if getattr(self, field.name) != field.default
        )
        return [name for name in changed if name not in always_used]


@dataclass(frozen=True, kw_only=True)
class Resources:
    """Where the work runs and who hears of it. None of it changes a result."""

    workers: int | None = None
    executor: Executor | None = None
    checkpoints: Checkpoints | None = None
    progress: Progress = silent
