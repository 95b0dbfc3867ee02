"""What `summarize` returns: the record, with ways to show and save it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dissoi.answers.corpus import Corpus
from dissoi.pipeline.showing import Files, Shown, files_for_readers
from dissoi.results.summary import SummaryRecord
from dissoi.saved.model import Model
from dissoi.tables.output import write_csv, write_outputs
from dissoi.writers.summary_json import render_json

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
class Summary(Shown, SummaryRecord):
    model: Model | None  # where a side model was fitted
    corpus: Corpus

    def data_files(self) -> Files:
        files: Files = {
            "summary.json": lambda path: path.write_bytes(render_json(self)),
            "rows.csv": partial(write_csv, self.rows),
            "points.csv": partial(write_csv, self.point_rows),
        }
        if self.model:
            files["model.npz"] = self.model.save
        return files

    def save(self, folder: str | Path) -> None:
        write_outputs(
            folder, files_for_readers(self) | self.data_files(), inputs=[self.respondents.source]
        )
