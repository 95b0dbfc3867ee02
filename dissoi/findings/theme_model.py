"""The fitted themes, in a form that can be saved and applied to later answers."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ThemeModel:
    tam: Any
    stems: list[str]
    labels: list[str]
