"""How long stages report their progress, without knowing who listens."""

from collections.abc import Callable

# Called with the stage's name and the share of it that is done, from 0 to 1.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    pass
