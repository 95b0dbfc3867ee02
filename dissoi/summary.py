"""The result of `summarize`, and the files that it becomes."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dissoi.corpus import Corpus
from dissoi.errors import InputError
from dissoi.findings.records import Pair, Quote, SideFindings, Theme
from dissoi.model import Model
from dissoi.output import write_csv, write_outputs
from dissoi.plain_text import describe_summary
from dissoi.report.tables import to_frame
from dissoi.sides.records import Discovery, Inference

FORMAT = 1
FILES = (
    "report.html",
    "summary.md",
    "summary.xlsx",
    "summary.json",
    "rows.csv",
    "points.csv",
    "model.npz",
)


@dataclass(frozen=True)
class FormLetter:
    quote: Quote  # the letter without greeting and signature, from the row that is modelled
    people: int


@dataclass(frozen=True, repr=False)
class Summary:
    signature: str
    settings: dict[str, Any]
    discovery: Discovery | None
    inference: Inference | None
    sides: list[SideFindings]
    pairs: list[Pair]
    themes: list[Theme]
    campaigns: list[FormLetter]
    notes: list[str]
    rows: pd.DataFrame  # a line per input row
    point_rows: pd.DataFrame  # a line per row with a side: the point that it makes
    model: Model | None  # where a side model was fitted
    corpus: Corpus = field(compare=False)

    @property
    def estimated(self) -> bool:
        """Whether any row's side, and so the counts, came from a model."""
        return "estimated" in self.statuses

    @property
    def statuses(self) -> dict[str, int]:
        """How many rows have each status."""
        return self.rows["status"].value_counts(sort=False).to_dict()

    def __repr__(self) -> str:
        return describe_summary(self)

    def _repr_html_(self) -> str:
        from dissoi.report.page import render_frame

        return render_frame(self)

    def to_frame(self, table: str = "points") -> pd.DataFrame:
        """One of "sides", "points", "pairs", "themes" and "subgroups" as a flat table."""
        return to_frame(self, table)

    def to_dict(self) -> dict[str, Any]:
        """The content of summary.json."""
        return {
            "format": FORMAT,
            "signature": self.signature,
            "discovery": self.discovery and asdict(self.discovery),
            "inference": self.inference and asdict(self.inference),
            "estimated": self.estimated,
            "sides": [
                asdict(side) | {"quotes": [asdict(quote) for quote in side.quotes]}
                for side in self.sides
            ],
            "pairs": [asdict(pair) for pair in self.pairs],
            "themes": [asdict(theme) for theme in self.themes],
            "campaigns": [asdict(campaign) for campaign in self.campaigns],
            "rows": len(self.rows),
            "statuses": self.statuses,
            "columns": self.corpus.responses.columns,
            "settings": self.settings,
            "notes": self.notes,
        }

    def save(self, folder: str | Path) -> None:
        from dissoi.report.markdown import render_markdown
        from dissoi.report.page import render_page
        from dissoi.report.workbook import render_workbook

        content = (
            json.dumps(
                self.to_dict(),
                indent=1,
                ensure_ascii=False,
                allow_nan=False,
                default=np.generic.item,
            )
            + "\n"
        )
        files: dict[str, Any] = {
            "report.html": lambda path: path.write_bytes(render_page(self)),
            "summary.md": lambda path: path.write_bytes(render_markdown(self)),
            "summary.xlsx": lambda path: path.write_bytes(render_workbook(self)),
            "summary.json": lambda path: path.write_bytes(content.encode()),
            "rows.csv": partial(write_csv, self.rows),
            "points.csv": partial(write_csv, self.point_rows),
        }
        if self.model:
            files["model.npz"] = self.model.save
        write_outputs(folder, files, inputs=[self.corpus.responses.source])
        if not self.model:
            _remove_earlier_summarys_model(Path(folder, "model.npz"))


def _remove_earlier_summarys_model(path: Path) -> None:
    """Its summary has just been replaced, and it knows other sides. One from `fit` stays."""
    with suppress(InputError):
        if Model.load(path).signature.startswith("summary|"):
            path.unlink()
