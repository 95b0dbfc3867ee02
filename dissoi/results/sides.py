"""How the sides came about, in plain values that are ready for JSON."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Split:
    """One way in which restarts divide the answers."""

    number: int  # the value for --split
    restarts: int  # how many found it
    shares: list[float]  # per group
    words: list[list[str]]  # per group


@dataclass(frozen=True)
class Discovery:
    agreement: float
    stable: bool
    verdict: str  # a sentence or two for a reader who knows no statistics
    split: int  # the one in use
    splits: list[Split]
    opposed: bool = False  # only then are the groups sides
    attempts: int = 0  # the restarts in all
    advice: str = ""  # on options, for the terminal
    recurrence: float | None = None  # the share of the split's variation that resamples repeat


@dataclass(frozen=True)
class Inference:
    labelled: int  # rows that taught the model
    inferred: int  # rows that it labelled
    accuracy: float | None  # balanced and cross-validated; None with too few labels
    verdict: str
