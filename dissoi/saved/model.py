"""model.npz: the fitted sides and themes, to apply to a later wave of answers."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from dissoi.coding.taught import TaughtModel
from dissoi.errors import InputError, blamed_on_input
from dissoi.frame.saved import SavedFrame
from dissoi.tables.output import terminal_text
from features.language import NO_FUNCTION_WORDS
from tam import storage

if TYPE_CHECKING:  # they import Numba, which a frame alone does not need
    from dissoi.sides.model import SideModel
    from dissoi.themes.model import ThemeModel

_KIND = "Dissoi model"
_THEMES, _FRAME, _TAUGHT = "themes/", "frame/", "taught/"
_ONLY_STEMMED_IN_FORMAT_1 = ("da", "fi", "no", "sv", "tr")


@dataclass(frozen=True, repr=False)
class Model:
    sides: "SideModel | None"  # None where the table gave every side
    themes: "ThemeModel | None"
    signature: str
    whole_letters: bool  # whether greetings and signatures were read, as under --paper
    segmented: bool = True  # format 1 read scripts without spaces as pairs of characters
    frame: SavedFrame | None = None
    taught: TaughtModel | None = None  # with --codes; it has the last word over the frame

    def __repr__(self) -> str:
        return self.describe()

    @property
    def pretrained(self) -> tuple[str, str]:
        """The names of the encoder and the judge that it reads with, "" for none."""
        if self.frame:
            return self.frame.encoder, self.frame.judge
        return (self.sides and self.sides.encoder) or "", ""

    def describe(self, top: int = 10) -> str:
        if top < 1:
            raise InputError("--top must be at least 1.")
        lines = [self.signature]
        if self.frame:
            labels = enumerate(self.frame.counter.frame.labels, 1)
            lines += ["", "Points", *(f"  {number}. {label}" for number, label in labels)]
        if self.themes:
            labels = enumerate(self.themes.labels, 1)
            lines += ["", "Themes", *(f"  {number}. {label}" for number, label in labels)]
        words = self.top_words(top).fillna({"topic": 0, "side": ""})
        for topic, of_topic in words.groupby("topic"):
            lines += ["", self._heading(topic)]
            for side, cell in of_topic.groupby("side", sort=False):
                lines.append(f"  {side or 'All sides'}: {', '.join(cell['feature'])}")
        return terminal_text("\n".join(lines))

    def _heading(self, topic: int) -> str:
        if not (topic and self.sides):
            return "Background"
        stability = self.sides.tam.stability_[topic - 1]
        return f"Topic {topic}" + ("" if np.isnan(stability) else f" (stability {stability:.2f})")

    def top_words(self, n: int = 10) -> pd.DataFrame:
        """The top features of each side, each topic and each pair of them, a line per feature.

        A missing topic stands for the background, and a missing side for what all sides share.
        """
        if self.sides is None:
            return pd.DataFrame(columns=["topic", "side", "feature", "probability"])
        tam = self.sides.tam
        probabilities = tam.estimates_.word_probabilities()
        lines = [
            (None if topic is None else topic + 1, name, self.sides.labels[word], cell[word])
            for topic in (None, *range(tam.n_topics))
            for side, name in ((None, None), *enumerate(self.sides.names))
            for cell in [
                probabilities[-1 if topic is None else topic, -1 if side is None else side]
            ]
            for word in tam.top_words(topic, side, n)
        ]
        table = pd.DataFrame(lines, columns=["topic", "side", "feature", "probability"])
        return table.astype({"topic": "Int64"})

    def save(self, path: str | Path) -> None:
        arrays = {"signature": np.array(self.signature)}
        arrays["has_sides"] = np.array(self.sides is not None)
        if self.sides:
            arrays |= self.sides.to_arrays()
        if self.frame:
            arrays |= {_FRAME + name: array for name, array in self.frame.to_arrays().items()}
        if self.taught:
            arrays |= {_TAUGHT + name: array for name, array in self.taught.to_arrays().items()}
        arrays["whole_letters"] = np.array(self.whole_letters)
        arrays["segmented"] = np.array(self.segmented)
        if self.themes:
            arrays |= {_THEMES + name: array for name, array in self.themes.to_arrays().items()}
        storage.save(path, _KIND, arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a model.npz, or the one in a folder of results."""
        try:
            with blamed_on_input():
                return storage.load(model_file(path), _KIND, cls._from_arrays)
        except OSError as error:
            raise InputError(
                f"Cannot read {error.filename or path}: {error.strerror}. dissoi fit makes a model."
            ) from error

    @classmethod
    def _from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        from dissoi.sides.model import SideModel
        from dissoi.themes.model import ThemeModel

        themes, frame, taught = (
            {name.removeprefix(part): arrays[name] for name in arrays if name.startswith(part)}
            for part in (_THEMES, _FRAME, _TAUGHT)
        )
        sides = SideModel.from_arrays(arrays) if arrays.get("has_sides", True) else None
        if sides and arrays["format"] == 1 and sides.language in _ONLY_STEMMED_IN_FORMAT_1:
            sides = replace(sides, language=sides.language + NO_FUNCTION_WORDS)
        return cls(
            sides,
            ThemeModel.from_arrays(themes) if themes else None,
            str(arrays["signature"]),
            # Format 1 has no weights of words just where it was fitted under --paper.
            whole_letters=bool(arrays.get("whole_letters", "slopes" not in arrays)),
            segmented=bool(arrays.get("segmented", False)),
            frame=SavedFrame.from_arrays(frame) if frame else None,
            taught=TaughtModel.from_arrays(taught) if taught else None,
        )


def model_file(path: str | Path) -> Path:
    return Path(path, "model.npz") if Path(path).is_dir() else Path(path)
