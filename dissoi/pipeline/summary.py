"""What `summarize` returns: the record, with ways to show and save it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dissoi.coding.frame_file import frame_table
from dissoi.coding.wide import wide_table
from dissoi.pipeline.showing import Files, Shown, files_for_readers
from dissoi.results.coding import Frame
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
    "wide.csv",
    "frame.csv",
    "model.npz",
)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Summary(Shown, SummaryRecord):
    model: Model
    frame: Frame  # what frame.csv holds
    frame_file: Path | None  # the one read, which stays as it is

    def data_files(self) -> Files:
        return {
            "summary.json": lambda path: path.write_bytes(render_json(self)),
            "rows.csv": partial(write_csv, self.rows),
            "points.csv": partial(write_csv, self.point_rows),
            "wide.csv": lambda path: write_csv(wide_table(self), path),
            "frame.csv": partial(write_csv, frame_table(self.frame)),
            "model.npz": self.model.save,
        }

    def save(self, folder: str | Path) -> None:
        files = files_for_readers(self) | self.data_files()
        write_outputs(folder, files, inputs=[self.respondents.source, self.frame_file])
