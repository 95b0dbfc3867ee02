"""What `summarize` returns: the record, with ways to show and save it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from dissoi.answers.corpus import Corpus
from dissoi.results.summary import SummaryRecord
from dissoi.saved.model import Model
from dissoi.tables.output import write_csv, write_outputs
from dissoi.writers.markdown import render_markdown
from dissoi.writers.page import render_frame, render_page
from dissoi.writers.summary_json import render_json, to_dict
from dissoi.writers.tables import to_frame
from dissoi.writers.terminal import describe_summary
from dissoi.writers.workbook import render_workbook

FILES = (
    "report.html",
    "summary.md",
    "summary.xlsx",
    "summary.json",
    "rows.csv",
    "points.csv",
    "model.npz",
)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Summary(SummaryRecord):
    model: Model | None  # where a side model was fitted
    corpus: Corpus

    def __repr__(self) -> str:
        return describe_summary(self)

    def _repr_html_(self) -> str:
        return render_frame(self, self.corpus)

    def to_frame(self, table: str = "points") -> pd.DataFrame:
        """One of "sides", "points", "pairs", "themes" and "subgroups" as a flat table."""
        return to_frame(self, table)

    def to_dict(self) -> dict[str, Any]:
        """The content of summary.json."""
        return to_dict(self)

    def files(self) -> dict[str, Callable[[Path], object]]:
        """What `save` writes: each file's name, and its writer."""
        files: dict[str, Any] = {
            "report.html": lambda path: path.write_bytes(render_page(self, self.corpus)),
            "summary.md": lambda path: path.write_bytes(render_markdown(self)),
            "summary.xlsx": lambda path: path.write_bytes(render_workbook(self)),
            "summary.json": lambda path: path.write_bytes(render_json(self)),
            "rows.csv": partial(write_csv, self.rows),
            "points.csv": partial(write_csv, self.point_rows),
        }
        if self.model:
            files["model.npz"] = self.model.save
        return files

    def save(self, folder: str | Path) -> None:
        write_outputs(folder, self.files(), inputs=[self.respondents.source])
