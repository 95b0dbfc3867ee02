"""The options, in groups. Each means the same in every verb and in Python."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, fields, replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from dissoi.errors import InputError
from dissoi.progress import Progress, silent

if TYPE_CHECKING:
    from tam.scheduling import Checkpoints


@dataclass(frozen=True, kw_only=True)
class _Group:
    @classmethod
    def among(cls, options: Mapping[str, Any]) -> Self:
        """Those of a verb's options that belong to this group."""
        return cls(
            **{field.name: options[field.name] for field in fields(cls) if field.name in options}
        )


@dataclass(frozen=True, kw_only=True)
class TableSettings(_Group):
    """Which columns and rows are read."""

    COLUMNS: ClassVar = ("side", "id", "weight", "by", "group", "label")  # beside the texts

    text: str | Sequence[str] | None = None
    side: str | None = None
    id: str | None = None
    weight: str | None = None
    by: str | Sequence[str] | None = None
    group: str | None = None
    label: str | None = None
    codes: str | Sequence[str] | None = None  # a column for each of `text`
    sheet: str | None = None
    sides: str | Sequence[str] | None = None
    join: Mapping[str, str | Sequence[str]] | None = None
    where: Mapping[str, Any] | Sequence[str] | str | None = None
    keep_answer: str | Sequence[str] | None = None
    keep_contacts: bool = False


@dataclass(frozen=True, kw_only=True)
class SummarySettings(_Group):
    """What is shown of the answers, once their sides are known."""

    points: int | None = None
    quotes: int = 6
    themes: int | None = None
    about: str | None = None
    question: str | None = None
    method: str | None = None

    def __post_init__(self) -> None:
        for option in ("about", "question"):
            if not isinstance(value := getattr(self, option), str | None):
                raise InputError(f"--{option} takes text, not {value!r}.")
            # Bytes of another encoding reach a command line as halves of characters.
            object.__setattr__(self, option, value and value.encode(errors="replace").decode())


@dataclass(frozen=True, kw_only=True)
class ModelSettings(_Group):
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
    claim: str | None = None
    split: int | None = None  # which of the rival splits to use, whatever the verdict
    embeddings: Any = None
    judge: Any = None
    settles_topics: bool = False  # set by `fit`, whose topics are for reading

    def __post_init__(self) -> None:
        require_at_least(0, seed=self.seed)
        require_at_least(1, topics=self.topics, restarts=self.restarts, sweeps=self.sweeps)
        require_at_least(1, split=self.split, viewpoints=self.viewpoints)
        if self.claim is not None:
            if not (isinstance(self.claim, str) and any(map(str.isalpha, self.claim))):
                raise InputError(f"--claim takes a statement, not {self.claim!r}.")
            object.__setattr__(self, "claim", self.claim.encode(errors="replace").decode().strip())

    @property
    def asks_for_a_fit(self) -> bool:
        """Whether an option is set that only a model of the sides would use."""
        return replace(self, seed=0, paper=False, embeddings=None, judge=None) != ModelSettings()


@dataclass(frozen=True, kw_only=True)
class Resources(_Group):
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


def listed(option: Any) -> list[Any]:
    """An option that takes none, one or several values."""
    is_several = isinstance(option, Iterable) and not isinstance(option, str)
    return list(option) if is_several else [] if option is None else [option]
